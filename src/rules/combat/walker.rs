//! Where the active fighter can walk.

use super::field::SQUARES;
use super::roster::Roster;
use super::walks::Walks;
use super::{Battle, FIELD_SIZE, Field, Fighter, Ground};
use crate::rules::{Attitude, Direction, Intrinsics, Rules, Square};

#[derive(Clone, Copy)]
pub(crate) struct Walker<'a> {
    field: &'a Field,
    roster: &'a Roster,
    fighter: &'a Fighter,
    has: Intrinsics,
}

impl<'a> Walker<'a> {
    pub fn active(battle: &'a Battle, rules: &Rules) -> Self {
        let fighter = battle.actor();
        Self {
            field: &battle.field,
            roster: &battle.roster,
            fighter,
            has: fighter.creature.intrinsics(rules),
        }
    }

    /// The steps by which it would reach a square, or attack whoever is on it.
    pub fn route_to(self, goal: Square) -> Vec<Direction> {
        let walks = self.walks();
        if self.roster.occupant(goal).is_none() {
            return walks.path(goal);
        }
        let beside = walks.reached.iter().find(|square| square.steps_to(goal) == 1);
        beside.map_or_else(Vec::new, |&at| [walks.path(at), vec![at.bearing(goal)]].concat())
    }

    /// Its walks round everyone else.
    pub(super) fn walks(self) -> Walks {
        let mut is_taken = [false; SQUARES];
        for index in self.roster.present().filter_map(|(_, other)| other.at.index(FIELD_SIZE)) {
            is_taken[index] = true;
        }
        Walks::new(self.fighter.at, |square| {
            square.index(FIELD_SIZE).is_some_and(|index| !is_taken[index])
                && self.steps_into(square) == Some(1)
        })
    }

    /// Its walks if it were alone on the field.
    pub(super) fn walks_alone(self) -> Walks {
        Walks::new(self.fighter.at, |square| self.steps_into(square) == Some(1))
    }

    /// The steps that entering a square takes, or `None` if the ground forbids it.
    pub(super) fn steps_into(self, square: Square) -> Option<i32> {
        self.field.ground(square)?.steps_for(self.has)
    }

    /// Whether `to` is empty, or holds someone whom it can drag back to `from`. A pet makes way for
    /// any member, even into a pool.
    pub(super) fn can_pass(self, from: Square, to: Square) -> bool {
        let Some(other) = self.roster.occupant(to).map(|id| &self.roster[id]) else { return true };
        if other.attitude == Attitude::Tame && self.fighter.is_member() {
            self.field.is_passable(from)
                || matches!(self.field.ground(from), Some(Ground::Water | Ground::Lava))
        } else {
            other.gives_way_to(self.fighter.side) && self.field.is_passable(from)
        }
    }
}
