//! What there is only so much of: piety, favours, holy water and the shops' stock.

use super::fixture::*;
use super::play::*;
use crate::game::{Game, Phase, Refusal, Request, Spoils, Temper, Trade, Ware, prices};
use crate::rules::{Attitude, Attribute, Conduct, Creature, CurseState, Item, conduct};

/// In the magic store, with gold to spare.
pub fn shopping(game: Game) -> Game {
    let town = world().campaign.start.map;
    let store =
        world().maps[town].shops.iter().position(|it| it.trade == Trade::MagicStore).unwrap();
    game.with(|state| (state.phase, state.party.purse.gold) = (Phase::Shop(town, store), 90_000))
}

fn row(game: &Game, key: &str) -> usize {
    game.counter().unwrap().wares().iter().position(|it| it.item.kind == item(key).kind).unwrap()
}

fn on_own_altar(hero: Creature) -> Game {
    room(with_faith(hero, |faith| faith.patience = 0)).with_fixture(MIDDLE, "neutral-altar")
}

fn ready_to_pray(game: Game) -> Game {
    game.waiting(3).with_member(lead(), |it| it.faith.as_mut().unwrap().patience = 0)
}

#[test]
fn killing_takes_a_record_to_8_and_no_further_and_the_weak_count_for_nothing() {
    let after = |key, times| {
        let (mut killer, victim) = (plain(), &rules().monsters[monster(key)]);
        (0..times).for_each(|_| {
            _ = conduct::judge(&mut killer, rules(), Conduct::Killing(victim, Attitude::Hostile))
        });
        killer.faith.unwrap().record
    };
    assert_eq!(
        [after("ogre", 3), after("ogre", 30), after("newt", 30), after("medusa", 1)],
        [3, 8, 0, 2]
    );
}

#[test]
fn a_sacrifice_counts_by_how_hard_it_was_to_come_by() {
    let records =
        ["newt", "wolf", "ogre"].map(|key| on_own_altar(plain()).offering(corpse(key)).record());
    assert_eq!(records, [0, 1, 2]);
}

#[test]
fn sins_cost_luck() {
    let luck =
        |record| with_faith(plain(), |it| it.record = record).attribute(rules(), Attribute::Luck);
    assert_eq!([5, 0, -1, -6, -200].map(luck), [11, 11, 10, 8, 1]);
}

#[test]
fn a_god_blesses_three_flasks_and_then_wants_a_sacrifice() {
    let holy = |game: &Game| {
        game.party()
            .items()
            .filter(|it| it.curse == CurseState::Blessed)
            .map(|it| it.count)
            .sum::<u8>()
    };
    let game = on_own_altar(plain()).holding(Item { count: 9, ..item("water") }).praying();
    assert_eq!((holy(&game), game.record()), (3, 1));
    let game = ready_to_pray(game).praying();
    assert_eq!((holy(&game), game.record(), game.lead().faith.unwrap().anger), (3, 1, 0));
    let game = ready_to_pray(ready_to_pray(game).offering(corpse("wolf"))).praying();
    assert_eq!((holy(&game), game.record()), (6, 3));
}

#[test]
fn holy_water_is_dear_and_blesses_one_of_a_stack() {
    let water = with_curse("water", CurseState::Blessed);
    assert!(prices::asking(rules(), &plain(), water) >= 300);
    let mut game = room(plain()).holding(water).holding(Item { count: 4, ..item("potion-wisdom") });
    game.anoint(lead(), 0, lead(), 1).unwrap();
    let stacks: Vec<_> = game.lead().pack.items().iter().map(|it| (it.count, it.curse)).collect();
    assert_eq!(stacks, [(3, CurseState::Uncursed), (1, CurseState::Blessed)]);
}

#[test]
fn a_shop_sells_out_and_only_going_deeper_stocks_it_again() {
    let mut game = shopping(new_game(0));
    let (buy, before) =
        (Request::Buy(lead(), row(&game, "potion-healing")), game.counter().unwrap().wares());
    let bought = (0..99).take_while(|_| game.request(buy).is_ok()).count();
    assert!((4..=7).contains(&bought));
    assert_eq!(game.request(buy), Err(Refusal::SoldOut(4)));

    let mut game = after_keys(&game.with(|state| state.phase = Phase::Roaming), "").waiting(500);
    for (depth, is_stocked) in [(3, false), (4, true)] {
        game.go_to_depth(depth, None);
        assert_eq!(shopping(game.clone()).request(buy).is_ok(), is_stocked);
    }
    let kinds = |wares: Vec<Ware>| Vec::from_iter(wares.into_iter().map(|it| it.item.kind));
    let (before, after) = (kinds(before), kinds(shopping(game).counter().unwrap().wares()));
    let usual = before.len() - 3;
    assert!(before[..usual] == after[..usual] && before != after);
}

#[test]
fn monsters_far_beneath_the_party_leave_no_gold() {
    let is_paid = |level| {
        let fighter = equipped(hardy(hero("valkyrie", level)), &["long-sword+9"]);
        let game = room(fighter).meeting("gnome", Temper::Awake).attacking().fighting();
        game.party().purse.gold > PURSE || *game.phase() != Phase::Spoils(Spoils { chest: None })
    };
    assert_eq!([4, 5].map(is_paid), [true, false]);
}

#[test]
fn a_searching_step_takes_two_turns() {
    let turns = |is_searching| {
        room(plain()).with(|it| it.march.searching = is_searching).stepping().state().delve.turn
    };
    assert_eq!([false, true].map(turns), [1, 2]);
}
