//! Pets. Which calling brings which is the rulebook's, and the figures are ours.

use super::bands::abandoned;
use super::fixture::*;
use super::magic::stage::{knowing, scholar};
use super::play::*;
use crate::game::{Game, Keeping, NewGame, Pet, Phase, Refusal, Role, Slope, Temper};
use crate::rules::combat::{Aim, Ally, FighterId, Order, Side};
use crate::rules::magic::Source;
use crate::rules::{Creature, CurseState, Item, Pool, Rng, Secrets, Status, health};
use crate::tests::fixture::keys::play;
use crate::tests::views::showing;

const PET: FighterId = FighterId(6);

fn with_dog(game: Game) -> Game {
    let body = Ally { kind: monster("pet-little-dog"), health: Pool::full(40) };
    let dog = Pet { name: "Rex".into(), ..Pet::new(rules(), &mut Rng::new(0), body, Pet::TRUSTY) };
    game.with(|state| state.party.pets.0.push(dog))
}

fn dog_room() -> Game {
    with_dog(room(champion("tourist")))
}

fn dog(game: &Game) -> &Pet {
    &game.party().pets.0[0]
}

fn changed(game: Game, change: impl FnOnce(&mut Pet)) -> Game {
    game.with(|state| change(&mut state.party.pets.0[0]))
}

fn in_battle(game: Game, change: impl FnOnce(&mut Creature)) -> Game {
    game.meeting("newt", Temper::Awake).attacking().with(|state| {
        let Phase::Battle(fight) = &mut state.phase else { panic!("there is no fight") };
        change(&mut fight.battle[PET].creature);
    })
}

fn felled(game: Game) -> Game {
    in_battle(game, |dog| _ = health::inflict(dog, rules(), Status::Dead))
}

#[test]
fn cavemen_and_samurai_bring_a_dog_wizards_a_cat_and_others_either() {
    let brought = |calling| {
        let kinds = (0..12).map(|seed| {
            let mut party = std::array::from_fn(|_| hero("tourist", 1));
            party[3] = hero(calling, 1);
            dog(&Game::begin(world().clone(), party, NewGame::seeded(seed))).body.kind
        });
        Vec::from_iter(std::collections::BTreeSet::from_iter(kinds))
    };
    let [dog, cat] = ["pet-little-dog", "pet-kitten"].map(monster);
    assert_eq!(
        ["caveman", "samurai", "wizard", "rogue"].map(brought),
        [vec![dog], vec![dog], vec![cat], vec![dog, cat]]
    );
}

#[test]
fn it_is_named_by_keys_and_fights_under_that_name_even_after_a_load() {
    let mut machine = showing(&dog_room().with_band(AHEAD, "newt", Temper::Awake));
    play(&mut machine, "key f n;type Fang;key Enter;expect Fang;key Esc m Up a F5 F9 y");
    let fighter = &machine.session().game.battle().unwrap()[PET];
    assert_eq!((&*fighter.creature.name, fighter.side), ("Fang", Side::Party));
}

#[test]
fn it_grows_by_victories_but_not_over_the_trifling() {
    let after = |most, foe| {
        let game = changed(dog_room(), |it| it.body.health = Pool::full(most));
        let body = dog(&game.meeting(foe, Temper::Asleep).attacking().fighting()).body;
        (body.health.most, body.kind)
    };
    assert_eq!(after(59, "gnome"), (60, monster("pet-dog")));
    assert_eq!(after(59, "newt"), (59, monster("pet-little-dog")));
}

#[test]
fn a_fall_only_stuns_a_fit_pet_if_the_party_holds_the_field() {
    assert_eq!(dog(&felled(dog_room()).fighting()).body.health.now, 1);
    assert!(abandoned(felled(dog_room())).party().pets.0.is_empty());
    let mut game = felled(changed(dog_room(), |it| it.body.health.now = 19)).fighting();
    assert!(game.news().contains("Rex is dead."));
    assert_eq!(game.chart().notes[&MIDDLE], "Here lies Rex");
}

#[test]
fn it_mends_with_time_and_a_healer_gains_by_hurrying_that() {
    let healer = knowing(scholar("healer", 20, 40), &["priest-cure-light-wounds"]);
    let hurt = changed(with_dog(room(healer)), |it| it.body.health.now = 1);
    assert_eq!(dog(&hurt.clone().waiting(100)).body.health.now, 21);
    let mut machine = showing(&hurt);
    play(&mut machine, "key f;expect Badly hurt;key h");
    let game = &machine.session().game;
    assert!(dog(game).body.health.now > 10);
    assert_eq!(game.record(), 1);
}

