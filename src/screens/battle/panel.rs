//! Beside the battlefield: one fighter's particulars, the round, and the state of both sides.

use super::field::Token;
use crate::content::Colour;
use crate::gfx::{Figure, Rect};
use crate::rules::combat::{Battle, FIELD_SIZE, FighterId, Ground, Side};
use crate::rules::{Square, Status};
use crate::screens::canvas::{SIDE, TILE, board_area};
use crate::screens::views::SIGHT;
use crate::screens::widgets::{LOWER_SIDE, status_colour};
use crate::screens::{Canvas, Desk};

const RADAR: Rect = Rect::new(520, 188, 105, 105);
const RADAR_PITCH: i32 = 5;
/// What fits beside the portrait.
const CONDITION_COLUMNS: usize = 25;

pub(super) fn draw(
    desk: &Desk,
    canvas: &mut Canvas,
    battle: &Battle,
    tokens: &[Token],
    subject: FighterId,
) {
    canvas.frame(LOWER_SIDE);
    if tokens[subject.0].is_seen() {
        draw_fighter(desk, canvas, battle, &tokens[subject.0], subject);
    }
    draw_sides(canvas, battle, tokens);
    draw_radar(desk, canvas, battle, tokens);
}

fn draw_fighter(desk: &Desk, canvas: &mut Canvas, battle: &Battle, token: &Token, id: FighterId) {
    let (rules, creature) = (desk.rules(), &battle[id].creature);
    let is_member = token.side == Side::Party;
    let portrait = SIDE.corner().moved(8, 8).sized(TILE, TILE);
    canvas.fill(portrait.inset(-2, -2), Colour::Stone);
    canvas.figure(Figure::new(token.art, portrait));
    canvas.text(
        SIDE.corner().moved(72, 12),
        &creature.name,
        if is_member { Colour::Cyan } else { Colour::Red },
    );
    let charms: String = creature.charms.iter().map(|charm| format!(", {charm}")).collect();
    let condition = format!("{:.CONDITION_COLUMNS$}", format!("{}{charms}", token.status));
    canvas.text(SIDE.corner().moved(72, 32), condition, status_colour(token.status));
    let mut rows =
        vec![("Hit Points", format!("{}/{}", token.health.now.max(0), token.health.most))];
    if is_member {
        let profile = creature.profile(rules);
        let weapon =
            creature.weapon(rules).map_or("bare hands".into(), |weapon| weapon.name(rules));
        rows.extend([
            ("Magic Points", creature.magic.now.to_string()),
            ("Armor", profile.armor.to_string()),
            ("Weapon", weapon),
        ]);
    }
    for (row, (label, value)) in rows.into_iter().enumerate() {
        canvas.entry(SIDE.corner().moved(8, 68).cell(0, row), 33, label, value, Colour::White);
    }
}

fn draw_sides(canvas: &mut Canvas, battle: &Battle, tokens: &[Token]) {
    let top = LOWER_SIDE.corner().moved(8, 6);
    canvas.text(top, format!("Round {}", battle.round), Colour::Yellow);
    let active = &battle[battle.active()];
    if active.side == Side::Party {
        canvas.entry(top.cell(20, 0), 13, "Movement", active.points, Colour::White);
    }
    for (row, (token, fighter)) in tokens
        .iter()
        .zip(&battle.fighters)
        .take_while(|(token, _)| token.side == Side::Party)
        .enumerate()
    {
        let state = match token.status {
            _ if !token.present => "fled".into(),
            Status::Dead => "dead".into(),
            _ => token.health.now.max(0).to_string(),
        };
        canvas.text(
            top.moved(0, 24).cell(0, row),
            format!("{} {:<13.12}{state:>4}", row + 1, fighter.creature.name),
            status_colour(token.status),
        );
    }
    let foes = tokens
        .iter()
        .filter(|token| token.side == Side::Monsters && token.present && token.status.is_living())
        .count();
    canvas.text(top.moved(0, 136), format!("Foes left: {foes}"), Colour::Grey);
    if battle.is_dispelled() {
        canvas.text(top.moved(0, 154), "Magic is dispelled", Colour::Purple);
    }
}

/// The whole field in little, since most of it is out of view.
fn draw_radar(desk: &Desk, canvas: &mut Canvas, battle: &Battle, tokens: &[Token]) {
    let area_of = |square| board_area(RADAR.corner(), RADAR_PITCH, square);
    canvas.border(RADAR.inset(-1, -1), 1, Colour::Stone);
    let is_barred = |square: &Square| {
        !matches!(battle.field.ground(*square), Some(Ground::Open | Ground::Door))
    };
    Square::board(FIELD_SIZE)
        .filter(is_barred)
        .for_each(|square| canvas.fill(area_of(square), Colour::Stone));
    for token in tokens.iter().filter(|token| token.is_seen()) {
        match token.side {
            Side::Party => canvas.border(area_of(token.at), 1, Colour::Cyan),
            Side::Monsters => canvas.fill(area_of(token.at).inset(1, 1), Colour::Red),
        }
    }
    let sight = i32::from(SIGHT) * RADAR_PITCH;
    let in_view = area_of(desk.camera).inset(-sight, -sight).intersection(RADAR);
    canvas.border(in_view, 1, Colour::Grey);
}
