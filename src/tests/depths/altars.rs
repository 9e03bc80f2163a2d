//! Prayer, sacrifice, conversion, gifts and holy water. Waits and odds are ours.

use super::fixture::*;
use super::play::*;
use crate::game::{Game, ItemPlace, Refusal, Role};
use crate::rules::{
    Alignment, Altar, Condition, Creature, CurseState, Faith, Hunger, Item, ItemTraits, Pool,
    Secrets,
};

fn at_altar(side: &str, hero: Creature) -> Game {
    room(hero).with_fixture(MIDDLE, &format!("{side}-altar"))
}

/// One whose god is ready for a prayer.
fn welcome(calling: &str) -> Creature {
    with_faith(hero(calling, 9), |faith| faith.patience = 0)
}

fn faith(game: &Game) -> Faith {
    game.lead().faith.unwrap()
}

fn artifact(game: &Game) -> Option<String> {
    let mut artifacts = game.party().items().filter(|it| it.is(rules(), ItemTraits::ARTIFACT));
    artifacts.next().map(|it| it.noun(rules()))
}

#[test]
fn prayer_gains_1_at_one_s_own_altar_and_loses_1_at_another_s() {
    for (side, change, curse) in [
        ("lawful", 1, CurseState::Blessed),
        ("neutral", -1, CurseState::Cursed),
        ("moloch", -1, CurseState::Cursed),
    ] {
        let game = at_altar(side, welcome("knight")).holding(item("water")).praying();
        assert_eq!((game.record(), game.lead().pack.items()[0].curse), (change, curse));
    }
    assert_eq!(room(welcome("knight")).praying().record(), 0);
}

#[test]
fn a_prayer_that_is_heard_mends_every_trouble() {
    let mut wretch = with_stomach(equipped(welcome("knight"), &["mace"]), 10);
    wretch.health = Pool { now: 20, most: 100 };
    wretch.pack.get_mut(0).unwrap().curse = CurseState::Doomed;
    for ill in [Condition::Sick, Condition::Petrifying, Condition::Blind] {
        wretch.conditions.set_turns(ill, 9);
    }
    let game = room(wretch).praying().waiting(2);
    let mended = game.lead();
    assert_eq!((mended.health.now, mended.hunger()), (100, Some(Hunger::Fed)));
    assert_eq!(
        (mended.conditions.counted().count(), mended.pack.items()[0].curse),
        (0, CurseState::Uncursed)
    );
}

#[test]
fn a_god_hears_the_troubled_200_turns_early_and_is_angered_by_nagging_or_sin() {
    let angers = |patience, record, health| {
        let hero = with_faith(plain(), |it| (it.patience, it.record) = (patience, record));
        faith(&room(Creature { health: Pool { now: health, most: 100 }, ..hero }).praying()).anger
            > 0
    };
    assert!(!angers(0, 0, 100) && !angers(200, 0, 20));
    assert!(angers(1, 0, 100) && angers(201, 0, 20) && angers(0, -1, 20));
    let wait = |seed| faith(&game(seed, 10, welcome("knight")).praying()).patience.into();
    assert_dice("1d250+250", (0..60).map(wait));
}

#[test]
fn a_sacrifice_counts_by_the_victim_the_altar_and_the_giver() {
    let sacrifices = [
        ("knight", "lawful", "jackal", 1),
        ("knight", "lawful", "yeti", 2),
        ("knight", "lawful", "black-unicorn", 5),
        ("knight", "lawful", "white-unicorn", -5),
        ("knight", "moloch", "jackal", -5),
        ("knight", "lawful", "cutpurse", -5),
        ("tourist", "neutral", "cutpurse", -5),
        ("rogue", "chaotic", "cutpurse", 5),
        ("elf", "chaotic", "cutpurse", 2),
    ];
    for (calling, altar, victim, change) in sacrifices {
        let game = at_altar(altar, hero(calling, 1)).offering(corpse(victim));
        assert_eq!((game.record(), game.lead().pack.items().len()), (change, 0), "{victim}");
    }
}

#[test]
fn a_sacrifice_takes_an_altar_and_a_fresh_corpse() {
    let offered = |game: Game, item| game.holding(item).sacrifice(lead(), ItemPlace::Pack(0));
    assert_eq!(offered(room(plain()), corpse("jackal")), Err(Refusal::NoAltar));
    assert_eq!(offered(at_altar("neutral", plain()), item("apple")), Err(Refusal::NoSacrifice));
    let later = at_altar("neutral", plain()).with(|state| state.delve.turn = 151);
    assert_eq!(later.offering(corpse("jackal")).record(), 0);
}

