//! Crowning, enlightenment and the helm of opposite alignment. The odds and waits are ours.

use super::fixture::*;
use super::play::*;
use crate::game::Game;
use crate::rules::{Alignment, Creature, CurseState, Faith, Intrinsics, ItemTraits};
use crate::tests::fixture::keys::play;
use crate::tests::views::showing;

fn pious(calling: &str, level: u8) -> Creature {
    with_faith(hero(calling, level), |faith| (faith.patience, faith.record) = (0, 20))
}

fn faith(game: &Game) -> Faith {
    game.lead().faith.unwrap()
}

fn crowned(hero: &Creature) -> Option<Game> {
    (0..60).map(|seed| game(seed, 10, hero.clone()).praying()).find(|it| faith(it).is_crowned)
}

#[test]
fn each_side_crowns_its_champion_with_its_own_sword() {
    for (calling, sword) in
        [("caveman", "excalibur"), ("tourist", "vorpal-blade"), ("elf", "stormbringer")]
    {
        let game = crowned(&pious(calling, 10)).unwrap();
        assert!(game.party().has_item(item(sword).kind), "{calling}");
        assert!(game.lead().has(rules(), Intrinsics::FIRE_RESISTANCE));
        assert!(faith(&game).patience > 1000);
        play(&mut showing(&game.waiting(3)), "key v t End;expect Crowned");
    }
}

#[test]
fn one_prayer_in_8_crowns_and_one_in_3_at_home() {
    let is_crowned = |game: Game| faith(&game.praying()).is_crowned;
    let room = |seed| game(seed, 10, pious("knight", 10));
    assert_chance(12, |seed| is_crowned(room(seed)));
    assert_chance(33, |seed| is_crowned(room(seed).with_fixture(MIDDLE, "lawful-altar")));
}

#[test]
fn no_one_is_crowned_who_is_young_in_trouble_or_less_than_pious() {
    let unworthy = [
        pious("knight", 9),
        with_stomach(pious("knight", 10), 10),
        with_faith(pious("knight", 10), |faith| faith.record = 19),
    ];
    assert!(unworthy.iter().all(|hero| crowned(hero).is_none()));
}

#[test]
fn a_potion_of_enlightenment_tells_the_standing_and_the_wait() {
    let news = |record, patience| {
        let hero = with_faith(plain(), |it| (it.record, it.patience) = (record, patience));
        room(hero).using(item("potion-enlightenment")).news()
    };
    assert!(news(10, 40).contains("as fervent and could safely pray in 40 turns"));
    assert!(news(0, 0).contains("could safely pray now"));
    assert!(news(-2, 0).contains("as strayed and would be unwise to pray"));
}

#[test]
fn the_helm_turns_its_wearer_for_as_long_as_it_stays_on() {
    let mut game = room(pious("knight", 9)).holding(item("helm-of-opposite-alignment"));
    game.toggle_ready(lead(), 0).unwrap();
    assert_eq!((faith(&game).side, game.record()), (Alignment::Chaotic, 0));
    assert_eq!(game.lead().pack.items()[0].curse, CurseState::Cursed);
    assert!(game.toggle_ready(lead(), 0).is_err());

    let mut game = showing(&game).session().game.clone().using(item("scroll-remove-curse"));
    let helm = game.lead().pack.find(rules(), ItemTraits::CONTRARY).unwrap();
    game.toggle_ready(lead(), helm).unwrap();
    assert_eq!(faith(&game).side, Alignment::Lawful);
}
