//! The effect of each mage spell. The six that clerics share are tested with theirs.

use std::collections::BTreeSet;

use super::fixture::*;
use crate::game::{Event, Game, Refusal};
use crate::rules::combat::{Aim, Blow, FighterId, Order, Verdict};
use crate::rules::magic::{Outcome, PartyEffect};
use crate::rules::{Class, Condition, Profile, Square, Status, senses};

fn profile(arena: &Arena, id: FighterId) -> Profile {
    arena.creature(id).profile(rules())
}

fn rounds(mut arena: Arena, id: FighterId, charm: Condition) -> u32 {
    arena.rounds_until(id, Outcome::Ended(charm))
}

/// So many squares short of the test hall's row of traps.
fn short_of_traps(squares: i16) -> Game {
    game(0).at(5, 14 + squares)
}

fn news_of(mut game: Game, key: &str) -> String {
    cast(&mut game, key, 4, fighter()).unwrap();
    game.news()
}

fn warp(game: &mut Game) -> u32 {
    cast(game, "time-warp", 7, fighter()).unwrap();
    game.state().clock.now.day()
}

#[test]
fn magic_missile_does_1d8_a_spell_level_through_armor() {
    assert_dice("1d8", Wounds::of("magic-missile", 3, "test-plated").full);
    assert_dice("3d8", Wounds::of("magic-missile", 7, "test-plated").full);
}

#[test]
fn trap_zap_disarms_three_squares_ahead() {
    let survives = |squares| {
        let mut game = short_of_traps(squares);
        cast(&mut game, "trap-zap", 1, fighter()).unwrap();
        game.site().armed_trap(Square::new(5, 14)).is_some()
    };
    assert_eq!([1, 3, 4].map(survives), [false, false, true]);
}

#[test]
fn armor_enhance_adds_1_for_8_rounds() {
    let arena = cast_on_self("armor-enhance", 1);
    assert_eq!((profile(&arena, HERO).armor, rounds(arena, HERO, Condition::Armored)), (1, 8));
}

#[test]
fn detect_traps_warns_of_them_within_30_feet_and_disarms_none() {
    let mut game = short_of_traps(4);
    cast(&mut game, "detect-traps", 2, fighter()).unwrap();
    assert_eq!(game.party().effects.turns_left[PartyEffect::DetectTraps], 2 * 60);
    assert!(!game.news().contains("You sense"));
    game.step().unwrap();
    assert!(game.news().contains("a trap 30 feet ahead"));
    assert!(game.site().armed_trap(Square::new(5, 14)).is_some());
}

#[test]
fn clumsiness_spoils_the_aim_for_2_rounds_a_level() {
    let arena = take_hold("clumsiness", 3, "test-nimble");
    assert!(profile(&arena, FOE).to_hit > 1);
    assert_eq!(rounds(arena, FOE, Condition::Clumsy), 6);
}

#[test]
fn locate_gives_the_coordinates() {
    assert!(news_of(game(0).at(3, 7), "locate").contains("(3,7)"));
}

#[test]
fn vision_shows_the_map() {
    let mut game = game(0);
    cast(&mut game, "vision", 4, fighter()).unwrap();
    assert!(game.take_events().contains(&Event::Vision));
}

#[test]
fn locate_and_vision_do_nothing_outdoors() {
    for key in ["locate", "vision"] {
        assert_eq!(cast(&mut game(0).on("test-wilds"), key, 4, mage()), Err(Refusal::NotOutdoors));
    }
}

#[test]
fn invisibility_lasts_a_round_a_level_or_until_an_attack() {
    assert_eq!(rounds(cast_on_self("invisibility", 5), HERO, Condition::Invisible), 5);
    let mut arena = cast_on_self("invisibility", 5);
    assert!(senses::is_invisible(arena.creature(HERO), rules()));
    arena.strike(HERO, FOE);
    assert!(!senses::is_invisible(arena.creature(HERO), rules()));
}

#[test]
fn the_invisible_are_harder_to_enchant() {
    // By 20, which is ours.
    assert_chance(30 + 20, |seed| {
        cast_on_foe(seed, "clumsiness", 1, "test-invisible").suffered(FOE, Outcome::Resisted)
    });
}

