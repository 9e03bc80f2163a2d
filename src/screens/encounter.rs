//! Before a fight and after it.

use strum::Display;

use super::story::{draw_go_on, read_on};
use super::views::draw_adventure;
use super::widgets::{Confirm, Entry, Menu, pick_member};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints};
use crate::game::{Parley, Reaction, Temper};
use crate::rules::TITHE;
use crate::sound::Cue;

#[derive(Clone, Copy, PartialEq, Display)]
#[strum(serialize_all = "title_case")]
enum Action {
    Attack,
    Wait,
    Flee,
    Shoo,
    GiveAlms,
    Pay,
    Consent,
    OfferFood,
    Elbereth,
}

pub(super) struct EncounterScreen {
    menu: Menu<Action>,
}

impl EncounterScreen {
    pub fn new(session: &Session) -> Self {
        let mut actions = vec![Action::Attack, Action::Wait, Action::Flee];
        actions.extend(session.game.parley().map(|it| match it {
            Parley::Alms => Action::GiveAlms,
            Parley::Bill(_) => Action::Pay,
            Parley::Favour => Action::Consent,
            Parley::Fodder => Action::OfferFood,
        }));
        actions.extend(session.game.can_scrawl().then_some(Action::Elbereth));
        actions.extend(session.game.can_wave_off().then_some(Action::Shoo));
        let mut menu = Menu::bar(&actions, Action::Flee);
        if let Some((_, band)) = session.game.met_band()
            && (band.temper == Temper::Asleep || band.is_settled(session.rules()))
        {
            menu.relabel(Action::Wait, "Walk Past");
            menu.relabel(Action::Flee, "Fall Back");
        }
        if is_peaceful(session) {
            menu.point_at(Action::Wait);
        }
        Self { menu }
    }
}

fn is_peaceful(session: &Session) -> bool {
    session.game.met_band().is_some_and(|(_, band)| band.temper == Temper::Peaceful)
}

/// A is also the key that explores, so one press too many must not begin a needless fight.
fn second_thoughts(session: &Session) -> Option<&'static str> {
    let (square, band) = session.game.met_band()?;
    match band.temper {
        Temper::Peaceful => Some("The gods will take note."),
        Temper::Asleep if session.game.senses().is_deadly(square) => {
            Some("It is deadly, and asleep.")
        }
        _ => None,
    }
}

impl Screen for EncounterScreen {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Encounter
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if session.game.parley().is_some() {
            pick_member(&mut session.active, input);
        }
        let who = session.active;
        match self.menu.handle(input) {
            Some(Action::Attack) if let Some(warning) = second_thoughts(session) => {
                let attack =
                    |session: &mut Session| Flow::close_after(session.game.react(Reaction::Attack));
                return Ok(Flow::open(
                    Confirm::new(format!("{warning} Really attack?"), attack).warily(),
                ));
            }
            Some(Action::Pay) => session.game.settle_bill(who)?,
            Some(Action::Consent) => session.game.accept_favour(who)?,
            Some(Action::OfferFood) => session.game.offer_food()?,
            Some(Action::Elbereth) => session.game.react(Reaction::Scrawl)?,
            Some(Action::GiveAlms) => {
                let member = session.game.member(who);
                let (question, tithe) = (
                    format!("How much will {} give?", member.name),
                    TITHE * u32::from(member.level),
                );
                return Ok(Flow::open(Entry::amount(&question, tithe, move |session, gold| {
                    session.game.give_alms(who, gold)
                })));
            }
            Some(Action::Attack) => session.game.react(Reaction::Attack)?,
            Some(Action::Wait) => session.game.react(Reaction::Wait)?,
            Some(Action::Flee) => session.game.react(Reaction::Flee)?,
            Some(Action::Shoo) => session.game.react(Reaction::WaveOff)?,
            None => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        self.menu.draw_bar(canvas);
        canvas.hints(&hints::bar_and_member(session.game.parley().is_some(), "flee"));
    }
}

pub(super) struct SpoilsScreen;

impl Screen for SpoilsScreen {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Spoils
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        read_on(session, input)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_adventure(session, canvas);
        canvas.named_group_picture("victory", &session.game);
        draw_go_on(canvas);
    }

    fn music(&self, _: &Session) -> Option<Cue> {
        Some(Cue::Sting("victory".into()))
    }
}
