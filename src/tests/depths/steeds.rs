//! Steeds. What fumbling and wounded legs do is the rulebook's, and the figures are ours.

use super::fixture::*;
use super::play::*;
use crate::game::{Game, Keeping, Pet, Refusal, Role, Temper};
use crate::rules::combat::Ally;
use crate::rules::magic::Outcome;
use crate::rules::{Creature, Intrinsics, Pool, Rng, health, riding};

fn stabled(rider: Creature, steed: &str) -> Game {
    let body = Ally { kind: monster(steed), health: Pool::full(50) };
    let pet = Pet { is_saddled: true, ..Pet::new(rules(), &mut Rng::new(0), body, Pet::TRUSTY) };
    room(rider).with(|state| state.party.pets.0.push(pet))
}

fn mounted(mut game: Game) -> Game {
    game.toggle_ride(lead(), 0).unwrap();
    game
}

fn rides(game: &Game) -> bool {
    let is_ridden = game.party().pets.0[0].keeping == Keeping::Ridden;
    assert_eq!(riding::steed(game.lead()).is_some(), is_ridden);
    is_ridden
}

#[test]
fn a_knight_brings_a_saddled_pony_and_rides_it_by_keys() {
    let game = after_keys(&new_game(1), "key f Down r Enter;expect swings into the saddle");
    let knight = game.member(member(2));
    assert_eq!(
        knight.profile(rules()).movement,
        rules().monsters[monster("pony")].profile.movement
    );
    assert_eq!(game.party().followers().len(), 1, "a ridden steed does not fight as well");
    assert_eq!(riding::steed(after_keys(&game, "key f Down d").member(member(2))), None);
}

#[test]
fn a_stray_horse_follows_for_food_and_takes_a_saddle() {
    let game = room(hero("knight", 9)).holding(item("apple")).holding(item("saddle"));
    let mut game = after_keys(&game.with_band(AHEAD, "horse", Temper::Peaceful), "key m Up o");
    assert!(matches!(game.toggle_ride(lead(), 0), Err(Refusal::Bareback(_))));
    while !game.party().pets.0[0].is_saddled {
        game = after_keys(&game, "key f t");
    }
    assert!(game.lead().pack.items().is_empty() && rides(&mounted(game)));
    let mut dog = stabled(plain(), "pet-dog");
    assert!(matches!(dog.toggle_ride(lead(), 0), Err(Refusal::NoSteed(_))));
}

#[test]
fn mounting_goes_by_level_and_tameness_and_is_beyond_the_fumbling_and_the_lame() {
    assert_chance(60, |seed| rides(&mounted(stabled(hero("tourist", 2), "horse").seeded(seed))));
    let fumbler = stabled(equipped(hero("knight", 9), &["boots-of-fumbling"]), "horse");
    let slipped = mounted(fumbler);
    assert!(!rides(&slipped) && slipped.lead().health.missing() > 0);
    let mut lame =
        stabled(hero("knight", 9), "horse").with_member(lead(), |it| _ = health::lame(it, 9));
    assert!(matches!(lame.toggle_ride(lead(), 0), Err(Refusal::NoRider(_))));
}

#[test]
fn a_rider_who_fumbles_falls_off_and_is_lame_for_5_to_9_turns() {
    let rider = mounted(stabled(hero("knight", 9), "horse"));
    let mut game =
        rider.with_member(lead(), |it| *it = equipped(it.clone(), &["gauntlets-of-fumbling"]));
    while rides(&game) {
        game = game.waiting(1);
    }
    let is_lame = |game: &Game| game.lead().has(rules(), Intrinsics::WOUNDED_LEGS);
    assert!(is_lame(&game.clone().waiting(4)) && !is_lame(&game.waiting(9)));
}

#[test]
fn a_flying_mount_carries_its_rider_over_lava() {
    for (steed, is_burnt) in [("ki-rin", false), ("silver-dragon", false), ("horse", true)] {
        let game = mounted(stabled(hardy(hero("knight", 9)), steed)).alone().entering("lava");
        assert_eq!(game.site().role_underfoot(), Role::Lava);
        assert_eq!(game.lead().health.missing() > 0, is_burnt, "{steed}");
    }
}

#[test]
fn a_lance_jousts_only_from_the_saddle() {
    let lancer = equipped(hero("knight", 20), &["lance"]);
    let jousts = |lancer: &Creature| {
        (0..40).any(|seed| {
            let mut arena = duel(seed, lancer.clone(), "ogre");
            arena.strike(HERO, FOE);
            arena.suffered(FOE, Outcome::Jousted)
        })
    };
    assert!(!jousts(&lancer) && jousts(mounted(stabled(lancer, "horse")).lead()));
}

#[test]
fn a_rider_who_is_down_when_a_fight_ends_has_come_off() {
    let mut rider = mounted(stabled(hero("knight", 5), "pony")).lead().clone();
    let left = rider.health.now;
    health::wound(&mut rider, rules(), left);
    assert!(
        riding::unseat_if_down(&mut rider, rules(), &mut Rng::new(0)).contains(&Outcome::Unhorsed)
    );
}
