//! Unknown items, blessings, curses and enchantment. The figures are ours.

use std::collections::BTreeSet;

use super::fixture::*;
use super::play::*;
use crate::game::{Game, Halt, Refusal, Slope, Target};
use crate::rules::magic::Source;
use crate::rules::{self, CurseState, Item, ItemTraits, Rng, Secrets, Sort, treasure};

/// As it would lie in the dungeon of the bare room.
fn unknown(item: Item) -> Item {
    let appearance = room(plain()).state().delve.appearances.get(&item.kind).copied();
    Item {
        secrets: Secrets { appearance, curse: true, plus: item.gear(rules()).is_some() },
        ..item
    }
}

fn first(game: &Game) -> Item {
    game.lead().pack.items()[0]
}

/// Reads a scroll over the leader's first item.
fn read_over(game: Game, scroll: Item) -> Game {
    let mut game = game.holding(scroll);
    let source = Source::Item(game.newest());
    game.invoke(lead(), source, Target::Item(lead(), 0), Halt::Standing).unwrap();
    game
}

#[test]
fn every_magic_potion_scroll_ring_amulet_and_wand_has_a_guise_of_its_own_by_the_seed() {
    let appearances = |seed| new_game(seed).state().delve.appearances.clone();
    let dealt = room(plain()).state().delve.appearances.clone();
    let (mut seen, kit) = (BTreeSet::new(), ["potion-extra-healing", "scroll-magic-mapping"]);
    for (id, kind) in rules().items.iter() {
        let is_masked = kind.traits & (ItemTraits::MAGIC | ItemTraits::ARTIFACT)
            == ItemTraits::MAGIC
            && kind.sort.is_some_and(|sort| (Sort::Ring..=Sort::Staff).contains(&sort));
        if is_masked && !kit.contains(&rules().items.names.key(id)) {
            assert!(
                dealt.get(&id).is_some_and(|appearance| seen.insert(appearance)),
                "{}",
                kind.name
            );
        }
    }
    assert!(appearances(1) == appearances(1) && appearances(1) != appearances(2));
}

#[test]
fn using_one_names_all_of_its_kind_wherever_they_are() {
    let potion = unknown(item("potion-speed"));
    assert_ne!(potion.noun(rules()), "Potion of Speed");
    let game = room(plain()).with_lying(MIDDLE, potion).with_member(member(2), |it| {
        it.pack.add(rules(), potion).unwrap();
    });
    let game = game.using(potion);
    for other in [game.site().underfoot()[0], game.member(member(2)).pack.items()[0]] {
        assert_eq!(other.name(rules()), "Potion of Speed?");
    }
}

#[test]
fn a_scroll_of_identify_tells_kind_curse_and_plus() {
    let game = room(plain()).holding(unknown(with_curse("ring-strength+2", CurseState::Cursed)));
    assert!(!first(&game).name(rules()).contains(['2', '+']));
    let known = first(&read_over(game, item("scroll-identify")));
    assert_eq!(known.name(rules()), "cursed Ring of Strength +2");
}

#[test]
fn a_cursed_item_shows_itself_when_readied_and_stays_on_until_the_curse_is_lifted() {
    let comes_off = |curse, scroll| {
        let mut game = room(plain()).holding(unknown(with_curse("mace", curse)));
        game.toggle_ready(lead(), 0).unwrap();
        assert!(game.news().contains("is cursed!"));
        let stuck = Refusal::Rules(rules::Refusal::Stuck("Mace".into()));
        assert_eq!(game.toggle_ready(lead(), 0), Err(stuck));
        assert!(game.drop_item(lead(), 0).is_err() && game.trade(lead(), 0, member(1)).is_err());
        game.using(with_curse("scroll-remove-curse", scroll)).toggle_ready(lead(), 0).is_ok()
    };
    assert!(
        comes_off(CurseState::Cursed, CurseState::Uncursed)
            && comes_off(CurseState::Doomed, CurseState::Blessed)
    );
    assert!(!comes_off(CurseState::Doomed, CurseState::Uncursed));
}

#[test]
fn a_tenth_of_finds_are_cursed_but_most_baneful_ones_and_no_artifacts() {
    for (key, percent) in [("mace", 10), ("ring-hunger", 85), ("excalibur", 0)] {
        assert_chance(percent, |seed| {
            let found = treasure::roll(rules(), &mut Rng::new(seed), item(key).kind, 20);
            assert!(found.secrets.curse && found.plus * (found.curse.sign() as i8) >= 0);
            found.curse.is_cursed()
        });
    }
}

#[test]
fn a_blessing_makes_a_potion_stronger_and_a_curse_weaker() {
    let healed = |curse| {
        let mut hurt = hardy(plain());
        hurt.health.now = 1;
        room(hurt).using(with_curse("potion-full-healing", curse)).lead().health.now / 150
    };
    assert_eq!(
        [CurseState::Cursed, CurseState::Uncursed, CurseState::Blessed].map(healed),
        [1, 2, 3]
    );
}

#[test]
fn enchanting_fails_the_more_often_the_higher_the_plus() {
    for (key, percent) in [("mace", 100), ("mace+5", 40), ("mace+9", 0)] {
        let game = room(wearing(key));
        assert_chance(percent, |seed| {
            first(&read_over(game.clone().seeded(seed), item("scroll-enchant-weapon"))).plus
                > item(key).plus
        });
    }
}

#[test]
fn a_wand_runs_out_but_stays_and_can_be_recharged() {
    let mut game = room(plain()).using(Item { count: 1, ..item("wand-digging") });
    let spent = game.invoke(lead(), Source::Item(0), lead(), Halt::Standing);
    assert_eq!(spent, Err(Refusal::Rules(rules::Refusal::Spent)));
    let charges = |seed| {
        let game = read_over(game.clone().seeded(seed), item("scroll-recharging"));
        game.lead().pack.items().first().map(|wand| wand.count)
    };
    assert!((0..60).filter_map(charges).all(|count| count > 2));
    assert!((0..60).any(|seed| charges(seed).is_none()), "it never bursts");
}

#[test]
fn a_potion_that_works_on_the_floor_does_not_call_its_drinker_unaffected() {
    let news = room(plain()).using(item("potion-monster-detection")).news();
    assert!(news.contains("Sought") && !news.contains("unaffected"), "{news}");
}

#[test]
fn healing_that_would_go_over_the_maximum_raises_it() {
    let scratched = room(plain()).with_member(lead(), |it| it.health.now -= 1);
    assert_eq!(scratched.using(item("potion-healing")).lead().health.most, HERO_HEALTH + 1);
}

#[test]
fn gold_at_the_foot_of_the_stairs_is_picked_up() {
    let game = room(plain()).with_fixture(MIDDLE, "stairs-down");
    let game = game.with_chart(|chart| chart.heaps.entry(MIDDLE).or_default().gold = 7);
    let mut game = game.taking(Slope::Down).with_chart(|chart| chart.bands.clear());
    let before = game.party().purse.gold;
    game.take_exit().unwrap();
    assert_eq!(game.party().purse.gold, before + 7);
}
