//! What each calling starts with.

use super::fixture::*;
use super::play::*;
use crate::rules::{
    Creature, CurseState, Item, ItemTraits, Proficiency, Rng, Sort, armament, kit, weapon_skill,
};

fn outfitted(seed: u64, calling: &str) -> Creature {
    let mut novice = hero(calling, 1);
    kit::outfit(&mut novice, rules(), &mut Rng::new(seed));
    novice
}

/// How many it has of an item such as `mace+1`. A wand or a tool counts as one.
fn count(novice: &Creature, key: &str) -> i32 {
    let wanted = item(key);
    let same =
        novice.pack.items().iter().filter(|it| (it.kind, it.plus) == (wanted.kind, wanted.plus));
    same.map(|it| if it.stacks(rules()) { it.count.into() } else { 1 }).sum()
}

fn of_sort(novice: &Creature, sort: Sort) -> impl Iterator<Item = &Item> {
    novice.pack.items().iter().filter(move |it| it.sort(rules()) == Some(sort))
}

#[test]
fn each_kit_has_what_the_rulebook_is_sure_of() {
    let kits = [
        ("archeologist", "bullwhip+2 leather-armor fedora 3*food-ration tinning-kit sack"),
        ("barbarian", "ring-mail food-ration"),
        ("caveman", "club+1 bow+1 leather-armor"),
        ("elf", "elven-short-sword elven-bow 2*lembas-wafer"),
        ("healer", "scalpel leather-gloves+1 stethoscope wand-sleep 5*apple"),
        ("healer", "prayer-book-1 prayer-book-2 4*potion-healing 4*potion-extra-healing"),
        ("knight", "long-sword spear+2 ring-mail+1 helmet small-shield leather-gloves"),
        ("priest", "mace+1 chain-mail small-shield 4*water garlic wolfsbane prayer-book-1"),
        ("rogue", "short-sword leather-armor+1 potion-sickness lock-pick sack"),
        ("samurai", "katana wakizashi yumi splint-mail 3*fortune-cookie"),
        ("tourist", "2*potion-extra-healing 4*scroll-magic-mapping hawaiian-shirt"),
        ("tourist", "expensive-camera credit-card"),
        ("valkyrie", "long-sword+1 dagger small-shield+3 food-ration"),
        ("wizard", "athame+1 cloak-of-magic-resistance mage-book-1"),
    ];
    for (calling, kit) in kits {
        for novice in (0..10).map(|seed| outfitted(seed, calling)) {
            for entry in kit.split(' ') {
                let (many, key) = entry.split_once('*').unwrap_or(("1", entry));
                assert_eq!(count(&novice, key).to_string(), many, "{calling}'s {key}");
            }
            assert!(novice.pack.items().iter().all(|it| !it.curse.is_cursed()));
        }
    }
}

#[test]
fn chance_items_come_with_the_rulebook_s_odds() {
    // One that comes only "otherwise" has its share of what is left.
    let odds: [(_, &[_]); 10] = [
        ("archeologist", &[("tin-opener", 10), ("lamp", 22), ("magic-marker", 7)]),
        ("barbarian", &[("two-handed-sword", 50), ("battle-axe", 50), ("axe", 50), ("lamp", 17)]),
        ("elf", &[("elven-mithril", 50), ("elven-cloak", 50), ("blindfold", 20), ("lamp", 14)]),
        ("healer", &[("lamp", 4)]),
        (
            "priest",
            &[("magic-marker", 10), ("lamp", 9), ("prayer-book-2", 50), ("prayer-book-3", 50)],
        ),
        ("rogue", &[("blindfold", 20)]),
        ("samurai", &[("blindfold", 20)]),
        ("tourist", &[("tin-opener", 4), ("leash", 4), ("towel", 4), ("magic-marker", 4)]),
        ("valkyrie", &[("lamp", 17)]),
        ("wizard", &[("magic-marker", 20), ("blindfold", 20)]),
    ];
    for (calling, chances) in odds {
        let novices = trials(|seed| outfitted(seed, calling));
        for &(key, percent) in chances {
            assert_chance(percent, |seed| count(&novices[seed as usize], key) == 1);
        }
    }
}

#[test]
fn missiles_and_gold_are_rolled() {
    let missiles = [
        ("caveman", "arrows", "1d30+12"),
        ("elf", "elven-arrows", "1d20+15"),
        ("rogue", "dagger", "1d10+5"),
        ("samurai", "ya", "1d20+25"),
        ("tourist", "darts+2", "1d20+20"),
    ];
    for (calling, key, dice) in missiles {
        assert_dice(dice, (0..60).map(|seed| count(&outfitted(seed, calling), key)));
    }
    for (calling, dice) in [("healer", "1d1000+1000"), ("tourist", "1d1000"), ("knight", "0")] {
        let gold = |seed| kit::outfit(&mut hero(calling, 1), rules(), &mut Rng::new(seed)) as i32;
        assert_dice(dice, (0..60).map(gold));
    }
}

#[test]
fn random_items_keep_to_the_four_limits() {
    let barred = [
        "potion-hallucination",
        "scroll-amnesia",
        "scroll-fire",
        "ring-aggravate-monster",
        "ring-hunger",
        "wand-nothing",
    ];
    let clashes = [
        ("ring-polymorph", "ring-polymorph-control"),
        ("wand-polymorph", "ring-polymorph-control"),
        ("ring-teleportation", "ring-teleport-control"),
        ("wand-teleportation", "ring-teleport-control"),
    ];
    let wizards = trials(|seed| outfitted(seed, "wizard"));
    let has =
        |wizard: &Creature, key| wizard.pack.items().iter().any(|it| it.kind == item(key).kind);
    for wizard in &wizards {
        assert!(!barred.iter().any(|key| has(wizard, key)));
        assert_eq!(wizard.pack.find(rules(), ItemTraits::POTENT | ItemTraits::ARTIFACT), None);
        assert!(!clashes.iter().any(|(cause, control)| has(wizard, cause) && has(wizard, control)));
        let rings: Vec<_> = of_sort(wizard, Sort::Ring).map(|ring| ring.kind).collect();
        assert!(rings.len() == 2 && rings[0] != rings[1]);
        let total = |sort| of_sort(wizard, sort).map(|it| it.count).sum::<u8>();
        assert_eq!((total(Sort::Potion), total(Sort::Scroll)), (3, 3));
    }
    for key in clashes.into_iter().flat_map(<[_; 2]>::from) {
        assert!(wizards.iter().any(|wizard| has(wizard, key)), "no one starts with {key}");
    }
}

#[test]
fn a_party_sets_out_armed_skilled_and_knowing_its_own_kit() {
    let game = new_game(7);
    for member in &game.party().members {
        let arm = rules().items[armament::weapon(member, rules()).unwrap().kind].arm.unwrap();
        assert_eq!(weapon_skill::proficiency(member, rules(), arm), Some(Proficiency::Basic));
    }
    assert!(game.party().items().all(|it| !game.state().delve.appearances.contains_key(&it.kind)));
    let holy_water = with_curse("water", CurseState::Blessed);
    assert!(game.party().items().any(|it| *it == Item { count: 4, ..holy_water }));
}
