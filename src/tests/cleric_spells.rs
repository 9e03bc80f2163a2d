//! The effect of each of the 34 cleric spells. `tables.rs` has their places, ranges and areas.

use std::collections::BTreeSet;

use super::fixture::*;
use crate::game::{Edge, Halt, Member, Refusal};
use crate::rules::combat::{FighterId, Order, Report};
use crate::rules::magic::{Outcome, PartyEffect, resistance};
use crate::rules::{
    self, Attribute, Class, Condition, Creature, Direction, Square, Status, health,
};

/// Casts on a first member who has 10 hit points and this status.
fn treat(seed: u64, key: &str, status: Status) -> Creature {
    let mut game = game(seed).with_member(fighter(), |patient| {
        patient.health.now = if status == Status::Dead { 0 } else { 10 };
        patient.conditions.set_status(status);
    });
    cast(&mut game, key, 10, fighter()).unwrap();
    game.member(fighter()).clone()
}

fn healing(key: &str, status: Status) -> Vec<i32> {
    trials(|seed| treat(seed, key, status).health.now - 10)
}

fn condition(creature: &Creature) -> (Status, i32, u8) {
    (creature.status(), creature.health.now, creature.attribute(rules(), Attribute::Endurance))
}

/// The most of a row of six dummies that one casting affects.
fn most_affected(key: &str, level: u8, outcome: Outcome) -> usize {
    let affected = (0..40).map(|seed| {
        let mut arena = Arena::line_up(seed, vec![caster_of(key, level)], &["test-dummy"; 6]);
        arena.cast(key, FighterId(3)).unwrap();
        (1..=6).filter(|&foe| arena.suffered(FighterId(foe), outcome)).count()
    });
    affected.max().unwrap()
}

#[test]
fn cure_light_wounds_heals_3d4_or_half_if_poisoned() {
    for key in ["cure-light-wounds", "mage-cure-light-wounds"] {
        assert_dice("3d4", healing(key, Status::Ok));
        assert_eq!(BTreeSet::from_iter(healing(key, Status::Poisoned)), (1..=6).collect());
    }
}

#[test]
fn cure_greater_wounds_heals_4d6() {
    assert_dice("4d6", healing("cure-greater-wounds", Status::Ok));
}

#[test]
fn in_combat_a_cure_needs_a_touch() {
    let mut arena = Arena::duel(0, hero(Class::Cleric, 1), "test-dummy").with_north(FOE, 2);
    assert_eq!(arena.cast("cure-light-wounds", FOE), Err(rules::Refusal::OutOfRange(1)));
}

#[test]
fn sleep_takes_up_to_four_weak_monsters() {
    for key in ["sleep", "mage-sleep"] {
        assert_eq!(most_affected(key, 3, Outcome::Became(Status::Asleep)), 4);
        assert!(cast_on_foe(0, key, 13, "test-plated").suffered(FOE, Outcome::Unaffected));
    }
}

#[test]
fn awaken_wakes_the_whole_party() {
    let mut arena = Arena::line_up(0, vec![hero(Class::Cleric, 1); 3], &["test-dummy"]);
    let sleepers = [FighterId(1), FighterId(2)];
    sleepers.iter().for_each(|&id| {
        _ = health::inflict(&mut arena.battle[id].creature, rules(), Status::Asleep)
    });
    arena.cast("awaken", HERO).unwrap();
    assert_eq!(sleepers.map(|id| arena.creature(id).status()), [Status::Ok; 2]);
}

#[test]
fn light_magic_torch_and_magic_lantern_reach_10_20_and_30_feet() {
    for (key, reach, party_effect, hours) in [
        ("light", 1, PartyEffect::Light, 2),
        ("magic-torch", 2, PartyEffect::Torch, 7),
        ("magic-lantern", 3, PartyEffect::MagicLantern, 21),
    ] {
        for key in [key.to_owned(), format!("mage-{key}")] {
            let mut game = game(0);
            cast(&mut game, &key, 7, fighter()).unwrap();
            assert_eq!(
                (game.senses().light(), game.party().effects.turns_left[party_effect]),
                (reach, hours * 60)
            );
        }
    }
}

#[test]
fn magic_torches_add_up_to_a_limit() {
    let mut game = game(0);
    let turns = [(); 12].map(|()| {
        cast(&mut game, "magic-torch", 10, fighter()).unwrap();
        game.party().effects.turns_left[PartyEffect::Torch]
    });
    assert_eq!((turns[0], turns[1], turns[10]), (600, 1200, turns[11]));
}

