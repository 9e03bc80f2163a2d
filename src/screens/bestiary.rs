//! The monsters that the party has met.

use super::canvas::{SIDE, VIEW};
use super::sheet::draw_likeness;
use super::widgets::List;
use super::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName};
use crate::content::Colour;
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::Monster;

#[derive(Default)]
pub(super) struct Bestiary {
    list: List,
}

/// What it is and what it does, in a few words each.
pub(super) fn peculiarities(monster: &Monster) -> String {
    let traits = monster.traits.iter_names().map(|(name, _)| name.to_lowercase().replace('_', " "));
    let powers = monster.touch.iter().chain(monster.talents.iter().map(|talent| &talent.power));
    traits.chain(powers.map(|power| power.name.clone())).collect::<Vec<_>>().join(", ")
}

fn met(desk: &Desk) -> Vec<&Monster> {
    let mut monsters: Vec<_> =
        desk.game.state().bestiary.iter().map(|&id| &desk.rules().monsters[id]).collect();
    monsters.sort_by_key(|monster| &monster.name);
    monsters
}

impl Screen for Bestiary {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::Bestiary
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        self.list.handle(input, desk.game.state().bestiary.len());
        Ok(if matches!(input, Input::Key(Key::Esc | Key::Enter)) {
            Flow::Close
        } else {
            Flow::Stay
        })
    }

    /// It keeps the figures back, or Identify Monster would have no use.
    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        let monsters = met(desk);
        canvas.stage(desk);
        canvas.heading(
            SIDE,
            &format!("Bestiary: {} of {}", monsters.len(), desk.rules().monsters.iter().len()),
        );
        let rows: Vec<_> =
            monsters.iter().map(|monster| (Colour::Grey, monster.name.clone())).collect();
        self.list.draw(canvas, Rect { y: 44, height: 288, ..SIDE.inset(8, 0) }, &rows);
        if let Some(monster) = self.list.pick(&monsters) {
            draw_likeness(canvas, monster.art, Rect::new(16, 16, 320, 208));
            let left =
                canvas.paragraph(Rect::new(16, 228, 320, 112), &monster.description, Colour::White);
            canvas.paragraph(left, &peculiarities(monster), Colour::Cyan);
        } else {
            canvas.centred(VIEW.inset(0, 160), "You have met nothing yet.", Colour::Grey);
        }
        canvas.hints(&[("↑↓", "monster"), ("Esc", "back")]);
    }
}
