//! Saves and characters in words, for the command line.

use super::SavedGame;
use crate::game::World;
use crate::rules::{Creature, Item, Kind, Rules};

pub(super) fn game(game: &SavedGame, world: &World) -> String {
    let (state, rules, minutes) = (&game.state, &world.rules, game.seconds_played / 60);
    let (map, place, time) = (&world.maps[state.place.map].name, state.place, state.time);
    let spells = state.blessings.iter().filter(|&(_, &turns)| turns > 0);
    let counts = [
        ("maps", state.atlas.len()),
        ("clues", state.clues.len()),
        ("monsters", state.bestiary.len()),
    ];
    [
        format!("{map} {}, facing {}\n", place.at, place.facing),
        format!("Day {}, {time}; played for {}:{:02}\n", time.day(), minutes / 60, minutes % 60),
        format!("Gold: {}, and {} in the bank\n", state.gold, state.bank),
        list("Known", counts.iter().map(|(what, count)| format!("{what} {count}"))),
        list("Spells", spells.map(|(blessing, turns)| format!("{blessing} for {turns} turns"))),
        list("Bundle", state.bundle.iter().map(|item| item.name(rules))),
        format!("\n{}", characters(&state.party, rules)),
    ]
    .concat()
}

pub(crate) fn characters(characters: &[Creature], rules: &Rules) -> String {
    if characters.is_empty() {
        return "No characters.\n".into();
    }
    characters.iter().map(|character| sheet(character, rules)).collect::<Vec<_>>().join("\n")
}

fn sheet(character: &Creature, rules: &Rules) -> String {
    let Creature { name, level, experience, health, magic, status, lore, .. } = character;
    let kind = match character.kind {
        Kind::Adventurer { race, class, .. } => format!("{race} {class}"),
        Kind::Monster(id) => rules.monsters[id].name.clone(),
    };
    let attributes = character.attributes.iter();
    let item = |item: &Item| item.name(rules) + if item.readied { " (readied)" } else { "" };
    [
        format!("{name}, level {level} {kind}, {status}\n"),
        format!("  Hit points {}/{}, ", health.now, health.most),
        format!("magic points {}/{}, ", magic.now, magic.most),
        format!("spell level {}, experience {experience}\n", lore.known),
        list("  Attributes", attributes.map(|(it, score)| format!("{it:.3} {score}"))),
        list("  Skills", character.skills.iter().map(|(it, chance)| format!("{it} {chance}%"))),
        list("  Pack", character.pack.items().iter().map(item)),
    ]
    .concat()
}

/// A line, or nothing if there is nothing to list.
fn list(label: &str, entries: impl Iterator<Item = String>) -> String {
    let entries: Vec<_> = entries.collect();
    if entries.is_empty() { String::new() } else { format!("{label}: {}\n", entries.join(", ")) }
}