#[test]
fn poison_puts_a_monster_out_of_the_fight() {
    let arena = take_hold("poison", 4, "test-dummy");
    assert_eq!(arena.creature(FOE).status(), Status::Poisoned);
    assert_eq!(arena.battle.verdict(), Some(Verdict::Victory));
}

#[test]
fn fireball_does_1d6_a_spell_level_through_armor_but_not_to_fire() {
    let wounds = Wounds::of("fireball", 10, "test-plated");
    assert!(wounds.are_halved());
    assert_dice("4d6", wounds.full);
    assert_eq!(cast_on_foe(0, "fireball", 10, "test-fiery").damage_to(FOE), 0);
}

#[test]
fn fireball_may_be_aimed_at_the_ground() {
    let mut arena = Arena::line_up(0, vec![hero(Class::Mage, 4)], &["test-dummy"; 5]);
    arena.obey(Order::Act(Aim::Invoke(spell("fireball")), Square::new(12, 8))).unwrap();
    let hurt = [1, 2, 3, 4, 5].map(|foe| arena.damage_to(FighterId(foe)) > 0);
    assert_eq!(hurt, [false, true, true, true, false]);
}

#[test]
fn sense_special_finds_traps_and_events_even_behind_walls() {
    assert!(news_of(short_of_traps(2), "sense-special").contains("a trap 20 feet"));
    let world = Variant::new().furnish("event 1 at 1,1 on enter\nnote Stairs.\nend").load();
    assert!(news_of(game_in(&world, 0).at(1, 4), "sense-special").contains("ordinary 30 feet"));
}

#[test]
fn weaken_halves_damage_for_2_rounds_a_level() {
    let mut arena = take_hold("weaken", 4, "test-dummy").with_north(FOE, 1);
    assert_eq!(arena.strike(FOE, HERO), [Blow::Hit]);
    assert_eq!(arena.creature(HERO).health.missing(), 2);
    assert_eq!(rounds(take_hold("weaken", 4, "test-nimble"), FOE, Condition::Weakened), 8);
}

#[test]
fn strength_of_the_bear_adds_damage_for_a_round_a_spell_level() {
    let arena = cast_on_self("strength-of-the-bear", 7);
    assert!(profile(&arena, HERO).damage.plus > 0);
    assert_eq!(rounds(arena, HERO, Condition::Strong), 3);
}

#[test]
fn slow_takes_6_movement_for_2_rounds_a_level() {
    let arena = take_hold("slow", 4, "test-nimble");
    assert_eq!((profile(&arena, FOE).movement, rounds(arena, FOE, Condition::Slowed)), (40 - 6, 8));
}

#[test]
fn lightning_bolt_does_2d4_a_level_through_armor() {
    let wounds = Wounds::of("lightning-bolt", 7, "test-plated");
    assert!(wounds.are_halved());
    assert_dice("14d4", wounds.full);
}

#[test]
fn paralyze_holds_for_a_round_every_two_levels() {
    let mut arena = take_hold("paralyze", 8, "test-nimble");
    assert!(!arena.creature(FOE).can_act());
    assert_eq!(arena.rounds_until(FOE, Outcome::Ended(Condition::Paralyzed)), 4);
}

#[test]
fn time_warp_goes_up_to_12_days_either_way() {
    let days = BTreeSet::from_iter(trials(|seed| warp(&mut on_day(500, seed))));
    assert_eq!(days, (488..500).chain(501..=512).collect());
}

#[test]
fn time_warp_neither_passes_the_deadline_nor_escapes_it() {
    assert_eq!(cast(&mut on_day(989, 0), "time-warp", 7, mage()), Err(Refusal::TooLate));
    let (mut game, mut latest) = (on_day(1, 0), 1);
    for _ in 0..100 {
        let day = warp(&mut game);
        latest = latest.max(day);
        assert!(day + 12 >= latest);
    }
}

