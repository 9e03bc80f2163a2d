//! Intrinsics of getting about, and of failing to.

use crate::game::{Attempt, Border, Edge, Game, Halt, Phase, Slope};
use crate::rules::combat::{Aim, AimedAction, Field, Ground, Order, STEP_COST};
use crate::rules::magic::{Outcome, Source};
use crate::rules::{
    Attribute, Condition, Creature, CurseState, Direction, Intrinsics, Refusal, Skill, Square, load,
};
use crate::tests::depths::fixture::*;
use crate::tests::depths::play::*;

fn harm_of(fixture: &str, hero: Creature) -> i32 {
    room(hero).entering(fixture).lead().health.missing()
}

/// The steps that it takes to enter ground on the battlefield, if the hero can.
fn steps_into(ground: Ground, hero: Creature) -> Option<i32> {
    let south = Field::CENTRE.step(Direction::South);
    let mut arena = duel(0, hero, "newt").with_ground(ground, |at| at == south);
    let before = arena.battle[HERO].points;
    arena.obey(Order::Step(Direction::South)).ok()?;
    Some((before - arena.battle[HERO].points) / STEP_COST)
}

fn turns_of(creature: &Creature) -> i32 {
    creature.acquired.sources().first().and_then(|gift| gift.turns).map_or(0, i32::from)
}

fn movement(game: Game) -> i32 {
    game.lead().profile(rules()).movement
}

fn before_lock(game: Game) -> Game {
    let door = Border::of(MIDDLE, Direction::North);
    game.with_chart(|chart| _ = chart.edges.insert(door, Edge::Locked)).stepping()
}

#[test]
fn water_hurts_and_halts_those_with_no_gift_for_it() {
    assert!(matches!(room(plain()).with_fixture(AHEAD, "water").stepping().phase(), Phase::Brink));
    assert!(harm_of("water", plain()) > 0);
    assert_eq!(steps_into(Ground::Water, plain()), None);
}

#[test]
fn the_amphibious_enter_water_safely_and_cannot_be_drowned() {
    assert_eq!(harm_of("water", shaped("newt")), 0);
    let (eel, drowning) = (Assault::Blows("giant-eel"), Outcome::Began(Condition::Stunned));
    eel.assert_foiled(drowning, &shaped("newt"));
    assert_eq!(Assault::Talent("fog-cloud", "Smother").percent_felt_by(&shaped("crocodile")), 0);
    // Swimming alone is no defence.
    assert!(eel.until(&shaped("nymph"), drowning).is_some());
}

#[test]
fn swimmers_cross_water_unhindered_where_the_unbreathing_wade() {
    assert_eq!(harm_of("water", shaped("nymph")), 0);
    assert_eq!(steps_into(Ground::Water, shaped("nymph")), Some(1));
    assert_eq!(harm_of("water", wearing("amulet-magical-breathing")), 0);
    assert_eq!(steps_into(Ground::Water, wearing("amulet-magical-breathing")), Some(2));
}

#[test]
fn water_walking_crosses_water_and_does_not_sink_in_lava_though_it_burns() {
    let walker = || wearing("boots-of-water-walking");
    assert_eq!((harm_of("water", walker()), steps_into(Ground::Water, walker())), (0, Some(1)));
    assert!((1..harm_of("lava", plain())).contains(&harm_of("lava", walker())));
}

#[test]
fn flying_passes_over_pools_pits_and_trap_doors_and_out_of_a_xan_s_reach() {
    let bat = shaped("bat");
    for fixture in ["water", "lava", "pit", "bear-trap"] {
        let is_ever_hurt = |hero: &Creature| {
            let mut tries = (0..8).map(|seed| game(seed, 10, hero.clone()).entering(fixture));
            tries.any(|game| game.lead().health.missing() > 0)
        };
        assert!(is_ever_hurt(&plain()) && !is_ever_hurt(&bat), "{fixture}");
    }
    assert_eq!(
        [plain(), bat.clone()].map(|it| room(it).entering("trap-door").map().depth),
        [11, 10]
    );
    assert_eq!([plain(), bat.clone()].map(|it| steps_into(Ground::Lava, it)), [None, Some(1)]);
    Assault::Blows("xan").assert_foiled(Outcome::Gained(Intrinsics::WOUNDED_LEGS), &bat);
}

#[test]
fn phasing_passes_through_walls() {
    assert_eq!([plain(), shaped("xorn")].map(|it| steps_into(Ground::Wall, it)), [None, Some(1)]);
    let wall = Border::of(MIDDLE, Direction::North);
    let after = |hero| room(hero).with_chart(|it| _ = it.edges.remove(&wall)).stepping();
    assert_eq!([plain(), shaped("xorn")].map(|it| after(it).state().place.at), [MIDDLE, AHEAD]);
}

