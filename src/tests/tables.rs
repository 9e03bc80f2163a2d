//! The tables agree with the manual's, and play follows them when they are altered.

use std::sync::Arc;

use strum::VariantArray;

use super::fixture::*;
use crate::game::{Request, World, prices};
use crate::rules::{Attribute, Class, Race, Recruit, Rng, Ruleset, Summary, Topic, advancement};

const TABLES: &str = "rules/tables.txt";
const CLASSES: &str = "rules/classes.txt";

/// Alters a file, and expects the printed table to change, and `play` to go from one value to
/// another.
#[track_caller]
fn assert_follows(
    topic: Topic,
    (path, old, new): (&str, &str, &str),
    play: impl Fn(&Arc<World>) -> i32,
    expected: [i32; 2],
) {
    let altered = Variant::new().replace(path, old, new).load();
    assert_ne!(Summary::of(&altered.rules, topic), Summary::of(rules(), topic));
    assert_eq!([play(world()), play(&altered)], expected);
}

fn tenth_level_gain(world: &Arc<World>) -> i32 {
    advancement::gain_level(&mut hero(Class::Fighter, 9), &world.rules, &mut Rng::new(0)).0
}

#[test]
fn every_row_of_the_manuals_tables_is_in_ours() {
    for &topic in Topic::VARIANTS {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/manual-tables");
        let manual = std::fs::read_to_string(format!("{folder}/{topic}.csv")).unwrap();
        let rules = match topic.ruleset() {
            Ruleset::Search => rules(),
            Ruleset::Depths => super::depths::fixture::rules(),
        };
        let Summary { header, rows } = Summary::of(rules, topic);
        for line in manual.lines() {
            let cells: Vec<_> = line.split(',').map(String::from).collect();
            let found = rows.iter().chain([&header]).any(|row| row.starts_with(&cells));
            assert!(found, "{topic} lacks {line}");
        }
    }
}

#[test]
fn play_follows_attacks() {
    let blows = |world: &Arc<World>| hero(Class::Fighter, 1).profile(&world.rules).blows.into();
    assert_follows(Topic::Attacks, (CLASSES, "24   1", "24   3"), blows, [1, 3]);
}

#[test]
fn play_follows_charisma() {
    let price = |world: &Arc<World>| {
        prices::asking(&world.rules, game_in(world, 0).member(thief()), item("mace")) as i32
    };
    assert_follows(
        Topic::Charisma,
        (TABLES, "charisma  6  100", "charisma 6 300"),
        price,
        [10, 30],
    );
}

#[test]
fn play_follows_dexterity() {
    let movement = |world: &Arc<World>| hero(Class::Thief, 1).profile(&world.rules).movement;
    let change = (TABLES, "dexterity 10   10", "dexterity 10 4");
    assert_follows(Topic::Dexterity, change, movement, [10, 4]);
}

#[test]
fn play_follows_endurance() {
    let change = (TABLES, "endurance  7    0", "endurance 7 5");
    assert_follows(Topic::Endurance, change, tenth_level_gain, [3, 8]);
}

#[test]
fn play_follows_hit_dice() {
    assert_follows(
        Topic::HitDice,
        (CLASSES, "level 10  3 ", "level 10 9 "),
        tenth_level_gain,
        [3, 9],
    );
}

#[test]
fn play_follows_items() {
    let armor = |world: &Arc<World>| {
        equipped(hero(Class::Mage, 1), &["cloth-armor"]).profile(&world.rules).armor
    };
    let change = ("items/common.txt", "bonus armor 1", "bonus armor 7");
    assert_follows(Topic::Items, change, armor, [1, 7]);
}

#[test]
fn play_follows_levels() {
    let can_train = |world: &Arc<World>| {
        advancement::check_trainable(&hero(Class::Mage, 1), &world.rules).is_ok().into()
    };
    assert_follows(Topic::Levels, (TABLES, "level  2    700", "level 2 300"), can_train, [0, 1]);
}

#[test]
fn play_follows_races() {
    let strongest = |world: &Arc<World>| {
        let recruits = trials(|seed| Recruit::roll(&world.rules, &mut Rng::new(seed), Race::Human));
        recruits.iter().map(|it| it.attributes[Attribute::Strength].into()).max().unwrap()
    };
    assert_follows(
        Topic::Races,
        (TABLES, "race human     0", "race human -5"),
        strongest,
        [18, 13],
    );
}

#[test]
fn play_follows_spells() {
    let turns_of_light = |world: &Arc<World>| {
        let mut game = game_in(world, 0);
        cast(&mut game, "light", 1, fighter()).unwrap();
        game.party().effects.turns_left.values().sum::<u16>().into()
    };
    let change = ("spells/cleric.txt", "lasts 2 hours", "lasts 5 hours");
    assert_follows(Topic::Spells, change, turns_of_light, [120, 300]);
}

#[test]
fn play_follows_strength() {
    let bonus = |world: &Arc<World>| hero(Class::Fighter, 1).profile(&world.rules).damage.plus;
    assert_follows(Topic::Strength, (TABLES, "strength  5    0", "strength 5 9"), bonus, [0, 9]);
}

#[test]
fn play_follows_turn_undead() {
    let chance = |world: &Arc<World>| {
        let monsters = &world.rules.monsters;
        monsters[monsters.names.by_key("test-undead").unwrap()].turning_chance(1, 15)
    };
    let change = ("monsters/test.txt", "turning 56", "turning 5");
    assert_follows(Topic::TurnUndead, change, chance, [56, 5]);
}

#[test]
fn play_follows_prices() {
    let world =
        Variant::new().replace(TABLES, "price food              10", "price food 99").load();
    let mut game = game_in(&world, 0).on("test-town");
    game.utter(thief(), "tavern").and_then(|()| game.request(Request::Meal(thief()))).unwrap();
    assert_eq!(game.party().purse.gold, PURSE - 99);
}
