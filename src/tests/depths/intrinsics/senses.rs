//! Intrinsics of seeing, knowing and going unseen.

use crate::game::{
    Border, Edge, Game, ItemPlace, Parley, Phase, Reaction, Refusal, Sighting, Temper,
};
use crate::rules::combat::{Blow, sight};
use crate::rules::magic::Outcome;
use crate::rules::{
    self, Attribute, Condition, Creature, CurseState, Direction, IntrinsicSource, Intrinsics,
    Origin, Skill, Square, Taint, senses,
};
use crate::tests::depths::fixture::*;
use crate::tests::depths::play::*;

const IN_ROOM: Square = Square::new(10, 7);
const IN_ROCK: Square = Square::new(10, 3);
const FAR_OFF: Square = Square::new(0, 0);

fn sighting(game: Game, square: Square, key: &str) -> Option<Sighting> {
    game.with_band(square, key, Temper::Asleep).senses().sightings().get(&square).copied()
}

fn dark(hero: Creature) -> Game {
    room(hero).with_chart(|chart| chart.lit = Default::default())
}

fn turns_of(creature: &Creature, intrinsic: Intrinsics) -> i32 {
    let gift = creature.acquired.sources().iter().find(|gift| gift.intrinsics == intrinsic);
    gift.and_then(|gift| gift.turns).map_or(0, i32::from)
}

#[test]
fn astral_vision_sees_three_squares_through_darkness_walls_and_blindness() {
    let walled = |hero| {
        dark(hero).with_chart(|chart| _ = chart.edges.remove(&Border::of(MIDDLE, Direction::North)))
    };
    let seer = || walled(wearing("eyes-of-the-overworld")).using(item("potion-blindness"));
    assert_eq!(sighting(seer(), IN_ROOM, "newt"), Some(Sighting::Seen));
    assert_eq!(sighting(seer(), IN_ROOM.moved(0, -1), "newt"), None);
    assert_eq!(sighting(walled(plain()), IN_ROOM, "newt"), None);
    assert!(seer().lead().is(Condition::Blind) && !senses::is_blind(seer().lead(), rules()));
}

#[test]
fn sunsword_keeps_light_from_blinding_and_lenses_keep_off_beaks_but_not_grit() {
    let blinded = Outcome::Began(Condition::Blind);
    Assault::Talent("yellow-light", "Flash").assert_foiled(blinded, &wearing("sunsword"));
    Assault::Blows("raven").assert_foiled(blinded, &wearing("lenses"));
    Assault::Talent("viper", "Spittle").assert_foiled(blinded, &wearing("visored-helmet"));
    assert!(Assault::Blows("raven").until(&wearing("sunsword"), blinded).is_some());
    assert!(Assault::Blows("sand-devil").until(&wearing("lenses"), blinded).is_some());
}

#[test]
fn clairvoyance_maps_the_floor_on_half_of_every_fifteenth_turn() {
    let has_vision = |seed, hero: &Creature, turn: u32| {
        let game = game(seed, 10, hero.clone()).with(|state| state.delve.turn = turn - 1);
        game.waiting(1).chart().knows(MIDDLE.moved(ROOM_REACH, ROOM_REACH))
    };
    let wizard = equipped(hero("wizard", 1), &["cornuthaum"]);
    assert_chance(50, |seed| has_vision(seed, &wizard, 15));
    assert!((0..20).all(|seed| !has_vision(seed, &wizard, 16) && !has_vision(seed, &plain(), 15)));
}

#[test]
fn the_amulet_gives_clairvoyance_which_exercises_wisdom_and_a_stranger_s_cornuthaum_blocks() {
    let bearer = wearing("amulet-of-ages");
    let wisdom = |it: &Creature| aged(it.clone(), 0, 500).attributes[Attribute::Wisdom];
    assert_eq!((wisdom(&bearer), wisdom(&plain())), (12, 11));
    assert!(!equipped(bearer, &["cornuthaum"]).has(rules(), Intrinsics::CLAIRVOYANCE));
}

#[test]
fn a_priest_gives_500_to_999_turns_of_clairvoyance_for_a_tithe_that_is_over_a_third_of_the_purse() {
    let turns = |seed, gold, purse| {
        let game = game(seed, 10, hero("knight", 2)).with(|state| state.party.purse.gold = purse);
        let mut game = game.meeting("neutral-priest", Temper::Peaceful);
        assert_eq!(game.parley(), Some(Parley::Alms));
        game.give_alms(lead(), gold).unwrap();
        turns_of(game.lead(), Intrinsics::CLAIRVOYANCE)
    };
    assert_dice("1d500+499", (0..100).map(|seed| turns(seed, 400, 1199)));
    assert!(turns(0, 799, 800) > 0);
    assert_eq!([turns(0, 399, 400), turns(0, 800, 800), turns(0, 400, 1200)], [0; 3]);
}

