//! Beside the battlefield: one fighter's particulars, the round, and the state of both sides.

use super::field::FieldView;
use super::marks;
use super::notices::Notices;
use super::token::{Allegiance, Token};
use crate::content::Colour;
use crate::gfx::{GLYPH_HEIGHT, Point, Rect};
use crate::rules::combat::odds::Odds;
use crate::rules::combat::{Aura, Battle, Consequence, FIELD_SIZE, FighterId, Ground, Side};
use crate::rules::{Condition, Creature, Hunger, Rules, Square, Status, armament};
use crate::screens::canvas::{SIDE, TILE, board_area};
use crate::screens::log::Line;
use crate::screens::views::SIGHT;
use crate::screens::widgets::{LOWER_SIDE, status_colour};
use crate::screens::{Canvas, Session};
use crate::text::counted;

const PORTRAIT: Rect = SIDE.corner().moved(8, 8).sized(TILE, TILE);
const NAME: Point = SIDE.corner().moved(72, 12);
const STATE: Point = NAME.moved(0, 20);
const FIGURES: Point = SIDE.corner().moved(8, 68);
const FIGURE_COLUMNS: usize = 33;
const ROUND: Point = LOWER_SIDE.corner().moved(8, 6);
const MOVEMENT: Rect = ROUND.cell(20, 0).span(13);
const MEMBERS: Point = ROUND.moved(0, 24);
const FOES: Point = ROUND.moved(0, 122);
const HINDRANCE: Point = ROUND.moved(0, 138);
const TURNS: Point = ROUND.moved(0, 158);
const TURNS_SHOWN: usize = 12;
const FIGURE_ROWS: usize = 4;
const RADAR: Rect = Rect::new(520, 188, 105, 105);
const RADAR_PITCH: i32 = 5;
/// What fits beside the portrait.
const CONDITION_COLUMNS: usize = 25;
/// And beside its label.
const WEAPON_COLUMNS: usize = 26;

pub(in crate::screens) fn draw(
    session: &Session,
    canvas: &mut Canvas,
    battle: &Battle,
    FieldView { tokens, auras, notices }: &FieldView,
    subject: FighterId,
    odds: Option<(&'static str, Odds)>,
) {
    canvas.frame(LOWER_SIDE);
    if tokens[subject.0].is_seen() {
        let (rules, creature, token) =
            (session.rules(), &battle[subject].creature, &tokens[subject.0]);
        let mut figures = figures(rules, creature, token, is_studied(session, battle, creature));
        if let Some((label, odds)) = odds.filter(|_| subject != battle.active()) {
            figures.truncate(FIGURE_ROWS - 1);
            figures.push((label, marks::in_words(odds)));
        }
        draw_fighter(rules, canvas, creature, token, figures);
    }
    draw_sides(canvas, battle, tokens);
    draw_turns(canvas, battle, tokens);
    let own_odds = odds.filter(|_| subject == battle.active());
    let subject = Some(tokens[subject.0]).filter(Token::is_seen);
    let aura = auras.iter().rfind(|&&(_, square)| subject.is_some_and(|it| it.at == square));
    let hindrance = hindrance(battle, aura.map(|&(aura, _)| aura));
    let threat =
        subject.filter(|it| it.side == Side::Party).and_then(|it| notices.threat_to(it.at));
    if let Some(threat) = threat {
        canvas.text(HINDRANCE, format!("Move! {threat:.0$}", FIGURE_COLUMNS - 6), Colour::Red);
    } else if let Some(hindrance) = hindrance {
        canvas.text(HINDRANCE, hindrance, Colour::Purple);
    }
    if let Some((label, odds)) = own_odds.filter(|_| threat.is_none()) {
        let label = if hindrance.is_some() { "" } else { label };
        canvas.entry(HINDRANCE, FIGURE_COLUMNS, label, marks::in_words(odds), Colour::Yellow);
    }
    draw_radar(session, canvas, battle, tokens, notices);
    notices.draw_banner(session.camera, canvas, subject.map_or(battle.actor().at, |it| it.at));
}

/// What is in the air, for a fighter who may be standing in an aura.
fn hindrance(battle: &Battle, aura: Option<Aura>) -> Option<&'static str> {
    match aura {
        _ if battle.is_dispelled() => Some("Magic is dispelled"),
        Some(Aura::Halo) => Some("Lit by a halo"),
        Some(Aura::Umbra) => Some("In an umbra"),
        Some(Aura::RingOfFlames) => Some("In the flames"),
        Some(Aura::PolarVortex) => Some("In a polar vortex"),
        Some(Aura::Silence) => Some("In silence"),
        None => battle.surroundings.is_dark.then_some("In the dark"),
    }
}

