//! Fighting by hand: the odds that are shown, and the keys that save work.

use super::fixture::*;
use crate::Script;
use crate::game::{Game, Phase};
use crate::machine::{Machine, Setup};
use crate::rules::combat::odds::{self, Amount};
use crate::rules::combat::{Battle, Blow, Field, FighterId, Ground, Order, Report, Side};
use crate::rules::{Class, Direction, Refusal, Square, Status, health};
use crate::screens::ScreenName;

const FIRST_FOE: FighterId = FighterId(6);

fn play(machine: &mut Machine, script: &str) {
    Script::parse("battle", script).unwrap().run(machine, std::io::sink()).unwrap();
}

fn battle(machine: &Machine) -> &Battle {
    machine.session().game.battle().unwrap()
}

/// A fight with three dummies, in which the members act in this order and the dummies after them.
fn fight(first: &[usize], change: impl FnOnce(&mut Battle)) -> Machine {
    let variant = Variant::new();
    variant.furnish("event 1 at . on utter begin\nfight 3 test-dummy\nend");
    let setup = Setup { roms: Some(variant.path().into()), ..Setup::default() };
    let mut machine = Machine::new(&setup).unwrap();
    let mut game: Game = game_in(&machine.session().content.world, 0);
    game.utter(thief(), "begin").unwrap();
    let game = game.with(|state| {
        let Phase::Battle(fight) = &mut state.phase else { panic!("there is no fight") };
        let battle = &mut fight.battle;
        battle.field = open_field();
        battle.turns.queue = first.iter().copied().chain(6..9).map(FighterId).collect();
        for (index, fighter) in battle.roster.fighters.iter_mut().enumerate() {
            (fighter.begun, fighter.points) = (index == first[0], 12);
        }
        for (foe, x) in battle.roster.fighters[6..].iter_mut().zip([9, 2, 19]) {
            foe.at = Square::new(x, 6);
        }
        change(battle);
    });
    super::views::load(&mut machine, &game);
    machine
}

#[test]
fn the_odds_that_are_shown_are_those_that_the_dice_give() {
    let arena = |seed| {
        Arena::with_allies(
            seed,
            vec![equipped(hero(Class::Fighter, 1), &["mace"])],
            Vec::new(),
            &["test-plated"],
            open_field(),
            Some(Side::Monsters),
        )
    };
    let first = arena(0).battle;
    let shown = odds::of_blows(&first, rules(), FOE, first[HERO].at);
    let Some(Amount::Between(least, most)) = shown.amount else { panic!("a blow has a range") };
    let blow = |seed| {
        let mut arena = arena(seed);
        arena.battle[FOE].at = arena.battle[HERO].at.step(Direction::North);
        arena.obey(Order::Step(Direction::North)).unwrap();
        let has_hit = arena
            .reports
            .iter()
            .any(|it| matches!(it, Report::Attacked { blows, .. } if blows == &[Blow::Hit]));
        has_hit.then(|| arena.damage_to(FOE))
    };
    assert_chance(shown.chance as u8, |seed| blow(seed).is_some());
    let wounds: Vec<_> = trials(blow).into_iter().flatten().collect();
    assert_eq!((wounds.iter().min(), wounds.iter().max()), (Some(&least), Some(&most)));
}

#[test]
fn each_delay_lets_one_more_fighter_go_first() {
    let mut machine = fight(&[0, 1, 2], |_| {});
    let mut actors = Vec::new();
    for key in ["d", "d", "e", "e"] {
        play(&mut machine, &format!("key {key}"));
        actors.push(battle(&machine).active().0);
    }
    assert_eq!(actors, [1, 2, 1, 0]);
}

#[test]
fn the_last_who_has_not_delayed_cannot() {
    let mut arena = Arena::with_allies(
        0,
        vec![hero(Class::Fighter, 1); 2],
        Vec::new(),
        &["test-dummy"],
        open_field(),
        Some(Side::Monsters),
    );
    assert_eq!([(); 2].map(|()| arena.obey(Order::Delay)), [Ok(()), Err(Refusal::LastToAct)]);
}

