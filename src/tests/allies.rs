//! Monsters that come to a battle on the party's side.

use super::fixture::*;
use crate::rules::combat::{Ally, Field, FighterId, Ground, Order, Verdict};
use crate::rules::{Class, Pool, Status, health};

const ALLY: FighterId = FighterId(1);

fn ally(now: i32) -> Ally {
    Ally { kind: id_of(&rules().monsters, "test-nimble"), health: Pool { now, most: 50 } }
}

fn fight(allies: Vec<Ally>, field: Field) -> Arena {
    Arena::with_allies(0, vec![hero(Class::Fighter, 1)], allies, &["test-dummy"], field, None)
}

#[test]
fn an_ally_goes_for_the_partys_foes() {
    let mut arena = fight(vec![ally(40)], open_field());
    while arena.battle.round() < 10 {
        if arena.battle.active() == ALLY {
            arena.play_turn();
        } else {
            arena.obey(Order::EndTurn).unwrap();
        }
    }
    assert!(arena.damage_to(FighterId(2)) > 0);
    assert_eq!(arena.creature(HERO).health.missing(), 0);
}

#[test]
fn their_health_is_read_back_in_the_order_that_they_came() {
    let mut arena = fight(vec![ally(40), ally(30), ally(20), ally(0)], open_field());
    health::wound(&mut arena.battle[ALLY].creature, rules(), 15);
    health::inflict(&mut arena.battle[FighterId(2)].creature, rules(), Status::Stoned);
    assert_eq!(Vec::from_iter(arena.battle.roster.allies()), [25, 0, 20, 0].map(ally));
}

#[test]
fn each_has_a_square_of_its_own_however_cramped_the_field() {
    let cell = Field::from_fn(|at| if at == Field::CENTRE { Ground::Open } else { Ground::Wall });
    let battle = fight(vec![ally(9); 12], cell).battle;
    assert_eq!(battle.roster.allies().count(), 12);
    for (id, fighter) in battle.roster.iter() {
        assert!(battle.field.is_passable(fighter.at));
        assert_eq!(battle.roster.occupant(fighter.at), Some(id));
    }
}

#[test]
fn they_cannot_carry_a_fight_on_alone() {
    let mut arena = fight(vec![ally(40)], open_field());
    health::inflict(&mut arena.battle[HERO].creature, rules(), Status::Dead);
    arena.obey(Order::EndTurn).unwrap();
    assert_eq!(arena.battle.verdict(), Some(Verdict::Defeat));
}
