//! What is laid over the battlefield to help the player choose: reach, odds, and unseen foes.

use std::collections::BTreeMap;

use super::camera::Camera;
use super::token::{Allegiance, Token};
use crate::content::Colour;
use crate::gfx::{GLYPH_HEIGHT, GLYPH_WIDTH, Rect};
use crate::rules::combat::odds::{Amount, Odds};
use crate::rules::combat::{ACTION_COST, Battle, Body, FighterId, Walker};
use crate::rules::{Direction, Rules};
use crate::screens::Canvas;
use crate::screens::canvas::VIEW;

/// An arrow at the view's edge for the foes who lie beyond it, with their number if several do.
pub(super) fn draw_foes_beyond(camera: Camera, canvas: &mut Canvas, tokens: &[Token]) {
    let foes = tokens.iter().filter(|it| it.allegiance == Allegiance::Foe && it.is_seen());
    let mut counts = BTreeMap::new();
    for foe in foes.filter(|foe| camera.area_of_body(foe.body()).is_none()) {
        let edge = camera.nearest_in_view(foe.at);
        *counts.entry((edge, edge.bearing(foe.at))).or_insert(0) += 1;
    }
    for ((square, way), count) in counts {
        let Some(area) = camera.area_of(square) else { continue };
        let arrow = match way {
            Direction::North => '▲',
            Direction::East => '►',
            Direction::South => '▼',
            Direction::West => '◄',
        };
        let label = if count > 1 { format!("{arrow}{count}") } else { arrow.into() };
        let size = area.centre(width_of(&label), GLYPH_HEIGHT);
        let plate = match way {
            Direction::North => Rect { y: area.y, ..size },
            Direction::East => Rect { x: area.right() - size.width, ..size },
            Direction::South => Rect { y: area.bottom() - size.height, ..size },
            Direction::West => Rect { x: area.x, ..size },
        };
        canvas.fill(plate, Colour::Red);
        canvas.symbols(plate.corner().moved(2, 0), label, Colour::White);
    }
}

fn width_of(label: &str) -> i32 {
    label.chars().count() as i32 * GLYPH_WIDTH + 4
}

/// A solid pip where the active fighter could still act on arriving, and a hollow one where not.
pub(in crate::screens) fn draw_reach(
    camera: Camera,
    canvas: &mut Canvas,
    battle: &Battle,
    rules: &Rules,
) {
    let size = if camera.shows_all { 4 } else { 6 };
    for (square, points_left) in Walker::active(battle, rules).reach() {
        let Some(area) = camera.area_of(square) else { continue };
        if points_left >= ACTION_COST {
            canvas.fill(area.centre(size, size), Colour::Cyan);
        } else {
            canvas.border(area.centre(size, size), 1, Colour::Grey);
        }
    }
}

/// Hatches the squares that a fighter could strike on its next turn.
pub(in crate::screens) fn draw_threat(
    camera: Camera,
    canvas: &mut Canvas,
    battle: &Battle,
    rules: &Rules,
    who: FighterId,
) {
    for area in Walker::of(battle, rules, who).threat(rules).filter_map(|it| camera.area_of(it)) {
        canvas.dither(area, Colour::Red, 25);
    }
}

/// As in `3-10`, `~12` and `+9`.
fn figure(amount: Amount) -> String {
    match amount {
        Amount::Between(least, most) if least == most => most.to_string(),
        Amount::Between(least, most) => format!("{least}-{most}"),
        Amount::MeanDamage(mean) => format!("~{mean}"),
        Amount::MeanHealing(mean) => format!("+{mean}"),
    }
}

/// As in `65%, 2 x 3-10`.
pub(super) fn in_words(Odds { chance, amount, times }: Odds) -> String {
    match amount.map(figure) {
        _ if chance == 0 => "no chance".into(),
        Some(amount) if times > 1 => format!("{chance}%, {times} x {amount}"),
        Some(amount) => format!("{chance}%, {amount}"),
        None => format!("{chance}%"),
    }
}

/// The chance, at a fighter's feet. The whole field has no room for it.
pub(in crate::screens) fn draw_odds(camera: Camera, canvas: &mut Canvas, body: Body, odds: Odds) {
    let Some(area) = camera.area_of_body(body).filter(|_| !camera.shows_all) else { return };
    let area = area.intersection(VIEW);
    let label = format!("{}%", odds.chance);
    let plate = Rect::new(
        area.right() - width_of(&label),
        area.bottom() - GLYPH_HEIGHT - 4,
        width_of(&label),
        GLYPH_HEIGHT,
    );
    canvas.fill(plate, Colour::Black);
    canvas.symbols(plate.corner().moved(2, 0), label, Colour::Yellow);
}