#[test]
fn a_knight_jumps_as_in_chess_and_boots_as_the_rulebook_draws_it() {
    let landings = |hero| {
        let arena = duel(0, hero, "newt").with_north(FOE, 8);
        let can_reach =
            |&at: &Square| AimedAction::new(&arena.battle, rules(), Aim::Jump).check_at(at).is_ok();
        let row = |dy| (-4..=4).map(|dx| Field::CENTRE.moved(dx, dy)).filter(can_reach).count();
        (-3..=3).map(row).collect::<Vec<_>>()
    };
    assert_eq!(landings(hero("knight", 1)), [0, 2, 2, 0, 2, 2, 0]);
    assert_eq!(landings(wearing("boots-of-jumping")), [1, 5, 5, 6, 5, 5, 1]);
    assert_eq!(landings(plain()), [0; 7]);

    let (mut arena, goal) = (duel(0, hero("knight", 1), "newt"), Field::CENTRE.moved(1, -2));
    arena.obey(Order::Act(Aim::Jump, goal)).unwrap();
    assert_eq!(arena.battle[HERO].at, goal);
}

#[test]
fn the_fast_move_a_third_further_and_the_very_fast_two_thirds() {
    let usual = movement(room(plain()));
    assert_eq!(movement(room(plain()).using(item("wand-speed-monster"))), usual * 4 / 3);
    assert_eq!(movement(room(hero("samurai", 1))), usual * 4 / 3);
    assert_eq!(movement(room(wearing("boots-of-speed"))), usual * 5 / 3);
    assert_eq!(movement(room(hero("samurai", 1)).using(item("potion-speed"))), usual * 5 / 3);
}

#[test]
fn a_potion_of_speed_lasts_by_its_blessing() {
    let spans = [
        (CurseState::Blessed, "1d10+159"),
        (CurseState::Uncursed, "1d10+99"),
        (CurseState::Cursed, "1d10+39"),
    ];
    for (curse, dice) in spans {
        let drunk = |seed| game(seed, 10, plain()).using(with_curse("potion-speed", curse));
        // Drinking it takes the first turn.
        assert_dice(dice, (0..60).map(|seed| 1 + turns_of(drunk(seed).lead())));
    }
}

#[test]
fn speed_from_a_quantum_mechanic_is_lost_to_another_or_to_a_skeleton() {
    let quick = room(plain()).eating(corpse("quantum-mechanic"));
    assert!(quick.lead().has(rules(), Intrinsics::SPEED));
    let lost = Outcome::Lost(Intrinsics::SPEED);
    assert!(Assault::Blows("skeleton").until(quick.lead(), lost).is_some());
    assert!(!quick.eating(corpse("quantum-mechanic")).lead().has(rules(), Intrinsics::SPEED));
}

#[test]
fn a_fumbler_trips_on_one_step_in_ten_and_falls_down_stairs() {
    let clumsy = wearing("boots-of-fumbling");
    let trips =
        |seed, hero: &Creature| game(seed, 10, hero.clone()).stepping().news().contains("trips");
    assert_chance(10, |seed| trips(seed, &clumsy));
    assert!((0..60).all(|seed| !trips(seed, &plain())));
    let falls = |hero| {
        let game = room(hero).with_fixture(MIDDLE, "stairs-down");
        game.taking(Slope::Down).news().contains("trips")
    };
    assert!(falls(clumsy) && !falls(plain()));
    assert!(!falls(equipped(shaped("bat"), &["boots-of-fumbling"])));
}

#[test]
fn a_fumbler_disarms_half_as_well_picks_no_lock_dodges_no_trap_and_loses_dexterity() {
    let skilled = |mut hero: Creature| {
        hero.skills.values_mut().for_each(|skill| *skill = 98);
        hero
    };
    let clumsy = wearing("gauntlets-of-fumbling");
    assert_eq!(skilled(clumsy.clone()).skill(rules(), Skill::DisarmTrap), 49);
    for (hero, is_deft) in [(plain(), true), (clumsy, false)] {
        let mut door = before_lock(room(skilled(hero.clone())));
        door.try_lock(lead(), Attempt::Pick).unwrap();
        assert_eq!(door.state().place.at == AHEAD, is_deft);
        let dodges =
            |seed| game(seed, 10, hero.clone()).entering("dart-trap").news().contains("dodges");
        assert_eq!((0..60).any(dodges), is_deft);
        assert_eq!(aged(hero, 0, 500).attribute(rules(), Attribute::Dexterity) == 11, is_deft);
    }
}