/// The gravest first, and as many as fit.
fn conditions(creature: &Creature) -> String {
    let hunger = creature.hunger().filter(|&it| it > Hunger::Fed && creature.is_living());
    let names = creature.conditions.counted().map(|it| it.to_string());
    let mut names: Vec<_> = names.chain(hunger.map(|it| it.to_string())).collect();
    while names.join(", ").len() > CONDITION_COLUMNS {
        names.pop();
    }
    names.join(", ")
}

fn draw_fighter(
    rules: &Rules,
    canvas: &mut Canvas,
    creature: &Creature,
    token: &Token,
    figures: Vec<(&str, String)>,
) {
    canvas.fill(PORTRAIT.inset(-2, -2), Colour::Stone);
    let figure = token.portrait(&canvas.looks.gallery, PORTRAIT);
    canvas.figure(figure.within(PORTRAIT));
    canvas.text(NAME, &creature.name, token.allegiance.colour());
    for (row, (colour, line)) in state(rules, creature, token).into_iter().enumerate() {
        canvas.text(STATE.cell(0, row), format!("{line:.CONDITION_COLUMNS$}"), colour);
    }
    for (row, (label, value)) in figures.into_iter().enumerate() {
        canvas.entry(FIGURES.cell(0, row), FIGURE_COLUMNS, label, value, Colour::White);
    }
}

/// Its status and the conditions that last for the battle, and then its other conditions.
fn state(rules: &Rules, creature: &Creature, token: &Token) -> Vec<Line> {
    let for_battle: String = creature
        .conditions
        .for_battle()
        .map(|it| format!(", {}", condition_name(creature, it)))
        .collect();
    let status = match (token.allegiance, token.status, creature.form.and(creature.body(rules))) {
        (Allegiance::Ghost, ..) => "Ghost".into(),
        (Allegiance::Pet, Status::Ok, _) => "Ally".into(),
        (Allegiance::Thing, ..) => "Can be broken".into(),
        (_, Status::Ok, Some(shape)) => format!("As {}", shape.name),
        (_, status, _) => status.to_string(),
    };
    let (state, conditions) = (format!("{status}{for_battle}"), conditions(creature));
    let is_troubled = creature.conditions.counted().any(Condition::is_harmful);
    // One who is under a condition is not simply "OK".
    let is_moot = state == Status::Ok.to_string() && !conditions.is_empty();
    let lines = [
        (status_colour(token.status), state),
        (if is_troubled { Colour::Red } else { Colour::Yellow }, conditions),
    ];
    lines.into_iter().skip(is_moot.into()).filter(|(_, line)| !line.is_empty()).collect()
}

/// Paralysis is already the status. "Held" adds that it will wear off.
fn condition_name(creature: &Creature, condition: Condition) -> String {
    match condition {
        Condition::Paralyzed => "Held".into(),
        Condition::Warded => format!("{condition} {}%", creature.conditions.strength(condition)),
        _ => condition.to_string(),
    }
}

fn is_studied(session: &Session, battle: &Battle, creature: &Creature) -> bool {
    creature.body_kind().is_some_and(|kind| {
        session.game.state().journal.studied.contains(&kind)
            || battle.log.consequences.contains(&Consequence::Identified(kind))
    })
}

fn figures(
    rules: &Rules,
    creature: &Creature,
    token: &Token,
    is_studied: bool,
) -> Vec<(&'static str, String)> {
    if token.allegiance == Allegiance::Ghost {
        return vec![("Experience to spend", creature.experience.to_string())];
    }
    let mut rows =
        vec![("Hit Points", format!("{}/{}", token.health.now.max(0), token.health.most))];
    let profile = creature.profile(rules);
    if token.allegiance == Allegiance::Member {
        let weapon = match armament::weapon(creature, rules) {
            _ if creature.form.is_some() => "tooth and claw".into(),
            Some(weapon) => weapon.name(rules),
            None => "bare hands".into(),
        };
        let missiles =
            armament::missile(creature, rules).map(|slot| creature.pack.items()[slot].count);
        let shots = missiles.map(|it| format!(", {}", counted(it, "shot"))).unwrap_or_default();
        rows.extend([
            ("Magic Points", creature.magic.now.to_string()),
            ("Armor", profile.armor.to_string()),
            ("Weapon", format!("{weapon:.0$}{shots}", WEAPON_COLUMNS - shots.len())),
        ]);
    } else if is_studied {
        rows.push(("Armor", profile.armor.to_string()));
        rows.push(("Damage", format!("{} x {}", profile.blows, profile.damage)));
    }
    rows
}

