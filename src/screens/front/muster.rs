//! The six places of a party for The Depths, and the filling of them.

use strum::{Display, VariantArray};

use super::descent::{Descent, Plan};
use super::dossier::kind;
use super::enlistment::Enlistment;
use super::recruiting::draw_candidate;
use crate::content::Colour;
use crate::game::{Member, PARTY_SIZE};
use crate::gfx::{Figure, Rect};
use crate::screens::canvas::{TILE, VIEW};
use crate::screens::widgets::{Menu, pick_member};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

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

pub(super) struct Muster {
    plan: Plan,
    at: Member,
    menu: Menu<Action>,
}

impl Muster {
    pub fn new(plan: Plan, at: Member) -> Self {
        Self { plan, at, menu: Menu::bar(Action::VARIANTS, Action::Exit) }
    }

    /// Points at the first empty place, or at Begin when there is none.
    pub fn moving_on(mut self) -> Self {
        self.move_on();
        self
    }

    fn move_on(&mut self) {
        match self.vacancy() {
            Some(place) => self.at = place,
            None => self.menu.point_at(Action::Begin),
        }
    }

    fn vacancy(&self) -> Option<Member> {
        Member::all().find(|place| self.plan.party[place.index()].is_none())
    }

    fn take_ready_hero(&mut self, place: Member) -> Response<()> {
        let hero = self.plan.world.campaign.quick_start[place.index()].clone();
        if self.plan.besides(place.index()).any(|other| other.is_called(&hero.name)) {
            return Err(format!("The party already has someone called {}.", hero.name).into());
        }
        self.plan.party[place.index()] = Some(hero);
        self.move_on();
        Ok(())
    }

    fn begin(&self) -> Response {
        let party: Vec<_> = self.plan.party.iter().flatten().cloned().collect();
        let party = party.try_into().map_err(|party: Vec<_>| {
            format!(
                "A party is six, and you have {}. F fills the rest with ready heroes.",
                party.len()
            )
        })?;
        Ok(self.plan.begin_with(party))
    }

    fn draw_place(&self, canvas: &mut Canvas, place: Member) {
        let rules = &self.plan.world.rules;
        let area =
            Rect { y: FIRST_PLACE.y + FIRST_PLACE.height * place.index() as i32, ..FIRST_PLACE };
        let (corner, member) = (area.corner(), &self.plan.party[place.index()]);
        let (name, colour) =
            member.as_ref().map_or(("Empty", Colour::Grey), |it| (&it.name, Colour::White));
        if place == self.at {
            canvas.fill(area, Colour::Slate);
            canvas.symbols(corner.moved(0, 17), "►", Colour::White);
            canvas.highlights.push(format!("{} {name}", place.index() + 1));
        }
        let icon = corner.moved(32, 1).sized(TILE, TILE);
        canvas.text(corner.moved(16, 17), (place.index() + 1).to_string(), Colour::Yellow);
        canvas.fill(icon.inset(0, 1), Colour::Stone);
        match member {
            Some(member) => {
                canvas.figure(Figure::new(member.art(rules), icon));
                canvas.text(corner.moved(96, 9), name, colour);
                canvas.text(corner.moved(96, 25), kind(rules, member), Colour::Grey);
            }
            None => _ = canvas.text(corner.moved(96, 17), name, colour),
        }
        canvas.hotspot(area, Input::Member(place));
    }
}

impl Screen for Muster {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::MakeParty
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        session.log.clear_window();
        pick_member(&mut self.at, input);
        match self.menu.handle(input) {
            Some(Action::Make) => {
                return Ok(Flow::swap(Enlistment::new(self.plan.clone(), self.at)?));
            }
            Some(Action::ReadyHero) => self.take_ready_hero(self.at)?,
            Some(Action::FillRest) => {
                self.take_ready_hero(self.vacancy().ok_or("Every place is filled already.")?)?;
                while let Some(place) = self.vacancy() {
                    self.take_ready_hero(place)?;
                }
            }
            Some(Action::Begin) => return self.begin(),
            Some(Action::Exit) => return Ok(Flow::swap(Descent::new(self.plan.clone()))),
            None => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (world, place) = (&self.plan.world, self.at.index());
        let count = self.plan.party.iter().flatten().count();
        canvas.stage(session);
        canvas.heading(VIEW, &format!("Make a Party: {count} of {PARTY_SIZE}"));
        Member::all().for_each(|place| self.draw_place(canvas, place));
        let ready = &world.campaign.quick_start[place];
        let advice = match &self.plan.party[place] {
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
            "{advice} R takes {}, the {}. They march in this order, so put the toughest first.",
            ready.name,
            kind(&world.rules, ready)
        );
        canvas.advice(session, &advice);
        self.menu.draw_bar(canvas);
        canvas.hints(&[("↑↓", "place"), ("←→", "option"), ("Enter", "choose"), ("Esc", "back")]);
    }
}
