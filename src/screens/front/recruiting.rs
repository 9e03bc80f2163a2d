//! What the two games share in making and showing a new character.

use enum_map::EnumMap;
use strum::{Display, VariantArray};

use crate::content::Colour;
use crate::gfx::{Point, Rect};
use crate::rules::{Attribute, Attributes, Creature, Rules};
use crate::screens::canvas::{SIDE, VIEW};
use crate::screens::widgets::{Menu, Typing, draw_likeness};
use crate::screens::{Canvas, Likeness, Response};

const LIKENESS: Rect = Rect { y: 16, ..SIDE.centre(208, 208) };
/// What a likeness and its caption leave of the side.
pub(super) const UNDER_CAPTION: Rect = Rect::new(368, 264, 256, 80);
/// The first of the attributes, each of which has a row.
const SCORES: Point = Point::new(72, 88);
pub(super) const SCORE_PITCH: i32 = 24;
pub(super) const SCORE_COLUMNS: usize = 19;

/// What the player makes of a roll.
#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
pub(super) enum RollChoice {
    Keep,
    Reroll,
    Back,
}

impl RollChoice {
    pub fn menu() -> Menu<Self> {
        Menu::bar(Self::VARIANTS, Self::Back)
    }
}

/// The name that was typed, unless one of `others` has it. `company` is what they make up.
pub(super) fn fresh_name<'a>(
    typed: &Typing,
    company: &str,
    others: impl IntoIterator<Item = &'a Creature>,
) -> Response<String> {
    let name = typed.text.trim();
    if name.is_empty() {
        Err("Type a name first.".into())
    } else if others.into_iter().any(|other| other.is_called(name)) {
        Err(format!("The {company} already has someone called {name}.").into())
    } else {
        Ok(name.into())
    }
}

/// The scores once rolled, and beside them what is added to the dice.
pub(super) fn draw_attributes(
    canvas: &mut Canvas,
    name: &Typing,
    kind: &str,
    scores: Option<Attributes>,
    modifiers: EnumMap<Attribute, i8>,
) {
    let caption = match name.text.trim() {
        "" => kind.to_owned(),
        name => format!("{name} the {kind}"),
    };
    canvas.centred(VIEW.inset(0, 44), caption, Colour::White);
    for (row, (attribute, modifier)) in modifiers.into_iter().enumerate() {
        let at = SCORES.moved(0, SCORE_PITCH * row as i32);
        let score = scores.map_or("?".into(), |scores| scores[attribute].to_string());
        canvas.entry(at, SCORE_COLUMNS, &attribute.to_string(), score, Colour::White);
        if modifier != 0 {
            let colour = if modifier > 0 { Colour::Green } else { Colour::Red };
            canvas.text(at.cell(SCORE_COLUMNS + 2, 0), format!("({modifier:+})"), colour);
        }
    }
}

pub(super) fn draw_captioned(canvas: &mut Canvas, likeness: Likeness, caption: String) {
    draw_likeness(canvas, likeness, LIKENESS);
    canvas.centred(Rect { y: LIKENESS.bottom() + 8, ..SIDE }, caption, Colour::White);
}

/// Fills the side with someone who may join a party.
pub(super) fn draw_candidate(
    rules: &Rules,
    canvas: &mut Canvas,
    character: &Creature,
    caption: String,
) {
    draw_captioned(canvas, Likeness::of(rules, character), caption);
    let scores = character.attributes.iter().map(|(attribute, score)| {
        format!("{:.3}\u{a0}{score:<2}", attribute.to_string()).replace(' ', "\u{a0}")
    });
    let scores = scores.chain([format!("HP\u{a0}\u{a0}{}", character.health.most)]);
    canvas.paragraph(UNDER_CAPTION, &scores.collect::<Vec<_>>().join("  "), Colour::Grey);
}