#[test]
fn magic_lantern_shows_secret_doors() {
    let mut game = game(0).before(Edge::Secret);
    cast(&mut game, "magic-lantern", 7, fighter()).unwrap();
    assert_eq!(game.senses().apparent_edge(game.state().place.border()), Edge::Discovered);
}

#[test]
fn magic_compass_lasts_3_hours_a_level_and_runs_down_a_turn_a_step() {
    let mut game = game(0).with(|state| state.march.searching = true);
    cast(&mut game, "magic-compass", 2, fighter()).and_then(|()| game.step()).unwrap();
    assert_eq!(game.party().effects.turns_left[PartyEffect::MagicCompass], 6 * 60 - 1);
}

#[test]
fn dungeon_spells_work_elsewhere_only_in_camp_and_combat_spells_not_at_all() {
    let game = game(0).on("test-town");
    let check = |key, halt| game.check_power(cleric(), spell(key), halt).map(|_| ());
    assert_eq!(
        (check("light", Halt::Standing), check("light", Halt::Encamped)),
        (Err(Refusal::OnlyInDungeon), Ok(()))
    );
    assert_eq!(check("fear", Halt::Encamped), Err(rules::Refusal::OnlyInCombat.into()));
}

#[test]
fn fear_leaves_up_to_three_staring_for_2_rounds_a_spell_level() {
    assert_eq!(most_affected("fear", 3, Outcome::Began(Condition::Afraid)), 3);
    let mut arena = take_hold("fear", 7, "test-nimble");
    assert!(arena.creature(FOE).profile(rules()).to_hit > 1);
    assert_eq!(arena.rounds_until(FOE, Outcome::Ended(Condition::Afraid)), 6);

    let mut arena = take_hold("fear", 10, "test-dummy");
    let cowered = (0..12).any(|_| {
        arena.obey(Order::EndTurn).unwrap();
        arena.reports.iter().any(|report| matches!(report, Report::Cowered(FOE)))
    });
    assert!(cowered);
}

#[test]
fn revelation_tells_a_foes_target() {
    let arena = cast_on_foe(0, "revelation", 1, "test-dummy");
    assert!(matches!(arena.reports[1], Report::Revealed { whom: FOE, quarry: Some(HERO) }));
}

#[test]
fn open_unlocks_and_disarms_but_not_a_magic_lock() {
    for key in ["open", "mage-open"] {
        let mut trapped = game(0).before(Edge::Trapped);
        cast(&mut trapped, key, 1, fighter()).unwrap();
        assert_eq!(trapped.site().edge(trapped.state().place.border()), Edge::Door);
        assert_eq!(
            cast(&mut game(0).before(Edge::Sealed), key, 1, fighter()),
            Err(Refusal::NoLock)
        );
    }
}

#[test]
fn safety_goes_to_the_nearest_inn_for_20_magic_points_for_good() {
    let variant = Variant::new();
    let twin = variant.read("maps/test-town.txt").replace("60002 test-town", "60004 test-twin");
    let world = variant.write("maps/test-twin.txt", &twin.replace("site 2,2", "site 19,19")).load();
    let mut game = game_in(&world, 0).on("test-town").on("test-twin").on("test-hall");
    cast(&mut game, "safety", 1, fighter()).unwrap();
    let place = game.state().place;
    assert_eq!(world.maps.names.key(place.map), "test-twin");
    assert_eq!((place.at, place.facing), (Square::new(4, 5), Direction::East));
    assert_eq!(game.member(mage()).magic.most, HERO_MAGIC - 20);

    let spent = game.with_member(cleric(), |cleric| cleric.magic.resize(19 - HERO_MAGIC));
    let refusal = spent.check_power(cleric(), spell("safety"), Halt::Standing).err();
    assert_eq!(refusal, Some(rules::Refusal::NoMagic(20).into()));
}

#[test]
fn in_aegea_safety_fails_and_raising_the_dead_is_unpredictable() {
    let world = Variant::new().replace("maps/test-hall.txt", "danger 1", "realm aegea").load();
    let mut stranded = game_in(&world, 0).on("test-town").on("test-hall");
    assert_eq!(cast(&mut stranded, "safety", 1, fighter()), Err(Refusal::NoHaven));
    let health = (0..30).map(|seed| {
        let mut game =
            game_in(&world, seed).with_member(fighter(), |it| _ = health::wound(it, rules(), 999));
        cast(&mut game, "raise-dead", 7, fighter()).unwrap();
        game.member(fighter()).health.now
    });
    assert_eq!(BTreeSet::from_iter(health), [0, 1, HERO_HEALTH].into());
}

