//! Before a fight and after it.

use strum::{Display, VariantArray};

use super::canvas::VIEW;
use super::story::{draw_go_on, read_on};
use super::views::draw_adventure;
use super::widgets::Menu;
use super::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName};
use crate::game::Reaction;
use crate::sound::Cue;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Action {
    Attack,
    Wait,
    Flee,
}

pub(super) struct Meeting {
    menu: Menu<Action>,
}

impl Meeting {
    pub fn new() -> Self {
        Self { menu: Menu::bar(Action::VARIANTS, Action::Flee) }
    }
}

impl Screen for Meeting {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::Encounter
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        match self.menu.handle(input) {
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
        canvas.hints(&[("←→", "option"), ("Enter", "choose"), ("Esc", "flee")]);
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
