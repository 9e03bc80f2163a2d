//! Magic that changes the battlefield itself.

use super::report::FieldChange;
use super::{Battle, FIELD_SIZE, Field, FighterId, Ground, Referee, Side, outcomes, relocation};
use crate::rules::{Dice, Direction, Intrinsics, Square};

/// The percentage of squares that an earthquake damages.
pub(crate) const QUAKE_CHANCE: i32 = 15;
/// The percentage of squares that destruction leaves as rock.
pub(crate) const RUIN_CHANCE: i32 = 30;
const ROCKFALL: Dice = Dice::new(4, 8);

/// Opens the first wall in a line, if there is one.
pub(super) fn dig(field: &mut Field, from: Square, towards: Square) -> Option<FieldChange> {
    let wall = Field::ray(from, towards).find(|&square| field.is_opaque(square))?;
    field.set(wall, Ground::Open);
    Some(FieldChange::WallDug)
}

pub(super) fn destroy_doors(field: &mut Field, centre: Square) -> FieldChange {
    for square in centre.surroundings(1) {
        if matches!(field.ground(square), Some(Ground::Door | Ground::SecretDoor)) {
            field.set(square, Ground::Open);
        }
    }
    FieldChange::DoorsDestroyed
}

/// Walls that are hit fall, and rock fills the floor that is. It spares the party's squares.
pub(super) fn quake(
    battle: &mut Battle,
    referee: &mut Referee,
    centre: Square,
    radius: i16,
) -> FieldChange {
    let reached =
        Square::board(FIELD_SIZE).filter(|&it| it != centre && it.range_to(centre) <= radius);
    let damaged: Vec<_> = reached.filter(|_| referee.rng.percent(QUAKE_CHANCE)).collect();
    for &square in &damaged {
        match battle.roster.occupant(square) {
            Some(whom) if battle[whom].side == Side::Party => continue,
            Some(whom) => bury(battle, referee, whom, &damaged),
            None => {}
        }
        let ground = if battle.is_vacant(square) { Ground::Wall } else { Ground::Open };
        battle.field.set(square, ground);
    }
    FieldChange::Quaked
}

/// A monster under falling rock scrambles aside, or is lost under it.
fn bury(battle: &mut Battle, referee: &mut Referee, whom: FighterId, damaged: &[Square]) {
    let rules = referee.rules;
    if battle[whom].creature.has(rules, Intrinsics::PHASING) {
        return;
    }
    outcomes::wound(battle, rules, whom, ROCKFALL.roll(referee.rng));
    let victim = &battle[whom];
    let mut beside = Direction::ALL.into_iter().map(|way| victim.at.step(way));
    let refuge = beside.find(|square| battle.is_vacant(*square) && !damaged.contains(square));
    match refuge.filter(|_| victim.creature.can_act() && victim.size == 1) {
        _ if !victim.is_standing() => {}
        Some(refuge) => relocation::displace(battle, whom, refuge),
        None if victim.is_unique(rules) => {}
        None => relocation::remove(battle, whom),
    }
}

/// The unique are spared, since the quest needs them.
pub(super) fn destroy(battle: &mut Battle, referee: &mut Referee) -> FieldChange {
    for whom in battle.roster.ids() {
        let victim = &battle[whom];
        if victim.side == Side::Monsters && victim.is_standing() && !victim.is_unique(referee.rules)
        {
            relocation::remove(battle, whom);
        }
    }
    for square in Square::board(FIELD_SIZE) {
        let is_rock = referee.rng.percent(RUIN_CHANCE) && battle.roster.occupant(square).is_none();
        battle.field.set(square, if is_rock { Ground::Wall } else { Ground::Open });
    }
    FieldChange::Destroyed
}