#[test]
fn remove_paralysis_and_neutralize_poison_each_cure_their_own_ill() {
    let after = |key| [Status::Paralyzed, Status::Poisoned].map(|ill| treat(0, key, ill).status());
    assert_eq!(after("remove-paralysis"), [Status::Ok, Status::Poisoned]);
    assert_eq!(after("neutralize-poison"), [Status::Paralyzed, Status::Ok]);
}

#[test]
fn group_heal_heals_3d4_to_every_living_member() {
    let gains = trials(|seed| {
        let mut game = game(seed).with(|state| {
            state.party.members.iter_mut().for_each(|m| _ = health::wound(m, rules(), 50))
        });
        cast(&mut game, "group-heal", 4, fighter()).unwrap();
        Member::all().take(5).map(|who| game.member(who).health.now - 50).collect::<Vec<_>>()
    });
    assert_dice("3d4", gains.concat());
    assert_eq!(treat(0, "group-heal", Status::Dead).status(), Status::Dead);
}

#[test]
fn holy_water_does_4d4_and_1_a_level_to_the_undead_through_armor() {
    assert_dice("4d4+5", Wounds::of("holy-water", 5, "test-undead").full);
    assert_eq!(cast_on_foe(0, "holy-water", 5, "test-dummy").damage_to(FOE), 0);
}

#[test]
fn dragon_bane_does_the_casters_maximum_hit_points_to_a_dragon_less_armor() {
    let wounds = Wounds::of("dragon-bane", 4, "test-dragon");
    assert_dice("97", wounds.full);
    assert_dice("47", wounds.resisted);
    assert_eq!(cast_on_foe(0, "dragon-bane", 4, "test-dummy").damage_to(FOE), 0);
}

#[test]
fn cause_serious_wounds_does_4d6_through_armor_unless_resisted() {
    let wounds = Wounds::of("cause-serious-wounds", 4, "test-plated");
    assert_dice("4d6", wounds.full);
    assert_dice("0", wounds.resisted);
}

#[test]
fn identify_monster_shows_its_statistics() {
    let arena = cast_on_foe(0, "identify-monster", 4, "test-dummy");
    assert!(matches!(arena.reports[1], Report::Identified(FOE)));
}

#[test]
fn column_of_flame_does_1d6_a_level_through_armor_but_not_to_fire() {
    let wounds = Wounds::of("column-of-flame", 6, "test-plated");
    assert!(wounds.are_halved());
    assert_dice("6d6", wounds.full);
    assert_eq!(cast_on_foe(0, "column-of-flame", 6, "test-fiery").damage_to(FOE), 0);
}

#[test]
fn protection_from_dragon_breath_stops_it_for_a_round_a_spell_level() {
    let key = "protection-from-dragon-breath";
    let breath = &monster("test-dragon").talents[0];
    let mut arena = cast_on_self(key, 7);
    assert!(!resistance::can_affect(&breath.power, rules(), arena.creature(HERO)));
    assert_eq!(arena.rounds_until(HERO, Outcome::Ended(Condition::BreathProof)), 3);
    assert!(resistance::can_affect(&breath.power, rules(), arena.creature(HERO)));
}

#[test]
fn life_drain_takes_half_the_hit_points_or_2d6_if_resisted() {
    let wounds = Wounds::of("life-drain", 7, "test-plated");
    assert_dice("500", wounds.full);
    assert_dice("2d6", wounds.resisted);
}

#[test]
fn restoration_fully_heals_all_but_the_dead_and_the_stoned() {
    let statuses = [Status::Ok, Status::Poisoned, Status::Stoned, Status::Dead];
    assert_eq!(
        statuses.map(|status| treat(0, "restoration", status).health.now),
        [100, 100, 10, 0]
    );
}

#[test]
fn raise_dead_and_resurrection_cost_a_point_of_endurance() {
    assert_eq!(condition(&treat(0, "raise-dead", Status::Dead)), (Status::Ok, 1, 10));
    assert_eq!(condition(&treat(0, "resurrection", Status::Dead)), (Status::Ok, HERO_HEALTH, 10));
}

