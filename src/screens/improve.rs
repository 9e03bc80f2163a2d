//! Spending the stat points that come with a level.

use strum::VariantArray;

use super::widgets::{LEFT_COLUMN, List, draw_sheet};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::{Member, Noise};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::Attribute;

/// Over the sheet's own scores.
const SCORES: Rect = LEFT_COLUMN.moved(-8, 0).sized(184, 112);

pub(super) struct Improve {
    who: Member,
    list: List,
}

impl Improve {
    pub fn new(who: Member) -> Self {
        Self { who, list: List::default() }
    }
}

impl Screen for Improve {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Improve
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let initial = |attribute: &Attribute| attribute.to_string().to_lowercase().chars().next();
        let chosen = match input {
            Input::Key(Key::Esc) => return Ok(Flow::Close),
            Input::Key(key @ Key::Char(_)) => Attribute::VARIANTS
                .iter()
                .position(|attribute| initial(attribute) == key.shortcut()),
            _ => self.list.handle(input, Attribute::VARIANTS.len()),
        };
        if let Some(index) = chosen {
            session.game.spend_stat_point(self.who, Attribute::VARIANTS[index])?;
            session.sound(Noise::Select);
        }
        Ok(if session.game.member(self.who).stat_points == 0 { Flow::Close } else { Flow::Stay })
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let member = session.game.member(self.who);
        draw_sheet(session, canvas, member);
        let row = |&attribute: &Attribute| {
            let score = member.attribute(session.rules(), attribute);
            (Colour::Yellow, format!("{:<18}{score:>2}", attribute.to_string()))
        };
        canvas.fill(SCORES, Colour::Black);
        self.list.draw(canvas, SCORES, Attribute::VARIANTS.iter().map(row));
        canvas.prompt(&format!("Raise which attribute? Points to spend: {}", member.stat_points));
        canvas.hints(&[
            ("↑↓", "attribute"),
            ("Enter", "raise it"),
            ("Esc", "keep the points for later"),
        ]);
    }
}
