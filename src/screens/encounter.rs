//! Before a fight and after it.

use strum::Display;

use super::canvas::VIEW;
use super::story::{draw_go_on, read_on};
use super::views::draw_adventure;
use super::widgets::{Confirm, Entry, Menu, pick_member};
use super::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName, hints};
use crate::game::Reaction;
use crate::game::dungeon::{Parley, Temper};
use crate::rules::TITHE;
use crate::sound::Cue;

#[derive(Clone, Copy, PartialEq, Display)]
#[strum(serialize_all = "title_case")]
enum Action {
    Attack,
    Wait,
    Flee,
    GiveAlms,
    Pay,
}

pub(super) struct Meeting {
    menu: Menu<Action>,
}

impl Meeting {
    pub fn new(desk: &Desk) -> Self {
        let mut actions = vec![Action::Attack, Action::Wait, Action::Flee];
        actions.extend(
            desk.game
                .parley()
                .map(|it| if it == Parley::Alms { Action::GiveAlms } else { Action::Pay }),
        );
        let mut menu = Menu::bar(&actions, Action::Flee);
        if let Some((_, lurker)) = desk.game.met_lurker()
            && (lurker.temper == Temper::Asleep || lurker.is_settled(desk.rules()))
        {
            menu.relabel(Action::Wait, "Walk Past");
            menu.relabel(Action::Flee, "Fall Back");
        }
        if is_peaceful(desk) {
            menu.point_at(Action::Wait);
        }
        Self { menu }
    }
}

fn is_peaceful(desk: &Desk) -> bool {
    desk.game.met_lurker().is_some_and(|(_, lurker)| lurker.temper == Temper::Peaceful)
}

impl Screen for Meeting {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::Encounter
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        if desk.game.parley().is_some() {
            pick_member(&mut desk.active, input);
        }
        let who = desk.active;
        match self.menu.handle(input) {
            Some(Action::Attack) if is_peaceful(desk) => {
                let attack = |desk: &mut Desk| Flow::close_after(desk.game.react(Reaction::Attack));
                return Ok(Flow::open(
                    Confirm::new("The gods will take note. Really attack?", attack).warily(),
                ));
            }
            Some(Action::Pay) => desk.game.settle_bill(who)?,
            Some(Action::GiveAlms) => {
                let member = desk.game.member(who);
                let (question, tithe) = (
                    format!("How much will {} give?", member.name),
                    TITHE * u32::from(member.level),
                );
                return Ok(Flow::open(Entry::amount(&question, tithe, move |desk, gold| {
                    desk.game.give_alms(who, gold)
                })));
            }
            Some(Action::Attack) => desk.game.react(Reaction::Attack)?,
            Some(Action::Wait) => desk.game.react(Reaction::Wait)?,
            Some(Action::Flee) => desk.game.react(Reaction::Flee)?,
            None => {}
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        draw_adventure(desk, canvas);
        self.menu.draw_bar(canvas);
        canvas.hints(&hints::bar_and_member(desk.game.parley().is_some(), "flee"));
    }
}

pub(super) struct Aftermath;

impl Screen for Aftermath {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::Spoils
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        read_on(desk, input)
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        draw_adventure(desk, canvas);
        canvas.named_picture("victory", VIEW);
        draw_go_on(canvas);
    }

    fn music(&self, _: &Desk) -> Option<Cue> {
        Some(Cue::Sting("victory".into()))
    }
}