#[test]
fn ice_makes_all_but_the_cold_resistant_fumble_for_a_moment() {
    let fumbles = |game: &Game| game.lead().has(rules(), Intrinsics::FUMBLING);
    let slipping = room(plain()).entering("ice");
    assert!(fumbles(&slipping) && !fumbles(&slipping.waiting(3)));
    assert!(!fumbles(&room(hero("valkyrie", 1)).entering("ice")));
}

#[test]
fn legs_are_wounded_for_as_long_as_the_rulebook_says() {
    let mined = (0..100).map(|seed| turns_of(game(seed, 10, plain()).entering("land-mine").lead()));
    assert_dice("1d35+40", mined.filter(|&turns| turns > 0));
    let pulled = (0..100).map(|seed| {
        let mut game = game(seed, 10, plain()).entering("bear-trap");
        game.go_to_depth(1, None);
        turns_of(game.lead())
    });
    assert_dice("1d1000+499", pulled.filter(|&turns| turns > 0));
    let pricks =
        (0..200).map(|seed| turns_of(Assault::Blows("xan").on(seed, &plain()).creature(HERO)));
    assert_dice("1d49", pricks.filter(|&turns| turns > 0));
}

#[test]
fn a_bear_trap_holds_the_party_for_some_turns_and_wounds_no_one_who_waits() {
    let games = (0..).map(|seed| game(seed, 10, plain()).entering("bear-trap"));
    let mut game = games.take(20).find(|it| it.lead().is(Condition::Snared)).unwrap();
    let mut turns = 0;
    while game.state().place.at == AHEAD {
        (game, turns) = (game.stepping(), turns + 1);
    }
    assert!((5..=8).contains(&turns), "{turns}");
    assert_eq!(turns_of(game.lead()), 0);
}

#[test]
fn wounded_legs_cost_a_point_of_dexterity_and_capacity_and_stop_jumps_and_kicks() {
    let mut sound = hero("knight", 9);
    sound.attributes[Attribute::Strength] = 20;
    let lame = room(sound.clone()).entering("land-mine").lead().clone();
    assert_eq!(lame.attribute(rules(), Attribute::Dexterity), 10);
    assert!(load::capacity(&lame, rules()) < load::capacity(&sound, rules()));
    let jump = AimedAction::new(&duel(0, lame.clone(), "newt").battle, rules(), Aim::Jump).check();
    assert_eq!(jump, Err(Refusal::NoJump));
    let kicks_in = |hero: &Creature| {
        (0..20).any(|seed| {
            let mut game = before_lock(game(seed, 10, hero.clone()));
            game.try_lock(lead(), Attempt::Force).unwrap();
            game.state().place.at == AHEAD
        })
    };
    assert!(kicks_in(&sound) && !kicks_in(&lame));
    let healed = duel(0, aged(lame, 0, 75), "newt");
    assert_eq!(AimedAction::new(&healed.battle, rules(), Aim::Jump).check(), Ok(()));
}

#[test]
fn teleport_control_lets_the_player_choose_where_to_land() {
    let goal = MIDDLE.moved(3, 4);
    let mut game = room(hero("wizard", 17)).using(item("scroll-teleportation"));
    game.land(goal).unwrap();
    assert_eq!(game.state().place.at, goal);
    let astray = room(hero("wizard", 16)).using(item("scroll-teleportation"));
    assert!(astray.is_roaming() && astray.state().place.at != MIDDLE);
}

#[test]
fn teleportitis_moves_the_party_unbidden() {
    let is_moved = |hero| room(hero).waiting(900).news().contains("somewhere else");
    assert!(is_moved(wearing("ring-teleportation")) && !is_moved(plain()));
}

#[test]
fn teleportitis_can_be_willed_from_level_12_or_by_a_wizard_from_8_but_not_when_hungry() {
    let source = Source::Innate(id_of(&rules().innates, "magic-teleport-at-will"));
    let can = |hero| {
        let mut game = room(equipped(hero, &["ring-teleportation"]));
        game.invoke(lead(), source, lead(), Halt::Standing).is_ok()
            && game.state().place.at != MIDDLE
    };
    assert!(can(hero("tourist", 12)) && can(hero("wizard", 8)));
    assert!(!can(hero("tourist", 11)) && !can(hero("wizard", 7)));
    assert!(!can(with_stomach(hero("wizard", 8), 100)));
}