#[test]
fn it_eats_a_plain_corpse_when_peckish_and_leaves_one_that_has_a_power() {
    let left = |nutrition, key| {
        let game = changed(dog_room(), |it| it.stomach.nutrition = nutrition);
        game.with_lying(AHEAD, corpse(key)).stepping().site().underfoot().len()
    };
    assert_eq!([left(400, "jackal"), left(900, "jackal"), left(400, "newt")], [0, 1, 1]);
}

#[test]
fn a_meal_from_the_hand_makes_it_tamer_and_starving_turns_it_wild() {
    let mut game = dog_room().holding(item("apple"));
    game.feed_pet(0).unwrap();
    assert_eq!(dog(&game).tameness, Pet::TRUSTY + 1);
    let starved = changed(dog_room(), |it| (it.stomach.nutrition, it.tameness) = (-300, 2));
    assert!(starved.waiting(40).party().pets.0.is_empty());
}

#[test]
fn it_shies_at_a_cursed_thing_that_is_dropped_and_at_no_other() {
    for (curse, is_shown) in [(CurseState::Cursed, true), (CurseState::Blessed, false)] {
        let secrets = Secrets { curse: true, ..Secrets::default() };
        let mut game = dog_room().holding(Item { secrets, ..with_curse("helmet", curse) });
        game.drop_item(lead(), game.newest()).unwrap();
        assert_eq!(game.news().contains("Rex shies at the Helmet"), is_shown);
        assert_eq!(game.site().underfoot()[0].secrets.curse, !is_shown);
    }
}

#[test]
fn only_a_leashed_pet_follows_through_a_trap_door_and_a_lost_one_is_found_again() {
    let fallen = dog_room().entering("trap-door");
    assert!(matches!(dog(&fallen).keeping, Keeping::Lost(_)));
    assert_eq!(dog(&fallen.taking(Slope::Up)).keeping, Keeping::AtHeel);

    assert_eq!(dog_room().toggle_leash(0), Err(Refusal::NoLeash));
    let mut game = dog_room().holding(item("leash"));
    game.toggle_leash(0).unwrap();
    let game = game.entering("trap-door");
    assert_eq!((game.map().depth, dog(&game).keeping), (11, Keeping::Leashed));
}

#[test]
fn one_that_is_left_keeps_out_of_fights_and_in_time_goes_wild() {
    let mut game = changed(dog_room(), |it| it.tameness = 2);
    game.toggle_stay(0).unwrap();
    let fight = game.clone().meeting("newt", Temper::Awake).attacking();
    assert_eq!(fight.battle().unwrap().roster.allies().count(), 0);
    let game = game.stepping().waiting(300);
    assert!(game.party().pets.0.is_empty());
    assert_eq!(game.chart().bands[&MIDDLE].troops, [(1, monster("pet-little-dog"))]);
}

#[test]
fn it_robs_a_shop_once_of_something_uncursed_and_no_one_is_blamed() {
    let shop = world().fixture_for(Role::Shop).unwrap();
    let mut game = with_dog(room(hero("knight", 9)))
        .with_chart(|chart| chart.fixtures.extend([(MIDDLE, shop), (AHEAD, shop)]))
        .with_band(MIDDLE.moved(2, 0), "shopkeeper", Temper::Peaceful)
        .with_lying(MIDDLE, with_curse("helmet", CurseState::Cursed))
        .with_lying(AHEAD, item("katana"))
        .with_lying(AHEAD, item("katana"));
    game.pilfer(0).unwrap();
    assert!(game.party().has_item(item("katana").kind));
    assert_eq!((game.record(), game.chart().bill), (0, Default::default()));
    assert_eq!(game.pilfer(0), Err(Refusal::KnownThief("Rex".into())));
}

#[test]
fn a_monster_that_a_scroll_tames_stays() {
    let kept = (0..10).map(|seed| {
        let game = game(seed, 10, champion("tourist")).holding(item("scroll-taming"));
        let mut game = game.meeting("jackal", Temper::Asleep).attacking();
        while game.battle().unwrap().active() != HERO {
            game.command(Order::EndTurn).unwrap();
        }
        let mut game = game.with(|state| {
            let Phase::Battle(fight) = &mut state.phase else { panic!("there is no fight") };
            fight.battle[FighterId(6)].at = fight.battle[HERO].at.moved(0, -1);
        });
        let (scroll, at) = (Source::Item(game.newest()), game.battle().unwrap()[HERO].at);
        game.command(Order::Act(Aim::Invoke(scroll), at)).unwrap();
        Vec::from_iter(game.fighting().party().pets.0.iter().map(|pet| pet.body.kind))
    });
    assert!(Vec::from_iter(kept).contains(&vec![monster("jackal")]));
}
