//! Outings in The Depths, with any party, carrying anything, anywhere in the dungeon.

use strum::VariantArray;

use super::monkey::Monkey;
use super::{DEPTHS_SCREENS, outings};
use crate::game::Game;
use crate::machine::Setup;
use crate::rules::magic::{mana, study};
use crate::rules::{Boon, Creature, Item, ItemTraits, Pool, Rng, equipment, kit, treasure};
use crate::tests::depths::fixture::{Rig, hero, rules, world};
use crate::tests::depths::floors::dungeons;

/// In the shaft's hall, the keys for a controlled teleport, three kinds of fight, a victory, and a
/// step towards lava.
const SIGHTS: [&str; 6] = ["l t", "l a", "l i", "l w", "l e w", "m Right Up Left Up"];
const ODDMENTS: usize = 14;
/// Each outing leaves an autosave, and loading a game reads them all.
const OUTINGS_PER_MACHINE: usize = 32;

/// Has its kit, some things found, and as many spells as it can hold, with their books.
fn stranger(rng: &mut Rng, level: u8) -> Creature {
    let rules = rules();
    let callings: Vec<_> = rules.callings.iter().map(|(id, _)| id).collect();
    let mut stranger = hero(rules.callings.names.key(*rng.pick(&callings).unwrap()), level);
    stranger.attributes.values_mut().for_each(|score| *score = 10 + rng.die(10) as u8);
    kit::outfit(&mut stranger, rules, rng);
    let spells: Vec<_> = rules.book_spells.iter().collect();
    for _ in 0..spells.len() {
        let &(id, spell) = rng.pick(&spells).unwrap();
        let has_book = stranger.pack.items().iter().any(|it| it.kind == spell.book);
        if study::learn(&mut stranger, rules, rng, id).is_ok() && !has_book {
            _ = equipment::stow(&mut stranger, rules, Item::new(rules, spell.book, 0));
        }
    }
    let unique = ItemTraits::QUEST | ItemTraits::CORPSE;
    let kinds: Vec<_> =
        rules.items.iter().filter(|(_, it)| !it.traits.intersects(unique)).collect();
    for _ in 0..ODDMENTS {
        let &(kind, _) = rng.pick(&kinds).unwrap();
        _ = equipment::stow(&mut stranger, rules, treasure::roll(rules, rng, kind, level));
    }
    Creature { magic: Pool::full(mana::maximum(&stranger, rules)), ..stranger }
}

/// The party is on a fixture or a heap, where there is most to do.
fn anywhere(rng: &mut Rng) -> Game {
    let map = rng.pick(&world().floors).unwrap().map;
    let game = rng.pick(dungeons()).unwrap().clone().with(|state| state.place.map = map);
    let chart = game.chart();
    let squares = chart.fixtures.keys().chain(chart.heaps.keys()).copied();
    let squares: Vec<_> = squares.filter(|it| !chart.bands.contains_key(it)).collect();
    let level = rng.die(rules().tables.ranks.highest().into()) as u8;
    game.with(|state| {
        state.place.at = *rng.pick(&squares).unwrap();
        state.party.members = std::array::from_fn(|_| stranger(rng, level));
        state.party.purse.gold = rng.below(5000) as u32;
    })
}

#[test]
fn random_keys_reach_and_leave_the_screens_of_the_depths() {
    let shaft = Setup { roms: Some("tests/fixtures/shaft".into()), ..Setup::default() };
    let mut monkey = Monkey::new(&shaft);
    for sight in SIGHTS {
        monkey.play(&format!("start depths\nkey {sight}"));
        monkey.outing(true);
    }
    monkey.restart(&Setup::default());
    for key in ["f", "n", "k"] {
        monkey.play(&format!("start depths\nkey {key}"));
        monkey.outing(true);
    }
    let is_owed = |it: &mut Creature| {
        it.career.iter_mut().for_each(|career| career.boons = Boon::VARIANTS.to_vec())
    };
    let game = anywhere(&mut monkey.rng).with(|state| is_owed(&mut state.party.members[0]));
    monkey.take_over(&game);
    monkey.outing(true);
    for (outing, looks) in outings() {
        if (outing + 1) % OUTINGS_PER_MACHINE == 0 {
            monkey.restart(&Setup { seed: outing as u64, ..Setup::default() });
        }
        if outing % 8 == 0 {
            monkey.play("start depths");
        } else {
            let game = anywhere(&mut monkey.rng);
            monkey.take_over(&game);
        }
        monkey.outing(looks);
    }
    monkey.assert_seen(&DEPTHS_SCREENS);
}
