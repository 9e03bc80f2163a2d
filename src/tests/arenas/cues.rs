//! What an arena does as a battle goes on, and what each tactics makes of it.

use std::collections::BTreeSet;

use super::*;
use crate::game::Difficulty;
use crate::rules::combat::odds::{self, Amount};
use crate::rules::combat::{FIGHTER_LIMIT, Ground, Verdict};
use crate::rules::{Condition, Expiry, Status, health};

#[test]
fn everyone_starts_where_the_arena_puts_them() {
    let lines = "party east 3,3 3,5 3,7 3,9 3,11 3,13\nfoe test-giant 9,9\nfriend test-dummy 4,4";
    let game = begun(game_in(&variant(lines).load(), 0));
    let places: Vec<_> = battle(&game).roster.fighters.iter().map(|it| it.at).collect();
    assert_eq!(places[..2], [at(3, 3), at(3, 5)]);
    assert_eq!(places[6..], [at(9, 9), at(4, 4)]);
    assert_eq!(battle(&game).roster.occupant(at(10, 10)), Some(FIRST_FOE));
}

#[test]
fn what_the_party_has_prepared_shows_on_the_field() {
    let lines = "furniture cover props table 5,5 if gold 100\nfoe test-frail 6,6 if not gold 100\n\
        when start and gold 100\nsay Paid for.\nend";
    let world = variant(&format!("{BARE}{lines}")).load();
    let sights = [100, 99].map(|gold| {
        let mut game = begun(game_in(&world, 0).with(|state| state.party.purse.gold = gold));
        (
            told(&mut game).len(),
            battle(&game).field.ground(at(5, 5)),
            battle(&game).roster.fighters.len(),
        )
    });
    assert_eq!(sights, [(1, Some(Ground::Cover), 7), (0, Some(Ground::Open), 8)]);
}

#[test]
fn cues_play_once_each_time_or_by_the_round() {
    let mut game = staged(
        "when round 2\nsay once\nend\nevery 2 from 1\nsay odd\nset bell\nend\n\
        whenever switch bell\nsay rung\nclear bell\nend",
    );
    wait_for(&mut game, 4);
    assert_eq!(told(&mut game), ["odd", "rung", "once", "odd", "rung"]);
}

#[test]
fn a_warning_falls_once_everyone_has_had_a_turn() {
    let mut game = staged("every 9 from 1\nwarn test-rockfall at 9,14-11,14\nend");
    let marked: Vec<_> =
        battle(&game).roster.fighters[..6].iter().map(|it| it.at.y == 14).collect();
    for _ in 0..6 {
        game.command(Order::EndTurn).unwrap();
        assert_eq!(wounds(&game), [0; 6]);
    }
    wait_for(&mut game, 3);
    assert_eq!(wounds(&game), Vec::from_iter(marked.iter().map(|&it| 7 * i32::from(it))));
}

#[test]
fn a_warning_dies_with_its_maker() {
    let game =
        staged("foe test-frail 5,5\nwhen start\nwarn test-rockfall by test-frail sight\nend");
    let mut game = changed(game, |battle| {
        health::inflict(&mut battle[FighterId(7)].creature, rules(), Status::Dead);
    });
    wait_for(&mut game, 3);
    assert_eq!(wounds(&game), [0; 6]);
}

#[test]
fn only_the_planned_step_out_from_under_a_warning() {
    let harm = |tactics| {
        let mut game = staged("every 1\nwarn test-rockfall members 6 0\nend");
        play_until(&mut game, 4, tactics);
        wounds(&game).iter().sum::<i32>()
    };
    assert_eq!(harm(Tactics::Planned), 0);
    assert!(harm(Tactics::default()) > 0);
}

#[test]
fn a_hazard_works_on_whoever_ends_a_turn_in_it_while_it_lasts() {
    let mut game = staged("hazard test-rockfall tiles field-lava 0,0-20,20 while not round 3");
    wait_for(&mut game, 5);
    assert_eq!(wounds(&game), [14; 6]);
    assert_eq!(battle(&game)[FIRST_FOE].creature.health.missing(), 0);
}

#[test]
fn only_the_planned_break_a_thing_or_hold_a_place() {
    let lines = "foe test-urn 14,12\ngoal strike test-urn say Break it\ngoal hold 2 4,17 4,18 say Stand\n\
        when not standing test-urn and held 2 4,17 4,18\nwin\nend";
    let verdict = |tactics| {
        let mut game = staged(lines);
        play_until(&mut game, 9, tactics);
        battle(&game).verdict()
    };
    assert_eq!([Tactics::Planned, Tactics::default()].map(verdict), [Some(Verdict::Victory), None]);
}

#[test]
fn a_ward_turns_its_share_aside_and_the_odds_say_so() {
    let most = |lines| {
        let game = changed(staged(lines), |battle| {
            let who = battle.active();
            battle[who].creature.conditions.set(Condition::Strong, 98, Expiry::EndOfBattle)
        });
        odds::of_blows(battle(&game), game.rules(), FIRST_FOE, at(1, 2)).amount
    };
    let Some(Amount::Between(_, plain)) = most("") else { panic!("there are no odds") };
    let warded = most("when start\nward test-dummy 75%\nend");
    assert!(matches!(warded, Some(Amount::Between(_, it)) if it == plain / 4), "{warded:?}");
}

#[test]
fn those_who_come_later_and_things_are_worth_nothing() {
    let mut game = staged(
        "foe test-urn 5,5\nwhen round 2\nfoe test-dummy 7,7-7,9\nend\nwhen round 3\nwin\nend",
    );
    wait_for(&mut game, 9);
    assert_eq!(battle(&game).roster.fighters.len(), 11);
    game.leave_battle().unwrap();
    assert_eq!(game.member(fighter()).experience - hero_experience(), 10);
}

fn hero_experience() -> u32 {
    game(0).member(fighter()).experience
}

#[test]
fn no_one_is_left_standing_in_a_wall() {
    let mut game = staged("when round 2\nmake wall 8,13-12,17\nend");
    wait_for(&mut game, 2);
    let Battle { roster, field, .. } = battle(&game);
    assert!(roster.fighters[..6].iter().all(|it| field.is_passable(it.at)));
    assert_eq!(BTreeSet::from_iter(roster.fighters.iter().map(|it| it.at)).len(), 7);
}

#[test]
fn cues_that_set_each_other_off_do_not_hang_the_game() {
    let mut game = staged(
        "whenever not switch a\nset a\nfoe test-frail 5,5\nend\nwhenever switch a\nclear a\nend",
    );
    wait_for(&mut game, 3);
    assert_eq!(battle(&game).roster.fighters.len(), FIGHTER_LIMIT);
}

#[test]
fn a_gentle_fight_has_no_wards_and_cannot_be_lost_by_a_cue() {
    let world = variant(&format!("{BARE}when start\nward test-dummy 90%\nlose\nend")).load();
    let game = |difficulty| begun(game_in(&world, 0).with(|it| it.party.difficulty = difficulty));
    assert_eq!(battle(&game(Difficulty::Standard)).verdict(), Some(Verdict::Defeat));
    let gentle = game(Difficulty::Gentle);
    assert_eq!(battle(&gentle).verdict(), None);
    assert!(!battle(&gentle)[FIRST_FOE].creature.is(Condition::Warded));
}
