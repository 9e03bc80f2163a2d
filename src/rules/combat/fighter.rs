//! A creature on the battlefield.

use std::ops::{Index, IndexMut};

use super::Battle;
use crate::rules::{Attitude, Creature, Direction, Square, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Party,
    Monsters,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Party { Self::Monsters } else { Self::Party }
    }
}

/// A place in [`Battle::fighters`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FighterId(pub usize);

#[derive(Clone, Debug)]
pub(crate) struct Fighter {
    pub creature: Creature,
    pub side: Side,
    pub at: Square,
    pub facing: Direction,
    /// Movement points left this round.
    pub points: i32,
    /// Gone from the field alive, by its own legs or by magic.
    pub fled: bool,
    pub attitude: Attitude,
    /// A displaced foe that it has found, for as long as the foe stays on that square.
    pub(super) found: Option<(FighterId, Square)>,
    /// Whom it last went for or aimed at.
    pub quarry: Option<FighterId>,
    /// Busy with an attacker this round, so that it will not turn to face another.
    pub(super) engaged: bool,
    /// Its turn has begun, and was perhaps delayed.
    pub(super) begun: bool,
}

impl Fighter {
    pub(super) fn new(creature: Creature, side: Side, at: Square, facing: Direction) -> Self {
        Self {
            creature,
            side,
            at,
            facing,
            points: 0,
            fled: false,
            attitude: Attitude::default(),
            found: None,
            quarry: None,
            engaged: false,
            begun: false,
        }
    }

    /// One of the six, whom the player commands.
    pub fn is_member(&self) -> bool {
        self.creature.class().is_some()
    }

    /// Whether it has a turn to take. A ghost does.
    pub(super) fn is_able(&self) -> bool {
        !self.fled && (self.creature.can_act() || self.creature.is_ghost())
    }

    /// Dead monsters leave the field. Fallen adventurers lie where they are.
    pub fn is_present(&self) -> bool {
        !self.fled && (self.is_member() || self.creature.status() != Status::Dead)
    }

    /// Still on its feet, and so worth attacking.
    pub(super) fn is_standing(&self) -> bool {
        !self.fled && self.creature.is_living() && self.creature.status() != Status::Unconscious
    }

    /// Whether one of `side` can change places with it. Otherwise a body could stop up a doorway.
    pub(super) fn gives_way_to(&self, side: Side) -> bool {
        !self.is_standing() || (self.side == side && !self.creature.can_act())
    }

    /// Acting, or sure to act again without help.
    pub(super) fn is_fighting(&self) -> bool {
        let stirring = self.creature.status() == Status::Asleep
            || (self.is_standing() && self.creature.conditions.is_held());
        !self.fled && (self.creature.can_act() || stirring)
    }
}

impl Index<FighterId> for Battle {
    type Output = Fighter;

    fn index(&self, id: FighterId) -> &Fighter {
        &self.fighters[id.0]
    }
}

impl IndexMut<FighterId> for Battle {
    fn index_mut(&mut self, id: FighterId) -> &mut Fighter {
        &mut self.fighters[id.0]
    }
}