#[test]
fn displacement_sends_three_attacks_in_four_astray_but_fools_no_priest() {
    let cloaked = wearing("cloak-of-displacement");
    let strays = |seed, foe, hero| Assault::Blows(foe).on(seed, hero).blows() == [Blow::Astray];
    assert_chance(75, |seed| strays(seed, "newt", &cloaked));
    let plain = plain();
    for (foe, hero) in [("newt", &plain), ("lawful-priest", &cloaked), ("shopkeeper", &cloaked)] {
        assert!((0..20).all(|seed| !strays(seed, foe, hero)), "{foe}");
    }
}

#[test]
fn a_foe_that_has_found_the_displaced_is_not_fooled_again_while_they_stand_still() {
    let tries =
        (0..).map(|seed| Assault::Blows("newt").on(seed, &wearing("cloak-of-displacement")));
    let mut arena = tries.into_iter().find(|arena| arena.blows() != [Blow::Astray]).unwrap();
    assert!((0..12).all(|_| arena.strike(FOE, HERO) != [Blow::Astray]));
}

#[test]
fn food_appraisal_stops_one_bad_meal_and_is_then_spent() {
    let meals = [
        ("kobold", Taint::Poisonous),
        ("acid-blob", Taint::Acidic),
        ("cockatrice", Taint::Petrifying),
    ];
    let after = |curse| room(plain()).using(with_curse("scroll-food-detection", curse));
    for (meat, taint) in meals {
        let mut wary = after(CurseState::Blessed).eating(corpse("newt")).holding(corpse(meat));
        let warning = Refusal::Rules(rules::Refusal::Appraised(taint));
        assert_eq!(wary.eat_item(lead(), ItemPlace::Pack(0)), Err(warning));
        assert_eq!(wary.eat_item(lead(), ItemPlace::Pack(0)), Ok(()));
        assert!(after(CurseState::Uncursed).eating(corpse(meat)).lead().pack.items().is_empty());
    }
}

#[test]
fn infravision_shows_the_warm_blooded_in_the_dark() {
    assert_eq!(sighting(dark(hero("elf", 1)), IN_ROOM, "jackal"), Some(Sighting::Seen));
    assert_eq!(sighting(dark(shaped("goblin")), IN_ROOM, "jackal"), Some(Sighting::Seen));
    assert_eq!(sighting(dark(hero("elf", 1)), IN_ROOM, "newt"), None);
    assert_eq!(sighting(dark(plain()), IN_ROOM, "jackal"), None);
}

#[test]
fn monster_detection_shows_every_band_for_21_to_60_turns_and_adds_only_one_beyond_300() {
    let potion = with_curse("potion-monster-detection", CurseState::Blessed);
    let turns = |game: &Game| turns_of(game.lead(), Intrinsics::MONSTER_DETECTION);
    // Drinking it takes the first turn.
    assert_dice("1d40+20", (0..100).map(|seed| 1 + turns(&game(seed, 10, plain()).using(potion))));
    let drunk = room(plain()).using(potion);
    assert_eq!(sighting(drunk.clone(), FAR_OFF, "lichen"), Some(Sighting::Sensed));
    assert_eq!(sighting(drunk.clone().waiting(60), FAR_OFF, "lichen"), None);
    let glutted = drunk.with_member(lead(), |it| {
        it.acquired = vec![IntrinsicSource { turns: Some(300), ..it.acquired.sources()[0] }].into();
    });
    assert_eq!(turns(&glutted.using(potion)), 300 + 1 - 1);
}

#[test]
fn telepathy_from_a_floating_eye_shows_the_blind_every_mind_on_the_floor() {
    let fed = || room(plain()).eating(corpse("floating-eye"));
    let blinded = |game: Game| game.using(item("potion-blindness"));
    assert_eq!(sighting(blinded(fed()), FAR_OFF, "jackal"), Some(Sighting::Sensed));
    assert_eq!(sighting(blinded(fed()), FAR_OFF, "lichen"), None);
    assert_eq!(sighting(fed(), IN_ROCK, "jackal"), None);
    assert_eq!(sighting(blinded(room(plain())), FAR_OFF, "jackal"), None);
}

