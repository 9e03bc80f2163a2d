//! Spells that work on items.

use super::stage::*;
use crate::game::{Game, Halt, Target};
use crate::rules::magic::{Element, Source};
use crate::rules::{CurseState, Item, Pack, Refusal, Secrets};
use crate::tests::depths::fixture::*;

const IDENTIFYING: [&str; 2] = ["mage-identify", "priest-perception"];
/// With the attempts that each makes at the last level, what it is for, and what it is not.
const ENCHANTING: [(&str, &str, &str, &str); 4] = [
    ("mage-enchant-armor", "1d3+1", "chain-mail", "mace"),
    ("mage-enchant-weapon", "1d4+1", "mace", "chain-mail"),
    ("priest-enchant-armour", "1d3+1", "helmet", "arrows"),
    (ENCHANT_WEAPON, "1d4", "mace", "helmet"),
];
/// With what each adds to an empty wand of the first floor, and the percentage of wands with seven
/// charges that it bursts, at the last level.
const RECHARGING: [(&str, &str, u8); 3] = [
    ("mage-lesser-recharging", "1d5+2", 50),
    ("mage-greater-recharging", "1d34+2", 12),
    ("priest-recharging", "1d6+2", 50),
];
const ENCHANT_WEAPON: &str = "priest-enchant-weapon";
const BRAND_MISSILES: &str = "mage-elemental-brand";
const BRAND_WEAPON: &str = "priest-elemental-brand";

pub fn spells() -> Vec<&'static str> {
    let brands = [BRAND_MISSILES, BRAND_WEAPON];
    [&IDENTIFYING[..], &ENCHANTING.map(|it| it.0), &RECHARGING.map(|it| it.0), &brands].concat()
}

fn holding(key: &str, item: Item) -> Game {
    floor(0, key).with_member(member(1), |holder| holder.pack = Pack::holding(vec![item]).unwrap())
}

/// What is left of a companion's item after a spell, for any seed.
fn worked(key: &'static str, item: Item) -> impl Fn(u64) -> Option<Item> {
    trying(key);
    let game = holding(key, item);
    move |seed| {
        let game = cast_upon(game.clone().seeded(seed), key, Target::Item(member(1), 0));
        game.member(member(1)).pack.get(0).ok()
    }
}

fn is_refused(key: &str, item: Item) -> bool {
    let (source, target) = (Source::Book(spell(key)), Target::Item(member(1), 0));
    holding(key, item).invoke(member(0), source, target, Halt::Standing)
        == Err(Refusal::WrongItem.into())
}

fn wielded(key: &str) -> Item {
    Item { readied: true, ..item(key) }
}

#[test]
fn identifying_shows_an_items_kind_plus_and_curse() {
    for key in IDENTIFYING {
        let ring = Item { curse: CurseState::Cursed, ..item("ring-strength+2") };
        let appearance = floor(0, key).state().delve.appearances.get(&ring.kind).copied();
        let found = Item { secrets: Secrets { appearance, curse: true, plus: true }, ..ring };
        assert!(
            appearance.is_some() && worked(key, found)(0) == Some(ring) && is_refused(key, ring)
        );
    }
}

/// No attempt fails on an item whose plus is below nought.
#[test]
fn each_enchantment_makes_its_attempts_on_its_own_kind_of_item() {
    for (key, attempts, fit, unfit) in ENCHANTING {
        let enchant = worked(key, Item { plus: -9, ..item(fit) });
        assert_dice(attempts, (0..40).map(|seed| i32::from(enchant(seed).unwrap().plus) + 9));
        assert!(is_refused(key, item(unfit)));
    }
}

#[test]
fn the_better_a_weapon_is_the_more_attempts_fail() {
    let gains = ["mace", "mace+6", "mace+9"].map(|key| {
        let enchant = worked(ENCHANT_WEAPON, item(key));
        (0..40).map(|seed| i32::from(enchant(seed).unwrap().plus - item(key).plus)).sum::<i32>()
    });
    assert!(gains[0] > 2 * gains[1] && gains[1] > 0 && gains[2] == 0, "{gains:?}");
}

#[test]
fn each_recharging_adds_its_dice_to_a_wand_or_bursts_it() {
    let wand = |count| Item { count, ..item("wand-magic-missile") };
    for (key, gain, bursts) in RECHARGING {
        assert_dice(gain, (0..50).filter_map(worked(key, wand(0))).map(|wand| wand.count.into()));
        let recharge = worked(key, wand(7));
        assert_chance(bursts, |seed| recharge(seed).is_none());
        assert!(is_refused(key, item("mace")));
    }
}

#[test]
fn missiles_are_branded_with_fire_ice_or_poison_and_enchanted() {
    let brand = worked(BRAND_MISSILES, item("arrows"));
    let arrows: Vec<_> = (0..30).filter_map(brand).collect();
    let counts = [Element::Fire, Element::Ice, Element::Poison]
        .map(|element| arrows.iter().filter(|it| it.brand == Some(element)).count());
    assert!(!counts.contains(&0) && counts.iter().sum::<usize>() == 30);
    assert!(arrows.iter().all(|it| (1..=7).contains(&it.plus)));
}

#[test]
fn a_wielded_weapon_is_branded_with_ice_three_times_in_four_and_otherwise_with_fire() {
    let brand = worked(BRAND_WEAPON, Item { plus: -9, ..wielded("mace") });
    let maces = trials(|seed| brand(seed).unwrap());
    assert_chance(75, |seed| maces[seed as usize].brand == Some(Element::Ice));
    assert_chance(25, |seed| maces[seed as usize].brand == Some(Element::Fire));
    assert_dice("1d3+4", maces.iter().map(|mace| i32::from(mace.plus) + 9));
}

#[test]
fn nothing_cursed_branded_or_unique_takes_a_brand() {
    for (key, plain) in [(BRAND_MISSILES, item("arrows")), (BRAND_WEAPON, wielded("mace"))] {
        assert!(is_refused(key, Item { curse: CurseState::Cursed, ..plain }));
        assert!(is_refused(key, Item { brand: Some(Element::Fire), ..plain }));
    }
    assert!(
        [item("mace"), wielded("excalibur"), wielded("bow")]
            .iter()
            .all(|&it| is_refused(BRAND_WEAPON, it))
    );
}