#[test]
fn dispel_magic_stops_all_casting_for_a_round_a_spell_level() {
    let mut arena = Arena::duel(0, hero(Class::Cleric, 7), "test-wizard");
    arena.cast("dispel-magic", HERO).unwrap();
    arena.pass_to(FOE);
    arena.play_turn();
    assert_eq!(arena.creature(FOE).magic.missing(), 0);
    for (round, reply) in [(3, Err(rules::Refusal::Dispelled)), (4, Ok(()))] {
        while (arena.battle.round(), arena.battle.active()) != (round, HERO) {
            arena.obey(Order::EndTurn).unwrap();
        }
        assert_eq!(arena.cast("fear", FOE), reply);
    }
}

#[test]
fn sanctuary_adds_2_to_everyones_armor_for_2_hours_a_level() {
    let mut game = game(0);
    cast(&mut game, "sanctuary", 7, fighter()).unwrap();
    assert!(Member::all().all(|who| game.party().warded(who).profile(rules()).armor == 2));
    assert_eq!(game.party().effects.turns_left[PartyEffect::Sanctuary], 14 * 60);
}

#[test]
fn demon_strike_does_twice_the_casters_hit_points_to_hellspawn_less_armor() {
    let wounds = Wounds::of("demon-strike", 7, "test-hellspawn");
    assert_dice("197", wounds.full);
    assert_dice("97", wounds.resisted);
    assert_eq!(cast_on_foe(0, "demon-strike", 7, "test-dummy").damage_to(FOE), 0);
}

#[test]
fn shock_sphere_does_1d8_a_level_through_armor_to_all_within_a_square() {
    let wounds = Wounds::of("shock-sphere", 7, "test-plated");
    assert!(wounds.are_halved());
    assert_dice("7d8", wounds.full);
    let mut arena = Arena::line_up(0, vec![hero(Class::Cleric, 7)], &["test-dummy"; 3]);
    arena.cast("shock-sphere", FOE).unwrap();
    let hurt = [0, 1, 2, 3].map(|id| arena.creature(FighterId(id)).health.missing() > 0);
    assert_eq!(hurt, [true, true, true, false]);
}

#[test]
fn stop_time_freezes_the_clock_and_other_spells_for_100_turns_or_until_a_rest() {
    let mut game = game(0).with(|state| state.party.effects.turns_left[PartyEffect::Light] = 5);
    cast(&mut game, "stop-time", 7, fighter()).unwrap();
    let (time, mut camp) = (game.state().clock.now, game.clone());
    (0..100).for_each(|_| game.look().unwrap());
    assert_eq!(
        (game.state().clock.now, game.party().effects.turns_left[PartyEffect::Light]),
        (time, 5)
    );
    assert!(!game.party().effects.has(PartyEffect::StopTime));
    camp.begin_rest(60, None).unwrap();
    assert!(!camp.party().effects.has(PartyEffect::StopTime));
}

#[test]
fn stop_time_may_lose_a_day_and_so_is_refused_on_day_999() {
    let days = (0..30).map(|seed| {
        let mut game = on_day(998, seed);
        cast(&mut game, "stop-time", 7, fighter()).unwrap();
        game.state().clock.now.day()
    });
    assert_eq!(BTreeSet::from_iter(days), [998, 999].into());
    assert_eq!(cast(&mut on_day(999, 0), "stop-time", 7, fighter()), Err(Refusal::TooLate));
}

#[test]
fn heal_all_cures_everything() {
    for status in [Status::Poisoned, Status::Paralyzed, Status::Stoned, Status::Dead] {
        let endurance = if status == Status::Dead { 10 } else { 11 };
        assert_eq!(condition(&treat(0, "heal-all", status)), (Status::Ok, HERO_HEALTH, endurance));
    }
}

#[test]
fn stone_to_flesh_leaves_the_hit_points_as_they_were() {
    assert_eq!(condition(&treat(0, "stone-to-flesh", Status::Stoned)), (Status::Ok, 10, 11));
}

#[test]
fn earthquake_does_1d6_a_level_through_armor_to_foes_who_believe_it() {
    let wounds = Wounds::of("earthquake", 10, "test-plated");
    assert_dice("10d6", wounds.full);
    assert_dice("0", wounds.resisted);
    assert_eq!(cast_on_foe(0, "earthquake", 10, "test-dummy").creature(HERO).health.missing(), 0);
}

#[test]
fn slay_living_kills_but_does_2d8_to_the_mighty_and_nothing_to_the_undead() {
    assert_eq!(take_hold("slay-living", 10, "test-dummy").creature(FOE).status(), Status::Dead);
    assert_dice("2d8", Wounds::of("slay-living", 10, "test-mighty").full);
    assert!(cast_on_foe(0, "slay-living", 10, "test-undead").suffered(FOE, Outcome::Unaffected));
}
