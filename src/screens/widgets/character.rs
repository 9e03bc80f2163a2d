//! A character's portrait, scores and gear, as a whole page.

use std::cmp::Ordering;

use strum::VariantArray;

use super::likeness::draw_likeness;
use super::party::status_colour;
use crate::content::Colour;
use crate::gfx::{Point, Rect};
use crate::rules::{
    Creature, Gear, MINUTES_PER_HOUR, Rules, Skill, advancement, calling, spell_levels,
};
use crate::screens::canvas::WIDE;
use crate::screens::{Canvas, Likeness, Session};
use crate::text::counted;

const PORTRAIT: Rect = Rect::new(16, 44, 208, 208);
pub(in crate::screens) const LEFT_COLUMN: Point = Point::new(240, 44);
const RIGHT_COLUMN: Point = Point::new(424, 44);
/// In characters.
const LEFT_WIDTH: usize = 20;
const RIGHT_WIDTH: usize = 25;
const GEAR_WIDTH: usize = 48;
const SKILLS_ROW: usize = 8;
const GEAR_ROW: usize = 14;

/// As in "Level 3 Dwarf Fighter".
pub(in crate::screens) fn level_and_class(creature: &Creature) -> String {
    let kind =
        creature.race().zip(creature.class()).map(|(race, class)| format!(" {race} {class}"));
    format!("Level {}{}", creature.level, kind.unwrap_or_default())
}

pub(in crate::screens) fn draw_sheet(session: &Session, canvas: &mut Canvas, creature: &Creature) {
    let rules = session.rules();
    let title = calling::title(creature, rules).map(|title| format!(" the {title}"));
    canvas.wide(session, &format!("{}{}", creature.name, title.unwrap_or_default()));
    draw_portrait(rules, canvas, creature);
    draw_scores(rules, canvas, creature);
    for (row, (label, value)) in figures(rules, creature).into_iter().enumerate() {
        canvas.entry(RIGHT_COLUMN.cell(0, row), RIGHT_WIDTH, label, value, Colour::White);
    }
    draw_gear(rules, canvas, creature);
}

fn draw_portrait(rules: &Rules, canvas: &mut Canvas, creature: &Creature) {
    draw_likeness(canvas, Likeness::of(rules, creature), PORTRAIT);
    let caption = Rect { y: PORTRAIT.bottom() + 8, ..PORTRAIT };
    let own = creature.calling(rules).zip(creature.race()).map(|(it, race)| match it.race {
        Some(_) => format!("Level {} {}", creature.level, it.name),
        None => format!("Level {} {race} {}", creature.level, it.name),
    });
    canvas.centred(caption, own.unwrap_or_else(|| level_and_class(creature)), Colour::White);
    canvas.centred(
        caption.inset(0, 16),
        format!("Status: {}", creature.status()),
        status_colour(creature.status()),
    );
    let shape = creature.form.map(|form| format!("{} form", rules.monsters[form.monster].name));
    let conditions = creature.conditions.counted().map(|condition| condition.to_string());
    let names: Vec<_> = shape
        .into_iter()
        .chain(conditions)
        .chain(creature.conditions.for_battle().map(|condition| condition.to_string()))
        .collect();
    canvas.paragraph(
        Rect { y: caption.y + 32, height: 48, ..caption },
        &names.join(", "),
        Colour::Cyan,
    );
}

fn draw_scores(rules: &Rules, canvas: &mut Canvas, creature: &Creature) {
    for (row, (attribute, &natural)) in creature.attributes.iter().enumerate() {
        let score = creature.attribute(rules, attribute);
        let colour = match score.cmp(&natural) {
            Ordering::Less => Colour::Red,
            Ordering::Equal => Colour::White,
            Ordering::Greater => Colour::Green,
        };
        canvas.entry(LEFT_COLUMN.cell(0, row), LEFT_WIDTH, &attribute.to_string(), score, colour);
    }
    for (row, &skill) in (SKILLS_ROW..).zip(Skill::VARIANTS) {
        let (at, chance) = (LEFT_COLUMN.cell(0, row), format!("{}%", creature.skill(rules, skill)));
        canvas.entry(at, LEFT_WIDTH, &skill.to_string(), chance, Colour::White);
    }
}

fn draw_gear(rules: &Rules, canvas: &mut Canvas, creature: &Creature) {
    let above = LEFT_COLUMN.cell(0, GEAR_ROW).moved(-8, -8);
    canvas.rule(above.sized(WIDE.right() - above.x, 1));
    for (row, gear) in (GEAR_ROW..).zip([Gear::Weapon, Gear::Armor, Gear::Shield, Gear::Jewel]) {
        let item =
            creature.pack.readied_as(rules, gear).map_or("none".into(), |item| item.name(rules));
        canvas.entry(LEFT_COLUMN.cell(0, row), GEAR_WIDTH, &gear.to_string(), item, Colour::White);
    }
}

fn figures(rules: &Rules, creature: &Creature) -> Vec<(&'static str, String)> {
    let profile = creature.profile(rules);
    let mut figures = vec![
        ("Hit Points", format!("{}/{}", creature.shown_health(), creature.health.most)),
        ("Magic Points", format!("{}/{}", creature.magic.now, creature.magic.most)),
        ("Experience", creature.experience.to_string()),
        (
            "Next level at",
            advancement::next_level_at(creature, rules)
                .map_or("-".into(), |experience| experience.to_string()),
        ),
    ];
    figures.extend(match creature.faith.zip(creature.hunger()) {
        Some((faith, hunger)) => [
            ("Side", format!("{}, {}", faith.side, faith.standing())),
            ("Stomach", hunger.to_string()),
        ],
        None => lore(rules, creature),
    });
    figures.extend([
        if creature.stat_points > 0 {
            ("Stat points", creature.stat_points.to_string())
        } else {
            ("", String::new())
        },
        ("Armor", profile.armor.to_string()),
        ("Movement", profile.movement.to_string()),
        ("To-Hit", profile.to_hit.to_string()),
        ("Damage", profile.damage.to_string()),
        ("Attacks", profile.blows.to_string()),
    ]);
    figures
}

fn lore(rules: &Rules, creature: &Creature) -> [(&'static str, String); 2] {
    let lore = creature.lore;
    let next = match (lore.study_left(), spell_levels::due(creature, rules)) {
        (Some(minutes), _) => ("Study left", counted(minutes.div_ceil(MINUTES_PER_HOUR), "hour")),
        (None, Some(level)) => ("May learn", format!("level {level}")),
        (None, None) => ("", String::new()),
    };
    [("Spell Level", if lore.known > 0 { lore.known.to_string() } else { "-".into() }), next]
}
