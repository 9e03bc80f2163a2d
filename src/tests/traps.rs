//! The fourteen traps, and spotting and disarming them.

use super::fixture::*;
use crate::game::{Game, Member, Phase, TrapPlace};
use crate::rules::{Attribute, Skill, Square, Status, health};

/// Facing a trap in the test hall, with a leader too unlucky to find it a dud.
fn before_trap(seed: u64, name: &str) -> Game {
    let game = game(seed).with_member(fighter(), |leader| leader.attributes[Attribute::Luck] = 1);
    let is_named =
        |&square: &Square| game.site().armed_trap(square).is_some_and(|trap| trap.name == name);
    let square = (0..20).map(|x| Square::new(x, 14)).find(is_named).unwrap();
    game.at(square.x, square.y + 1)
}

fn stepped(mut game: Game) -> Game {
    game.step().unwrap();
    game
}

/// What a member in leather armor, which stops 2, loses to a trap.
fn losses(name: &str, who: Member) -> Vec<i32> {
    trials(|seed| {
        let game = before_trap(seed, name)
            .with_member(who, |member| *member = equipped(member.clone(), &["leather-armor"]));
        stepped(game).member(who).health.missing()
    })
}

fn spotted(seed: u64, disarm: u8) -> Game {
    stepped(before_trap(seed, "Mantrap").with_member(thief(), |thief| {
        (thief.skills[Skill::SpotTrap], thief.skills[Skill::DisarmTrap]) = (100, disarm);
        thief.attributes[Attribute::Luck] = 1;
    }))
}

#[test]
fn shocker_jolt_and_mantrap_hurt_one_member_through_armor() {
    for (name, dice) in [("Shocker", "3d6"), ("Electric Jolt", "3d4"), ("Mantrap", "3d4")] {
        assert_dice(dice, losses(name, fighter()));
        assert_eq!(stepped(before_trap(0, name)).member(mage()).health.missing(), 0);
    }
}

#[test]
fn gas_cloud_and_bomb_hurt_everyone_through_armor() {
    assert_dice("2d6", losses("Gas Cloud", mage()));
    assert_dice("5d6", losses("Bomb", mage()));
}

#[test]
fn spiked_pit_and_spike_shower_hurt_everyone_less_armor() {
    assert_dice("3d6-2", losses("Spiked Pit", mage()));
    assert_dice("3d3-2", losses("Spike Shower", mage()));
}

#[test]
fn hidden_darts_hit_everyone_who_does_not_dodge() {
    let hits = trials(|seed| stepped(before_trap(seed, "Hidden Darts")).member(mage()).health);
    assert!(hits.iter().any(|health| health.missing() == 0));
    assert_dice("2d3", hits.iter().map(|health| health.missing()).filter(|&lost| lost > 0));
    assert_eq!(losses("Hidden Darts", mage()).into_iter().max(), Some(6 - 2));
}

#[test]
fn a_crossbow_hits_the_leader_less_armor_and_the_quick_dodge_more() {
    assert_dice("1d6", losses("Crossbow", fighter()).into_iter().filter(|&lost| lost > 0));
    // The percentages are ours.
    for (dexterity, percent) in [(11, 15), (20, 42)] {
        assert_chance(percent, |seed| {
            let game = before_trap(seed, "Crossbow")
                .with_member(fighter(), |it| it.attributes[Attribute::Dexterity] = dexterity);
            stepped(game).news().contains("dodges")
        });
    }
}

#[test]
fn poison_needle_poisons_and_freeze_paralyzes() {
    let status = |name| stepped(before_trap(0, name)).member(fighter()).status();
    assert_eq!(status("Poison Needle"), Status::Poisoned);
    assert_eq!(status("Freeze"), Status::Paralyzed);
}

#[test]
fn a_maggot_bites_for_1d6_and_poisons() {
    let left = trials(|seed| stepped(before_trap(seed, "Maggot")).member(fighter()).clone());
    assert!(left.iter().all(|victim| victim.status() == Status::Poisoned));
    let health = || left.iter().map(|victim| victim.health.now);
    // Half of 94 and of 99, rounded up.
    assert_eq!((health().min(), health().max()), (Some(47), Some(50)));
}

#[test]
fn psychic_drain_takes_200_xp() {
    assert_eq!(stepped(before_trap(0, "Psychic Drain")).member(fighter()).experience, 100);
}

#[test]
fn a_trap_is_now_and_then_a_dud_for_the_lucky() {
    // Half of Luck, by our choice.
    assert_chance(10, |seed| {
        let game = before_trap(seed, "Shocker")
            .with_member(fighter(), |leader| leader.attributes[Attribute::Luck] = 20);
        stepped(game).member(fighter()).health.missing() == 0
    });
}

#[test]
fn each_trap_hides_where_the_manual_puts_it() {
    let found = |hiding| {
        let traps = world().traps.iter().filter(|trap| trap.found.contains(&hiding));
        traps.map(|trap| trap.power.name.as_str()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(found(TrapPlace::Door), "Poison Needle, Electric Jolt");
    assert_eq!(
        found(TrapPlace::Chest),
        "Poison Needle, Gas Cloud, Shocker, Freeze, Electric Jolt, Psychic Drain, Maggot, Bomb"
    );
}

#[test]
fn any_trap_damage_kills_the_unconscious() {
    let game = before_trap(0, "Spike Shower").with_member(mage(), |mage| {
        health::wound(mage, rules(), HERO_HEALTH);
    });
    assert_eq!(stepped(game).member(mage()).status(), Status::Dead);
}

#[test]
fn a_trap_goes_off_only_once() {
    let game = stepped(before_trap(0, "Mantrap"));
    assert!(game.site().armed_trap(game.state().place.at).is_none());
}

#[test]
fn spot_trap_is_the_chance_of_stopping_short() {
    assert_chance(40, |seed| {
        let game = before_trap(seed, "Mantrap")
            .with_member(thief(), |thief| thief.skills[Skill::SpotTrap] = 40);
        matches!(stepped(game).phase(), Phase::Trap)
    });
}

#[test]
fn disarming_succeeds_by_skill_and_earns_5_xp() {
    assert_chance(60, |seed| {
        let mut game = spotted(seed, 60);
        game.disarm(thief()).unwrap();
        game.member(thief()).experience == 305
    });
}

#[test]
fn failing_to_disarm_almost_always_springs_the_trap() {
    assert_chance(90, |seed| {
        let mut game = spotted(seed, 0);
        game.disarm(thief()).unwrap();
        game.member(thief()).health.missing() > 0
    });
}

#[test]
fn a_spotted_trap_can_be_left_or_walked_into() {
    let (mut wary, mut bold) = (spotted(0, 0), spotted(0, 0));
    wary.walk_away().unwrap();
    bold.press_on().unwrap();
    assert!(wary.site().armed_trap(wary.state().place.ahead()).is_some());
    assert!(bold.member(fighter()).health.missing() > 0);
}
