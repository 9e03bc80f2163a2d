//! The second page of a sheet: intrinsics and where each came from, conditions, faith and skills.

use strum::VariantArray;

use super::log::Line;
use super::widgets::Reader;
use crate::content::Colour;
use crate::rules::{
    Creature, IntrinsicSource, Intrinsics, Origin, Proficiency, Rules, WeaponSkill, intrinsic,
    weapon_skill,
};
use crate::text::counted;

const LABEL_COLUMNS: usize = 26;

pub(super) fn page(rules: &Rules, creature: &Creature) -> Reader {
    let conditions = creature.conditions.counted().map(|it| {
        entry(
            &it.to_string(),
            &format!("for {}", counted(creature.conditions.turns(it), "more turn")),
        )
    });
    let sections = [
        (
            "Intrinsics",
            intrinsic::sources(creature, rules)
                .flat_map(|gift| intrinsics(rules, creature, gift))
                .collect(),
        ),
        ("Conditions", conditions.collect()),
        ("Calling", calling(rules, creature)),
        (
            "Weapon skills",
            WeaponSkill::VARIANTS
                .iter()
                .filter_map(|&arm| skill(rules, creature, arm))
                .collect::<Vec<_>>(),
        ),
    ];
    let mut lines = Vec::new();
    for (heading, entries) in sections.into_iter().filter(|(_, entries)| !entries.is_empty()) {
        lines.push((Colour::Yellow, heading.to_owned()));
        lines.extend(entries.concat());
        lines.push((Colour::Black, String::new()));
    }
    Reader::new(format!("{}'s traits", creature.name), lines)
}

fn entry(label: &str, text: &str) -> Vec<Line> {
    Reader::wrap(&format!("{label:<LABEL_COLUMNS$}{}", Reader::TERM_END), text, Colour::Grey)
}

/// An item that is not known is named by its appearance.
fn intrinsics(rules: &Rules, creature: &Creature, gift: IntrinsicSource) -> Vec<Vec<Line>> {
    let lender = creature.pack.items().iter().find(|item| gift.origin == Origin::Gear(item.kind));
    let origin = lender.map_or_else(
        || gift.origin.describe(rules),
        |item| format!("from the {}", item.noun(rules)),
    );
    let span = gift
        .turns
        .map(|turns| format!(", for {}", counted(turns, "more turn")))
        .unwrap_or_default();
    gift.intrinsics
        .iter()
        .map(|one: Intrinsics| entry(&one.to_string(), &format!("{origin}{span}")))
        .collect()
}

fn calling(rules: &Rules, creature: &Creature) -> Vec<Vec<Line>> {
    let Some((calling, faith)) = creature.calling(rules).zip(creature.faith) else {
        return Vec::new();
    };
    let converted = if faith.side == faith.first_side {
        String::new()
    } else {
        format!(", once {}", faith.first_side)
    };
    let anger = if faith.anger > 0 { " The god is angry." } else { "" };
    let coming = calling.intrinsics.iter().filter(|(level, _)| *level > creature.level);
    let mut entries = vec![
        entry(&calling.name, &calling.description),
        entry(
            "Alignment",
            &format!(
                "{}{converted}. {}, with a record of {}.{anger}",
                faith.side,
                faith.standing(),
                faith.record
            ),
        ),
    ];
    entries.extend(
        faith
            .is_crowned
            .then(|| entry("Crowned", faith.side_beneath.unwrap_or(faith.side).champion())),
    );
    entries.extend(
        coming.map(|(level, gained)| entry(&format!("At level {level}"), &gained.to_string())),
    );
    entries
}

fn skill(rules: &Rules, creature: &Creature, arm: WeaponSkill) -> Option<Vec<Line>> {
    let (now, best) =
        (weapon_skill::proficiency(creature, rules, arm)?, creature.calling(rules)?.arms[arm]);
    let prospect = if now < best { format!(", and can become {best}") } else { String::new() };
    (best > Proficiency::Unskilled).then(|| entry(&arm.to_string(), &format!("{now}{prospect}")))
}