#[test]
fn friends_change_places_and_esc_changes_them_back() {
    let mut machine = fight(&[0], |_| {});
    let places = |machine: &Machine| [0, 1].map(|it| battle(machine)[FighterId(it)].at);
    let [first, second] = places(&machine);
    play(&mut machine, "key m Right");
    assert_eq!(places(&machine), [second, first]);
    play(&mut machine, "key Esc");
    assert_eq!(places(&machine), [first, second]);
}

#[test]
fn one_key_walks_up_to_the_nearest_foe_and_strikes() {
    let mut machine = fight(&[0, 1], |_| {});
    play(&mut machine, "key a\nexpect attacks");
    let fighter = &battle(&machine)[FighterId(0)];
    assert_eq!((fighter.at, fighter.quarry), (Square::new(9, 7), Some(FIRST_FOE)));
}

#[test]
fn aim_goes_through_the_foes_first_and_enter_always_fires() {
    let mut machine = fight(&[5, 0], |_| {});
    play(&mut machine, "key c m Enter");
    for key in ["n", "Right", "Left"] {
        play(&mut machine, &format!("key {key}\nexpect Chance"));
        assert!(!machine.text().contains("Magic Points"), "{key} has gone to a friend");
    }
    play(&mut machine, "key p Enter\nexpect casts");
    assert_eq!(machine.screen(), ScreenName::Battle);
}

#[test]
fn one_key_repeats_the_last_spell() {
    let mut machine = fight(&[5], |_| {});
    play(&mut machine, "key r\nexpect no spell or shot\nkey c m Enter Enter");
    while battle(&machine).active().0 != 5 {
        play(&mut machine, "key e");
    }
    let magic = |machine: &Machine| machine.session().game.member(mage()).magic.now;
    let spent = HERO_MAGIC - magic(&machine);
    play(&mut machine, "key r");
    assert!(spent > 0 && magic(&machine) == HERO_MAGIC - 2 * spent);
}

#[test]
fn a_member_who_is_left_to_quick_plays_unasked_in_this_fight_and_after_a_reload() {
    let mut machine = fight(&[1, 0, 2], |_| {});
    play(&mut machine, "key o 1 q Esc F5 F9 y e");
    let battle = battle(&machine);
    assert_eq!((battle.active().0, battle[FighterId(0)].quarry), (2, Some(FIRST_FOE)));
}

#[test]
fn quick_hands_the_fight_back_when_someone_falls() {
    let mut machine = fight(&[0], |battle| {
        let ogre = id_of(&rules().monsters, "ogre");
        battle.roster.fighters[..6].iter_mut().for_each(|it| it.creature.health.now = 1);
        battle[FIRST_FOE].creature =
            crate::rules::Creature::of_kind(rules(), ogre, crate::rules::Pool::full(900));
    });
    play(&mut machine, "key q\nexpect has fallen");
    assert_eq!((machine.screen(), battle(&machine).verdict()), (ScreenName::Battle, None));
}

#[test]
fn a_beaten_kind_s_figures_are_known() {
    let mut machine = fight(&[0], |battle| {
        for foe in &mut battle.roster.fighters[6..] {
            health::inflict(&mut foe.creature, rules(), Status::Dead);
        }
    });
    assert!(machine.session().game.state().journal.studied.is_empty());
    play(&mut machine, "key e Enter e b\nexpect armor");
}

#[test]
fn foes_start_on_the_party_s_side_of_a_door_if_there_is_room() {
    let room = |Square { x, y }| match (x, y) {
        (10, 12) => Ground::Door,
        (_, 12) | (..7 | 14.., ..12) | (_, ..4) => Ground::Wall,
        _ => Ground::Open,
    };
    for seed in 0..40 {
        let hero = vec![hero(Class::Fighter, 1)];
        let battle = Arena::with_allies(
            seed,
            hero,
            Vec::new(),
            &["test-dummy"; 6],
            Field::from_fn(room),
            Some(Side::Monsters),
        )
        .battle;
        assert!(battle.roster.standing(Side::Monsters).all(|(_, foe)| foe.at.y < 12));
    }
}