#[test]
fn speed_of_the_puma_gives_24_movement_for_2_rounds_a_spell_level() {
    let arena = cast_on_self("speed-of-the-puma", 7);
    assert_eq!((profile(&arena, HERO).movement, rounds(arena, HERO, Condition::Swift)), (24, 6));
}

#[test]
fn hail_storm_does_1d6_a_level_less_armor_to_friend_and_foe_over_7x7() {
    assert_dice("7d6-3", Wounds::of("hail-storm", 7, "test-plated").full);
    assert!(Wounds::of("hail-storm", 7, "test-mighty").are_halved());
    let mut arena = Arena::line_up(0, vec![hero(Class::Mage, 7)], &["test-dummy"; 5]);
    arena.cast("hail-storm", FOE).unwrap();
    let hurt = [0, 4, 5].map(|id| arena.creature(FighterId(id)).health.missing() > 0);
    assert_eq!(hurt, [true, true, false]);
}

#[test]
fn mystic_shield_adds_2_to_the_partys_armor_for_a_round_a_spell_level() {
    let mut arena = Arena::line_up(0, vec![hero(Class::Mage, 7); 2], &["test-dummy"]);
    arena.cast("mystic-shield", HERO).unwrap();
    assert_eq!([0, 1, 2].map(|id| profile(&arena, FighterId(id)).armor), [2, 2, 0]);
    assert_eq!(rounds(cast_on_self("mystic-shield", 7), HERO, Condition::Shielded), 3);
}

#[test]
fn flesh_to_stone_ends_the_fight_for_anything_of_flesh() {
    let arena = take_hold("flesh-to-stone", 7, "test-dummy");
    assert_eq!(arena.creature(FOE).status(), Status::Stoned);
    assert_eq!(arena.battle.verdict(), Some(Verdict::Victory));
    assert!(
        cast_on_foe(0, "flesh-to-stone", 7, "test-bodiless").suffered(FOE, Outcome::Unaffected)
    );
}

#[test]
fn disintegrate_destroys_even_the_undead() {
    assert_eq!(take_hold("disintegrate", 10, "test-undead").creature(FOE).status(), Status::Dead);
}

#[test]
fn death_spell_kills_but_does_3d8_to_the_mighty_and_nothing_to_the_undead() {
    assert_eq!(take_hold("death-spell", 10, "test-dummy").creature(FOE).status(), Status::Dead);
    assert_dice("3d8", Wounds::of("death-spell", 10, "test-mighty").full);
    assert!(cast_on_foe(0, "death-spell", 10, "test-undead").suffered(FOE, Outcome::Unaffected));
}

#[test]
fn gotterdammerung_strikes_every_foe_and_no_friend() {
    let mut arena = Arena::line_up(0, vec![hero(Class::Mage, 10); 2], &["test-dummy"; 9]);
    arena.cast("gotterdammerung", HERO).unwrap();
    let hurt = arena.battle.roster.iter().map(|(_, fighter)| fighter.creature.health.missing() > 0);
    assert_eq!(hurt.collect::<Vec<_>>(), [&[false; 2][..], &[true; 9]].concat());
}

#[test]
fn invincibility_turns_five_blows_but_no_spell() {
    let mut arena = cast_on_self("invincibility", 10);
    let blows = [(); 6].map(|()| arena.strike(FOE, HERO)).concat();
    assert_eq!(blows, [&[Blow::Miss; 5][..], &[Blow::Hit]].concat());

    let mut arena = cast_on_self("invincibility", 10);
    arena.pass_to(HERO);
    arena.cast("magic-missile", HERO).unwrap();
    assert!(arena.creature(HERO).health.missing() > 0);
}

#[test]
fn dexterity_enhance_betters_movement_swiftness_and_aim_for_a_round_a_level() {
    let arena = cast_on_self("dexterity-enhance", 10);
    let (plain, deft) = (hero(Class::Mage, 10).profile(rules()), profile(&arena, HERO));
    assert!(deft.movement > plain.movement && deft.swiftness > plain.swiftness);
    assert!(deft.to_hit < plain.to_hit);
    assert_eq!(rounds(arena, HERO, Condition::Dextrous), 10);
}
