//! A character's sheet.

use strum::Display;

use super::icons::ChangeIcon;
use super::improve::Improve;
use super::items::Items;
use super::widgets::{Menu, draw_sheet, pick_member};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints, traits};
use crate::game::{Halt, Member};

#[derive(Clone, Copy, PartialEq, Display)]
enum Action {
    Items,
    Traits,
    #[strum(to_string = "Spend Stat Points")]
    Improve,
    Exit,
}

pub(super) struct Sheet {
    who: Member,
    halt: Halt,
    menu: Menu<Action>,
}

impl Sheet {
    pub fn new(who: Member, halt: Halt) -> Self {
        Self { who, halt, menu: Menu::bar(&[Action::Exit], Action::Exit) }
    }
}

impl Screen for Sheet {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Sheet
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if session.game.battle().is_none() {
            pick_member(&mut self.who, input);
        }
        if input.is_letter('c') && session.game.is_roaming() {
            return Ok(Flow::open(ChangeIcon::new(session, self.who)));
        }
        Ok(match self.menu.handle(input) {
            Some(Action::Items) => Flow::open(Items::new(session, self.who, self.halt)),
            Some(Action::Traits) => {
                Flow::open(traits::page(session.rules(), session.game.member(self.who)))
            }
            Some(Action::Improve) => Flow::open(Improve::new(self.who)),
            Some(Action::Exit) => Flow::Close,
            None => Flow::Stay,
        })
    }

    fn refresh(&mut self, session: &mut Session) {
        let member = session.game.member(self.who);
        let mut actions = vec![Action::Items];
        let has_traits = member.career.is_some() || !member.intrinsics(session.rules()).is_empty();
        actions.extend(has_traits.then_some(Action::Traits));
        actions.extend(
            (session.game.battle().is_none() && member.stat_points > 0).then_some(Action::Improve),
        );
        actions.push(Action::Exit);
        self.menu.offer(&actions);
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_sheet(
            session,
            canvas,
            &session.game.party().effects.ward(session.game.member(self.who).clone()),
        );
        self.menu.draw_bar(canvas);
        let mut hints = hints::bar_and_member(session.game.battle().is_none(), "back");
        hints.extend(session.game.is_roaming().then_some(("C", "change icon")));
        canvas.hints(&hints);
    }
}
