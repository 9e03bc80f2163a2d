//! Saves and characters in words, for the command line.

use super::SavedGame;
use crate::game::{Delve, World};
use crate::rules::{Creature, Item, Kind, Rules, calling, intrinsic};
use crate::text::Keyword;

pub(super) fn game(game: &SavedGame, world: &World) -> String {
    let (mut state, rules, minutes) = (game.state.clone(), &world.rules, game.seconds_played / 60);
    state.swap_fighters();
    let (map, place, time) = (&world.maps[state.place.map].name, state.place, state.clock.now);
    let spells = state.party.effects.turns_left.iter().filter(|&(_, &turns)| turns > 0);
    let counts = [
        ("maps", state.atlas.iter().count()),
        ("clues", state.journal.clues.len()),
        ("monsters", state.journal.bestiary.len()),
    ];
    [
        format!("{map} {}, facing {}\n", place.at, place.facing),
        format!("Day {}, {time}; played for {}:{:02}\n", time.day(), minutes / 60, minutes % 60),
        scene(game),
        if world.has_floors() { descent(&state.delve) } else { String::new() },
        format!("Gold: {}, and {} in the bank\n", state.party.purse.gold, state.party.purse.bank),
        list("Known", counts.iter().map(|(what, count)| format!("{what} {count}"))),
        list(
            "Spells",
            spells.map(|(party_effect, turns)| format!("{party_effect} for {turns} turns")),
        ),
        list("Bundle", state.party.bundle.iter().map(|item| item.name(rules))),
        format!("\n{}", characters(&state.party.members, rules)),
    ]
    .concat()
}

fn scene(game: &SavedGame) -> String {
    match (&game.lost_scene, game.state.phase.activity()) {
        (Some(cause), _) => {
            format!("This is the moment before a scene that cannot be resumed: {cause}\n")
        }
        (None, Some(activity)) => format!("Saved {activity}\n"),
        (None, None) => String::new(),
    }
}

fn descent(delve: &Delve) -> String {
    let Delve { seed, turn, deepest, kills, .. } = delve;
    let death = delve.death.spelling();
    format!(
        "The Depths, seed {seed}, {death} death\nTurn {turn}, deepest floor {deepest}, kills {kills}\n"
    )
}

pub(crate) fn characters(characters: &[Creature], rules: &Rules) -> String {
    if characters.is_empty() {
        return "No characters.\n".into();
    }
    characters.iter().map(|character| sheet(character, rules)).collect::<Vec<_>>().join("\n")
}

fn sheet(character: &Creature, rules: &Rules) -> String {
    let Creature { name, level, experience, health, magic, lore, .. } = character;
    let status = character.status();
    let kind = match character.kind {
        Kind::Adventurer { race, .. } => {
            format!("{race} {}", calling::name_or_class(character, rules).unwrap_or_default())
        }
        Kind::Monster(id) => rules.monsters[id].name.clone(),
    };
    let attributes = character.attributes.iter();
    let item = |item: &Item| item.name(rules) + if item.readied { " (readied)" } else { "" };
    [
        format!("{name}, level {level} {kind}, {status}\n"),
        format!("  Hit points {}/{}, ", health.now, health.most),
        format!("magic points {}/{}, ", magic.now, magic.most),
        match character.career {
            Some(_) => format!("experience {experience}\n{}", particulars(character, rules)),
            None => format!("spell level {}, experience {experience}\n", lore.known),
        },
        list("  Attributes", attributes.map(|(it, score)| format!("{it:.3} {score}"))),
        list("  Skills", character.skills.iter().map(|(it, chance)| format!("{it} {chance}%"))),
        list("  Pack", character.pack.items().iter().map(item)),
    ]
    .concat()
}

/// What only one who follows a calling is likely to have.
fn particulars(character: &Creature, rules: &Rules) -> String {
    let faith = character.faith.map(|it| format!("{}, record {}", it.side, it.record));
    let form = character.body(rules).map(|monster| format!("{} form", monster.name));
    let conditions = character.conditions.counted().map(|condition| condition.to_string());
    let state = character.hunger().map(|hunger| hunger.to_string()).into_iter().chain(form);
    let gifts = intrinsic::sources(character, rules);
    let spells = character
        .spellbook
        .learnt()
        .iter()
        .map(|it| rules.book_spells[it.spell].power.name.clone());
    [
        list("  Alignment", faith.into_iter()),
        list("  State", state.chain(conditions)),
        list(
            "  Intrinsics",
            gifts.map(|it| format!("{} {}", it.intrinsics, it.origin.describe(rules))),
        ),
        list("  Spells", spells),
    ]
    .concat()
}

/// A line, or nothing if there is nothing to list.
fn list(label: &str, entries: impl Iterator<Item = String>) -> String {
    let entries: Vec<_> = entries.collect();
    if entries.is_empty() { String::new() } else { format!("{label}: {}\n", entries.join(", ")) }
}