#[test]
fn sacrifices_soothe_anger_and_then_shorten_the_wait() {
    let sinner = with_faith(plain(), |it| (it.anger, it.patience) = (1, 300));
    let soothed = at_altar("neutral", sinner).offering(corpse("wolf"));
    assert_eq!((faith(&soothed).anger, faith(&soothed).patience), (0, 299));
    assert_eq!(faith(&soothed.offering(corpse("wolf"))).patience, 299 - 150 - 1);
}

#[test]
fn a_sacrifice_may_win_another_god_s_altar_but_never_a_high_one() {
    // At level 2, a die of 10 must beat 5.
    let after =
        |seed, altar| at_altar(altar, hero("knight", 2)).seeded(seed).offering(corpse("jackal"));
    assert_chance(50, |seed| {
        let game = after(seed, "chaotic");
        let is_won = game.site().role_underfoot() == Role::Altar(Altar::Of(Alignment::Lawful));
        assert_eq!(game.record(), i32::from(is_won));
        is_won
    });
    let high = Role::HighAltar(Alignment::Chaotic);
    assert!((0..20).all(|seed| after(seed, "chaotic-high").site().role_underfoot() == high));
}

#[test]
fn one_changes_sides_by_offering_one_s_own_unicorn_elsewhere_or_anything_when_out_of_favour() {
    for (record, victim) in [(25, "white-unicorn"), (-1, "wolf")] {
        let knight = with_faith(hero("knight", 9), |faith| faith.record = record);
        let Faith { side, first_side, record, .. } =
            faith(&at_altar("chaotic", knight).offering(corpse(victim)));
        assert_eq!((side, first_side, record), (Alignment::Chaotic, Alignment::Lawful, 0));
    }
}

#[test]
fn a_contented_god_gives_the_calling_s_own_artifact_first_and_only_once() {
    let gifts = [
        ("barbarian", "neutral", "Cleaver"),
        ("elf", "chaotic", "Orcrist"),
        ("samurai", "lawful", "Snickersnee"),
        ("valkyrie", "neutral", "Mjollnir"),
        ("wizard", "neutral", "Magicbane"),
    ];
    for (calling, side, name) in gifts {
        let until_gift = |game: &Game| {
            let mut tries = (0..100).map(|seed| game.clone().seeded(seed).offering(corpse("wolf")));
            tries.find(|game| artifact(game).is_some()).unwrap()
        };
        let first = until_gift(&at_altar(side, welcome(calling)));
        assert_eq!(artifact(&first).unwrap(), name);
        let second = until_gift(&first.with_member(lead(), |it| _ = it.pack.remove(0)));
        assert_ne!(artifact(&second).unwrap(), name);
    }
    let game = at_altar("lawful", welcome("knight"));
    assert_chance(20, |seed| {
        artifact(&game.clone().seeded(seed).offering(corpse("wolf"))).is_some()
    });
}

#[test]
fn holy_water_burns_the_chaotic_and_unholy_water_the_lawful_for_2d6() {
    let burn = |seed, calling, curse| {
        game(seed, 10, hero(calling, 1)).using(with_curse("water", curse)).lead().health.missing()
    };
    assert_dice("2d6", (0..60).map(|seed| burn(seed, "rogue", CurseState::Blessed)));
    assert_dice("2d6", (0..60).map(|seed| burn(seed, "knight", CurseState::Cursed)));
    for (calling, curse) in [
        ("knight", CurseState::Blessed),
        ("rogue", CurseState::Cursed),
        ("tourist", CurseState::Blessed),
    ] {
        assert_eq!(burn(0, calling, curse), 0);
    }
}

#[test]
fn anointing_moves_an_item_a_step_towards_the_water_s_grace() {
    use CurseState::{Blessed, Cursed, Doomed, Uncursed};
    let anointings = [
        (Blessed, Doomed, Uncursed),
        (Blessed, Uncursed, Blessed),
        (Cursed, Blessed, Uncursed),
        (Cursed, Uncursed, Cursed),
        (Uncursed, Cursed, Cursed),
    ];
    for (water, before, after) in anointings {
        let mut game =
            room(plain()).holding(with_curse("water", water)).holding(with_curse("mace", before));
        game.anoint(lead(), 0, lead(), 1).unwrap();
        assert_eq!(game.lead().pack.items(), [with_curse("mace", after)]);
    }
}

#[test]
fn any_altar_shows_what_is_cursed() {
    let secrets = Secrets { curse: true, ..Secrets::default() };
    let mut game = at_altar("moloch", plain())
        .holding(Item { secrets, ..with_curse("mace", CurseState::Cursed) });
    game.consult_altar().unwrap();
    assert_eq!(game.lead().pack.items()[0].name(rules()), "cursed Mace");
}
