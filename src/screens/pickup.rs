//! The rules for what Auto picks up.

use strum::VariantArray;

use super::canvas::WIDE;
use super::widgets::{List, Turn};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::{Noise, Pickup};
use crate::gfx::{GLYPH_HEIGHT, Rect};
use crate::rules::Sort;

const ROWS: Rect = Rect::new(200, 40, 240, 272);
const EXPLANATION: Rect = Rect { y: 320, height: GLYPH_HEIGHT, ..WIDE };

#[derive(Default)]
pub(super) struct PickupScreen {
    list: List,
}

fn explanation(sort: Sort, rule: Pickup) -> &'static str {
    match (rule, sort) {
        (Pickup::Never, _) => "Auto goes by these.",
        (Pickup::Always, _) => "Auto takes all of these, cursed or not. It never takes a corpse.",
        (Pickup::Useful, Sort::Book) => "Auto takes those that a caster lacks.",
        (Pickup::Useful, Sort::Missile) => "Auto takes the kinds that the party has already.",
        (Pickup::Useful, Sort::Tool) => "Auto takes those that the party lacks.",
        (Pickup::Useful, _) if sort <= Sort::Amulet => {
            "Auto takes what is unknown, or likely to be better than someone has."
        }
        (Pickup::Useful, _) => {
            "Auto takes all but what is known to be cursed, harmful or worthless."
        }
    }
}

impl Screen for PickupScreen {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Pickup
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let (count, rules) = (Sort::VARIANTS.len(), Pickup::VARIANTS);
        if let Some((row, way)) = self.list.adjust(input, count) {
            let (sort, step) =
                (Sort::VARIANTS[row], if way == Turn::Back { rules.len() - 1 } else { 1 });
            let rule = rules[(session.game.party().pickup[sort] as usize + step) % rules.len()];
            session.game.set_pickup(sort, rule);
            session.sound(Noise::Select);
        }
        Ok(Flow::close_on_esc(input))
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let rules = session.game.party().pickup;
        let row = |&sort: &Sort| {
            let colour =
                if rules[sort] == Pickup::default() { Colour::Grey } else { Colour::Yellow };
            (colour, format!("{:<14}◄ {:^8} ►", sort.to_string(), rules[sort].to_string()))
        };
        canvas.wide(session, "What Auto Picks Up");
        self.list.draw(canvas, ROWS, Sort::VARIANTS.iter().map(row));
        if let Some(&sort) = self.list.pick(Sort::VARIANTS) {
            canvas.centred(EXPLANATION, explanation(sort, rules[sort]), Colour::White);
        }
        canvas.hints(&[("↑↓", "sort"), ("←→", "change"), ("Esc", "back")]);
    }
}
