//! Outings in the menus and The Search.

use strum::VariantArray;

use super::monkey::Monkey;
use super::{DEPTHS_SCREENS, outings};
use crate::machine::Setup;
use crate::rules::{advancement, spell_levels};
use crate::screens::ScreenName;

const WORDS: [&str; 19] = [
    "talk",
    "chest",
    "riches",
    "fight",
    "doom",
    "ruin",
    "cellar",
    "outside",
    "win",
    "armoury",
    "blacksmith",
    "bank",
    "temple",
    "training hall",
    "inn",
    "tavern",
    "magic store",
    "horde",
    "arena",
];
/// Scripts that lead to screens which chance alone would seldom find.
const OPENINGS: [&str; 15] = [
    "",
    "seed 1\nkey Enter n e k m",
    "key Enter f",
    "start search\nkey m Up Up Up Down w Up",
    "key Enter d",
    "key Enter t",
    "key Enter t m m",
    "key Enter t h",
    "start search\nkey u\ntype laurels\nkey Enter q Enter Esc b",
    "start search\nkey u\ntype armoury\nkey Enter y b",
    "start search\nkey m Right Up",
    "start search\nkey m Left Up",
    "start search\nkey u\ntype riches\nkey Enter Enter u\ntype training hall\nkey Enter y t",
    "start search\nkey u\ntype blacksmith\nkey Enter y s",
    "start search\nkey u\ntype cellar\nkey Enter e r",
];

/// Starts a game on any square of any map, rich and experienced or not.
fn drop_anywhere(monkey: &mut Monkey) {
    monkey.play("start search");
    if monkey.rng.one_in(2) {
        monkey.play("key u\ntype riches\nkey Enter Enter");
    }
    let mut game = monkey.machine.session().game.clone();
    let world = game.world().clone();
    let maps: Vec<_> = world.maps.iter().collect();
    let (id, map) = maps[monkey.rng.below(maps.len())];
    let squares: Vec<_> = map.events.iter().flat_map(|event| &event.squares).collect();
    if let Some(&&square) = monkey.rng.pick(&squares) {
        (game.state_mut().place.map, game.state_mut().place.at) = (id, square);
    }
    if monkey.rng.one_in(2) {
        for member in &mut game.state_mut().party.members {
            while advancement::next_level_at(member, &world.rules).is_some() {
                advancement::gain_level(member, &world.rules, &mut monkey.rng);
            }
            member.lore.granted = spell_levels::due(member, &world.rules)
                .map_or(0, |_| spell_levels::allowed(member, &world.rules));
            member.lore.known = member.lore.granted;
        }
    }
    monkey.take_over(&game);
}

#[test]
fn random_keys_reach_and_leave_the_screens_of_the_menus_and_the_search() {
    let setup = Setup { roms: Some("tests/fixtures/tour".into()), ..Setup::default() };
    let mut monkey = Monkey::new(&setup);
    monkey.play("key Enter i");
    monkey.outing(true);
    for (outing, looks) in outings() {
        match outing % 4 {
            0 => {
                monkey.restart(&Setup { seed: outing as u64, ..setup.clone() });
                monkey.play(OPENINGS[outing / 4 % OPENINGS.len()]);
            }
            1 => monkey.play(&format!(
                "start search\nkey u\ntype {}\nkey Enter",
                WORDS[outing / 4 % WORDS.len()]
            )),
            _ => drop_anywhere(&mut monkey),
        }
        monkey.outing(looks);
    }
    monkey.assert_seen(ScreenName::VARIANTS.iter().filter(|it| !DEPTHS_SCREENS.contains(it)));
}