fn draw_sides(canvas: &mut Canvas, battle: &Battle, tokens: &[Token]) {
    canvas.text(ROUND, format!("Round {}", battle.round()), Colour::Yellow);
    let active = battle.actor();
    if active.side == Side::Party {
        canvas.entry(
            MOVEMENT.corner(),
            MOVEMENT.columns(),
            "Movement",
            active.points,
            Colour::White,
        );
    }
    for (row, (token, fighter)) in tokens
        .iter()
        .zip(&battle.roster.fighters)
        .take_while(|(_, fighter)| fighter.is_member())
        .enumerate()
    {
        let state = match token.status {
            _ if !token.present => "fled".into(),
            _ if token.allegiance == Allegiance::Ghost => "ghost".into(),
            Status::Dead => "dead".into(),
            _ => token.health.now.max(0).to_string(),
        };
        canvas.text(
            MEMBERS.cell(0, row),
            format!("{} {:<12.12}{state:>5}", row + 1, fighter.creature.name),
            status_colour(token.status),
        );
    }
    let left = tokens.iter().filter(|token| token.present && token.status.is_living());
    let count = |allegiance| left.clone().filter(|token| token.allegiance == allegiance).count();
    let tally = match (count(Allegiance::Foe), count(Allegiance::Pet)) {
        (foes, 0) => format!("Foes left: {foes}"),
        (foes, friends) => format!("Foes: {foes} Allies: {friends}"),
    };
    canvas.text(FOES, tally, Colour::Grey);
}

/// Those who have yet to act this round, in order.
fn draw_turns(canvas: &mut Canvas, battle: &Battle, tokens: &[Token]) {
    let waiting = battle.turns.queue.iter().filter(|&&id| battle[id].is_able());
    let seen = waiting.filter(|id| tokens.get(id.0).is_some_and(Token::is_seen));
    let mut at = canvas.text(TURNS, "Turns ", Colour::Grey);
    for &id in seen.take(TURNS_SHOWN) {
        tokens[id.0].draw_small(canvas, id, at.sized(GLYPH_HEIGHT, GLYPH_HEIGHT));
        at = at.moved(GLYPH_HEIGHT + 2, 0);
    }
}

/// The whole field in little, since most of it is out of view.
fn draw_radar(
    session: &Session,
    canvas: &mut Canvas,
    battle: &Battle,
    tokens: &[Token],
    notices: &Notices,
) {
    let area_of = |square| board_area(RADAR.corner(), RADAR_PITCH, square);
    canvas.border(RADAR.inset(-1, -1), 1, Colour::Stone);
    for square in Square::board(FIELD_SIZE) {
        match battle.field.ground(square) {
            Some(Ground::Open | Ground::Door | Ground::Rough) => {
                notices
                    .colour_of(square)
                    .into_iter()
                    .for_each(|it| canvas.dither(area_of(square), it, 50));
            }
            Some(Ground::Water) => canvas.dither(area_of(square), Colour::Blue, 50),
            Some(Ground::Lava) => canvas.dither(area_of(square), Colour::Yellow, 25),
            _ => canvas.fill(area_of(square), Colour::Stone),
        }
    }
    for token in tokens.iter().filter(|token| token.is_seen()) {
        let area = token.body().squares().map(area_of).fold(area_of(token.at), Rect::union);
        match token.side {
            Side::Party => canvas.border(area, 1, token.allegiance.colour()),
            Side::Monsters => canvas.fill(area.inset(1, 1), token.allegiance.colour()),
        }
    }
    let sight = i32::from(SIGHT) * RADAR_PITCH;
    let in_view = area_of(session.camera.middle).inset(-sight, -sight).intersection(RADAR);
    canvas.border(in_view, 1, Colour::Grey);
}
