//! The monsters that the party has met.

use strum::VariantArray;

use super::canvas::{SIDE, VIEW_LIST};
use super::widgets::{List, draw_likeness};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::gfx::{GLYPH_HEIGHT, Rect};
use crate::hardware::keyboard::Key;
use crate::rules::combat::Aura;
use crate::rules::{Monster, Profile, flag_names};

const NAMES: Rect = Rect { x: SIDE.x, width: SIDE.width, ..VIEW_LIST }.inset(8, 0);
/// The picture and the words under it.
const ENTRY: Rect = Rect::new(16, 16, 320, 324);
/// The picture gives way to any more rows than these.
const USUAL_ROWS: usize = 7;

#[derive(Default)]
pub(super) struct Bestiary {
    list: List,
}

/// What it is and what it does, in a few words each.
pub(super) fn peculiarities(monster: &Monster) -> String {
    let auras = Aura::VARIANTS.iter().filter(|aura| monster.intrinsics.contains(aura.intrinsic()));
    let powers = monster.touch.iter().chain(monster.talents.iter().map(|talent| &talent.power));
    let words: [Vec<_>; 4] = [
        auras.map(|aura| format!("{aura} aura")).collect(),
        flag_names(&monster.traits),
        flag_names(&(monster.intrinsics - Aura::all_intrinsics())),
        powers.map(|power| power.name.clone()).collect(),
    ];
    words.concat().join(", ")
}

/// Each with whether its figures are known.
fn met(session: &Session) -> Vec<(&Monster, bool)> {
    let journal = &session.game.state().journal;
    let entry = |&id| (&session.rules().monsters[id], journal.studied.contains(&id));
    let mut monsters: Vec<_> = journal.bestiary.iter().map(entry).collect();
    monsters.sort_by_key(|(monster, _)| &monster.name);
    monsters
}

fn figures(Monster { level, health, profile, .. }: &Monster) -> String {
    let Profile { armor, movement, to_hit, damage, blows, .. } = profile;
    format!(
        "Level {level}, {health} HP, armor {armor}, movement {movement}, hits on {to_hit}, {blows} x {damage} damage."
    )
}

fn draw_entry(canvas: &mut Canvas, monster: &Monster, is_studied: bool) {
    let peculiarities = peculiarities(monster);
    let figures =
        if is_studied { figures(monster) } else { "Beat one to learn its figures.".into() };
    let rows_of = |text: &str| textwrap::wrap(text, ENTRY.columns()).len();
    let rows = rows_of(&monster.description) + rows_of(&peculiarities) + rows_of(&figures);
    let height = rows.clamp(USUAL_ROWS, 2 * USUAL_ROWS) as i32 * GLYPH_HEIGHT;
    draw_likeness(canvas, monster.art, Rect { height: ENTRY.height - height - 4, ..ENTRY });
    let words = Rect { y: ENTRY.bottom() - height, height, ..ENTRY };
    let left = canvas.paragraph(words, &monster.description, Colour::White);
    let left = canvas.paragraph(left, &peculiarities, Colour::Cyan);
    canvas.paragraph(left, &figures, if is_studied { Colour::Yellow } else { Colour::Grey });
}

impl Screen for Bestiary {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Bestiary
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        self.list.handle(input, session.game.state().journal.bestiary.len());
        Ok(if matches!(input, Input::Key(Key::Esc | Key::Enter)) {
            Flow::Close
        } else {
            Flow::Stay
        })
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let monsters = met(session);
        canvas.stage(session);
        canvas.heading(
            SIDE,
            &format!("Bestiary: {} of {}", monsters.len(), session.rules().creatures().count()),
        );
        let rows = monsters.iter().map(|(monster, _)| (Colour::Grey, monster.name.clone()));
        self.list.draw(canvas, NAMES, rows);
        if let Some(&(monster, is_studied)) = self.list.pick(&monsters) {
            draw_entry(canvas, monster, is_studied);
        } else {
            canvas.placeholder("You have met nothing yet.");
        }
        canvas.hints(&[("↑↓", "monster"), ("Esc", "back")]);
    }
}
