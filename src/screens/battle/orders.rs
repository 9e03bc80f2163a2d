//! Each member's standing orders: who is left to the tactician, and who may spend magic.

use crate::content::Colour;
use crate::game::Member;
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::combat::ai::StandingOrders;
use crate::screens::canvas::WIDE;
use crate::screens::widgets::pick_member;
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

const EXPLANATION: &str = "A member who is left to Quick takes each turn unasked, in this fight \
    and those to come, while you play the rest. A key takes them back for the rest of a fight, and \
    so does anyone's fall. One who spares magic uses no spell, power or item on a quick turn.";
const TABLE: Rect = Rect::new(WIDE.x + 64, WIDE.y + 52, 496, 160);
const ROW_HEIGHT: i32 = 20;
const WORDS: Rect = Rect { y: TABLE.bottom() + 16, height: 96, ..TABLE };

#[derive(Default)]
pub(super) struct Orders {
    at: Member,
}

fn row(name: &str, turns: &str, magic: &str) -> String {
    format!(" {name:<20}{turns:<20}{magic:<20}")
}

impl Screen for Orders {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Orders
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let was_picked = input == Input::Member(self.at);
        pick_member(&mut self.at, input);
        let mut orders = session.game.party().orders[self.at.index()];
        let letter = if let Input::Key(key) = input { key.shortcut() } else { None };
        match (input, letter) {
            (Input::Key(Key::Esc), _) => return Ok(Flow::Close),
            (_, Some('m')) => orders.spares_magic ^= true,
            (Input::Key(Key::Enter), _) | (_, Some('q')) => orders.is_quick ^= true,
            _ => orders.is_quick ^= was_picked,
        }
        session.game.give_orders(self.at, orders);
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        canvas.wide(session, "Standing Orders");
        canvas.text(TABLE.corner(), row("", "Takes turns", "On a quick turn"), Colour::Yellow);
        for who in Member::all() {
            let StandingOrders { is_quick, spares_magic } =
                session.game.party().orders[who.index()];
            let name = format!("{} {}", who.number(), session.game.member(who).name);
            let turns = if is_quick { "by Quick" } else { "by hand" };
            let text =
                row(&name, turns, if spares_magic { "spares magic" } else { "may use magic" });
            let area = TABLE
                .corner()
                .moved(0, ROW_HEIGHT * (who.index() as i32 + 1) + 4)
                .span(TABLE.columns());
            if who == self.at {
                canvas.fill(area, Colour::Blue);
                canvas.highlights.push(text.clone());
            }
            canvas.text(area.corner(), text, Colour::White);
            canvas.hotspot(area, Input::Member(who));
        }
        canvas.paragraph(WORDS, EXPLANATION, Colour::Grey);
        canvas.hints(&[
            ("↑↓", "member"),
            ("Q", "Quick or by hand"),
            ("M", "magic"),
            ("Esc", "done"),
        ]);
    }
}
