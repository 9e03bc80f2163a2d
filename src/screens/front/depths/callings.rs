//! A calling put into words, for a player who is choosing one.

use crate::rules::{
    Calling, Creature, CurseState, Dice, KitChoice, KitEntry, KitLine, Proficiency, Rules, Sort,
};
use crate::text::listed;

/// As in "Neutral Dwarf Valkyrie".
pub(super) fn kind(rules: &Rules, creature: &Creature) -> String {
    let mut words = Vec::from_iter(creature.side(rules).map(|side| side.to_string()));
    words.extend(creature.race().map(|race| race.to_string()));
    words.extend(creature.calling(rules).map(|calling| calling.name.clone()));
    words.dedup();
    words.join(" ")
}

/// Each fact with its label.
pub(super) fn facts(rules: &Rules, calling: &Calling) -> [(&'static str, String); 6] {
    [
        ("Side", calling.side.map_or("Your choice".into(), |side| side.to_string())),
        ("Fights as", calling.class.to_string()),
        ("Magic", magic(calling)),
        ("Intrinsics", intrinsics(calling)),
        ("Best with", best_weapons(calling)),
        ("Kit", kit(rules, calling)),
    ]
}

fn magic(calling: &Calling) -> String {
    calling.discipline.map_or("None".into(), |discipline| {
        let learning = if discipline.prays() { "prayers" } else { "spells" };
        format!("{discipline}'s {learning}, by {}", discipline.attribute())
    })
}

fn intrinsics(calling: &Calling) -> String {
    let by_level = calling.intrinsics.chunk_by(|one, other| one.0 == other.0).map(|gains| {
        let names: Vec<_> = gains.iter().map(|(_, gained)| gained.to_string()).collect();
        format!("Level {}: {}", gains[0].0, names.join(", "))
    });
    by_level.collect::<Vec<_>>().join("\n")
}

fn best_weapons(calling: &Calling) -> String {
    let best = calling.arms.values().copied().max().unwrap_or_default().max(Proficiency::Basic);
    let arms = calling.arms.iter().filter(|&(_, &rank)| rank == best);
    listed(arms.map(|(arm, _)| arm.to_string()), "and")
}

/// What is certain comes first, and then what there is only a chance of.
pub(super) fn kit(rules: &Rules, calling: &Calling) -> String {
    let is_certain = |line: &&KitLine| line.iter().any(|issue| issue.chance >= 100);
    let (certain, doubtful): (Vec<_>, Vec<_>) = calling.kit.iter().partition(is_certain);
    let choices =
        |line: &KitLine| line.iter().map(|issue| issued(rules, issue)).collect::<Vec<_>>();
    let gold = (calling.gold.most() > 0).then(|| format!("{} gold", span(calling.gold)));
    let sure = certain.into_iter().map(|line| listed(choices(line), "or")).chain(gold);
    let mut words = sure.collect::<Vec<_>>().join(", ") + ".";
    if !doubtful.is_empty() {
        words += &format!(
            "\nPerhaps: {}.",
            doubtful.into_iter().flat_map(choices).collect::<Vec<_>>().join(", ")
        );
    }
    words
}

fn issued(rules: &Rules, issue: &KitEntry) -> String {
    let count = span(issue.count);
    let kinds = match issue.choice {
        KitChoice::OneOf(ref kinds) => kinds.iter().map(|&kind| rules.items[kind].name.clone()),
        KitChoice::Any(sort) => {
            let plural = if issue.count.most() > 1 && sort != Sort::Food { "s" } else { "" };
            return format!("{count}\u{a0}random {}{plural}", sort.to_string().to_lowercase());
        }
    };
    let mut words = listed(kinds, "or");
    if let Some(curse) = issue.curse.filter(|&curse| curse != CurseState::Uncursed) {
        words = format!("{curse} {words}");
    }
    if issue.plus.least() > 0 {
        words += &format!("\u{a0}+{}", span(issue.plus));
    }
    if issue.count.most() > 1 {
        words += &format!("\u{a0}({count})");
    }
    words
}

fn span(dice: Dice) -> String {
    match (dice.least(), dice.most()) {
        (least, most) if least == most => most.to_string(),
        (least, most) => format!("{least}\u{a0}to\u{a0}{most}"),
    }
}
