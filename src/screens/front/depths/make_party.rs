//! The six places of a party for The Depths, and the filling of them.

use strum::{Display, VariantArray};

use super::callings::kind;
use super::descent::Descent;
use super::stage::{Next, Stage};
use crate::content::Colour;
use crate::game::{Member, PARTY_SIZE};
use crate::gfx::Rect;
use crate::screens::canvas::{TILE, VIEW};
use crate::screens::front::recruiting::draw_candidate;
use crate::screens::widgets::{Menu, pick_member};
use crate::screens::{Canvas, Input, Likeness, Response, ScreenName, Session};

const FIRST_PLACE: Rect = Rect::new(16, 40, 320, TILE + 2);

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Action {
    Make,
    #[strum(to_string = "Ready Hero")]
    ReadyHero,
    #[strum(to_string = "Fill the Rest")]
    FillRest,
    Begin,
    Exit,
}

pub(super) struct MakeParty {
    at: Member,
    menu: Menu<Action>,
}

impl MakeParty {
    pub fn new(at: Member) -> Self {
        Self { at, menu: Menu::bar(Action::VARIANTS, Action::Exit) }
    }

    pub fn after(descent: &Descent, filled: Member) -> Self {
        let mut stage = Self::new(filled);
        stage.move_on(descent);
        stage
    }

    /// Points at the first empty place, or at Begin when there is none.
    fn move_on(&mut self, descent: &Descent) {
        match descent.vacancy() {
            Some(place) => self.at = place,
            None => self.menu.point_at(Action::Begin),
        }
    }

    fn take_ready_hero(&mut self, descent: &mut Descent, place: Member) -> Response<()> {
        let hero = descent.world.campaign.quick_start[place.index()].clone();
        if descent.besides(place.index()).any(|other| other.is_called(&hero.name)) {
            return Err(format!("The party already has someone called {}.", hero.name).into());
        }
        descent.party[place.index()] = Some(hero);
        self.move_on(descent);
        Ok(())
    }

    fn begin(descent: &Descent) -> Response {
        let party: Vec<_> = descent.party.iter().flatten().cloned().collect();
        let party = party.try_into().map_err(|party: Vec<_>| {
            format!(
                "A party is six, and you have {}. F fills the rest with ready heroes.",
                party.len()
            )
        })?;
        Ok(descent.begin_with(party))
    }

    fn draw_place(&self, descent: &Descent, canvas: &mut Canvas, place: Member) {
        let rules = &descent.world.rules;
        let area =
            Rect { y: FIRST_PLACE.y + FIRST_PLACE.height * place.index() as i32, ..FIRST_PLACE };
        let (corner, member) = (area.corner(), &descent.party[place.index()]);
        let (name, colour) =
            member.as_ref().map_or(("Empty", Colour::Grey), |it| (&it.name, Colour::White));
        if place == self.at {
            canvas.fill(area, Colour::Slate);
            canvas.symbols(corner.moved(0, 17), "►", Colour::White);
            canvas.highlights.push(format!("{} {name}", place.number()));
        }
        let icon = corner.moved(32, 1).sized(TILE, TILE);
        canvas.text(corner.moved(16, 17), place.number().to_string(), Colour::Yellow);
        canvas.fill(icon.inset(0, 1), Colour::Stone);
        match member {
            Some(member) => {
                canvas.figure(Likeness::of(rules, member).figure(&canvas.looks.gallery, icon));
                canvas.text(corner.moved(96, 9), name, colour);
                canvas.text(corner.moved(96, 25), kind(rules, member), Colour::Grey);
            }
            None => _ = canvas.text(corner.moved(96, 17), name, colour),
        }
        canvas.hotspot(area, Input::Member(place));
    }
}

impl Stage for MakeParty {
    fn name(&self) -> ScreenName {
        ScreenName::MakeParty
    }

    fn input(&mut self, descent: &mut Descent, _: &mut Session, input: Input) -> Response<Next> {
        pick_member(&mut self.at, input);
        if input.is_letter('g') {
            return Ok(Next::Guests(self.at));
        }
        match self.menu.handle(input) {
            Some(Action::Make) => return Ok(Next::Character(self.at)),
            Some(Action::ReadyHero) => self.take_ready_hero(descent, self.at)?,
            Some(Action::FillRest) => {
                let first = descent.vacancy().ok_or("Every place is filled already.")?;
                self.take_ready_hero(descent, first)?;
                while let Some(place) = descent.vacancy() {
                    self.take_ready_hero(descent, place)?;
                }
            }
            Some(Action::Begin) => return Self::begin(descent).map(Next::Elsewhere),
            Some(Action::Exit) => return Ok(Next::Menu),
            None => {}
        }
        Ok(Next::Stay)
    }

    fn draw(&self, descent: &Descent, session: &Session, canvas: &mut Canvas) {
        let (world, place) = (&descent.world, self.at.index());
        let count = descent.party.iter().flatten().count();
        canvas.stage(session);
        canvas.heading(VIEW, &format!("Make a Party: {count} of {PARTY_SIZE}"));
        Member::all().for_each(|place| self.draw_place(descent, canvas, place));
        let ready = &world.campaign.quick_start[place];
        let advice = match &descent.party[place] {
            Some(member) => {
                draw_candidate(&world.rules, canvas, member, kind(&world.rules, member));
                format!("M makes someone new to replace {}.", member.name)
            }
            None => {
                draw_candidate(&world.rules, canvas, ready, format!("Ready hero: {}", ready.name));
                "M makes someone of your own for this place.".into()
            }
        };
        let advice = format!(
            "{advice} R takes {}, the {}, and G a guest from the roster. They march in this order, so put the toughest first.",
            ready.name,
            kind(&world.rules, ready)
        );
        canvas.advice(session, &advice);
        self.menu.draw_bar(canvas);
        canvas.hints(&[
            ("↑↓", "place"),
            ("←→", "option"),
            ("Enter", "choose"),
            ("G", "guest"),
            ("Esc", "back"),
        ]);
    }
}