#[test]
fn telepathy_from_an_item_also_shows_near_minds_to_one_who_can_see() {
    assert_eq!(sighting(room(wearing("amulet-esp")), IN_ROCK, "jackal"), Some(Sighting::Sensed));
    assert_eq!(sighting(room(wearing("amulet-esp")), FAR_OFF, "jackal"), None);
}

#[test]
fn murder_costs_acquired_telepathy_unless_the_killer_is_chaotic() {
    for (calling, keeps_it) in [("valkyrie", false), ("rogue", true)] {
        let game = room(champion(calling)).alone().eating(corpse("floating-eye"));
        let game = game.meeting("quest-acolyte", Temper::Peaceful).attacking().fighting();
        assert_eq!(game.lead().has(rules(), Intrinsics::TELEPATHY), keeps_it);
    }
}

#[test]
fn an_elf_sees_the_invisible() {
    assert_eq!(sighting(room(hero("elf", 1)), IN_ROOM, "shadow-stalker"), Some(Sighting::Seen));
    assert_eq!(sighting(room(plain()), IN_ROOM, "shadow-stalker"), None);
    let is_known = |hero| sight::is_known(&duel(0, hero, "shadow-stalker").battle, rules(), FOE);
    assert!(is_known(hero("elf", 1)) && !is_known(plain()));
}

#[test]
fn warning_tells_of_unseen_danger_and_prevents_an_ambush() {
    let wary = || room(hero("caveman", 15));
    assert_eq!(sighting(wary(), IN_ROOM, "shadow-stalker"), Some(Sighting::Warned));
    let stalked = |game: Game| {
        game.with_band(AHEAD.moved(0, -1), "shadow-stalker", Temper::Awake).restless().stepping()
    };
    assert!(matches!(stalked(wary()).phase(), Phase::Encounter(_)));
    assert!(stalked(room(hero("caveman", 14))).battle().is_some());
}

#[test]
fn searching_finds_secret_doors_in_passing_and_helps_to_spot_traps() {
    let door = Border::of(AHEAD, Direction::East);
    let finds = |seed, hero: &Creature| {
        let game = game(seed, 10, hero.clone());
        let game = game.with_chart(|chart| _ = chart.edges.insert(door, Edge::Secret));
        game.stepping().site().edge(door) == Edge::Discovered
    };
    // The figures are ours.
    let searcher = hero("tourist", 10);
    assert_chance(60, |seed| finds(seed, &searcher));
    assert!((0..20).all(|seed| !finds(seed, &plain())));
    assert_eq!([searcher, plain()].map(|it| it.skill(rules(), Skill::SpotTrap)), [30, 0]);
}

#[test]
fn stealth_lets_sleepers_lie_and_aggravation_wakes_them_at_once() {
    // The figures are ours.
    let (rogue, loud) = (hero("rogue", 1), wearing("ring-aggravate-monster"));
    for (hero, percent) in [(plain(), 21), (rogue, 1), (loud, 100)] {
        let game = room(hero).all_alike().with_band(IN_ROOM, "newt", Temper::Asleep).restless();
        assert_chance(percent, |seed| {
            game.clone().seeded(seed).stepping().chart().bands[&IN_ROOM].temper == Temper::Awake
        });
    }
}

#[test]
fn stealth_helps_to_edge_past_sleepers() {
    for (hero, percent) in [(plain(), 55), (hero("rogue", 1), 85)] {
        let game = room(hero).all_alike().meeting("newt", Temper::Asleep);
        assert_chance(percent, |seed| {
            let mut game = game.clone().seeded(seed);
            game.react(Reaction::Wait).unwrap();
            game.state().place.at == AHEAD
        });
    }
}

#[test]
fn a_pleased_god_gives_the_devout_telepathy_speed_or_stealth() {
    let favours = |record| -> Intrinsics {
        let hero = with_faith(plain(), |faith| (faith.record, faith.patience) = (record, 0));
        let gifts = (0..40).flat_map(|seed| {
            game(seed, 10, hero.clone()).praying().lead().acquired.sources().to_vec()
        });
        let lasting = gifts.filter(|gift| gift.turns.is_none() && gift.origin == Origin::Prayer);
        lasting.map(|gift| gift.intrinsics).collect()
    };
    assert_eq!(favours(14), Intrinsics::TELEPATHY | Intrinsics::SPEED | Intrinsics::STEALTH);
    assert_eq!(favours(13), Intrinsics::empty());
}
