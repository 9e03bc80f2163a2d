//! Everyone in a battle.

use std::ops::{Index, IndexMut};

use super::{Ally, Body, Fighter, FighterId, Part, Side};
use crate::rules::{Id, Monster, Pool, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Roster {
    /// The party in its own order, then its allies, the monsters, and whoever came later. No one is
    /// ever taken out, so a [`FighterId`] stays good.
    pub fighters: Vec<Fighter>,
}

impl Roster {
    pub fn iter(&self) -> impl Iterator<Item = (FighterId, &Fighter)> + Clone {
        self.fighters.iter().enumerate().map(|(index, fighter)| (FighterId(index), fighter))
    }

    /// It does not borrow the roster, which may therefore be changed along the way.
    pub(super) fn ids(&self) -> impl Iterator<Item = FighterId> + use<> {
        (0..self.fighters.len()).map(FighterId)
    }

    /// Those on the field: the standing, and fallen adventurers.
    pub fn present(&self) -> impl Iterator<Item = (FighterId, &Fighter)> + Clone {
        self.iter().filter(|(_, fighter)| fighter.is_present())
    }

    /// Things are not among them.
    pub fn standing(&self, side: Side) -> impl Iterator<Item = (FighterId, &Fighter)> + Clone {
        self.targets(side).filter(|(_, fighter)| !fighter.is_thing())
    }

    /// All on a side that is worth a blow, things included.
    pub fn targets(&self, side: Side) -> impl Iterator<Item = (FighterId, &Fighter)> + Clone {
        self.iter().filter(move |(_, fighter)| fighter.side == side && fighter.is_standing())
    }

    pub fn of_kind(&self, kind: Id<Monster>) -> impl Iterator<Item = (FighterId, &Fighter)> {
        self.iter().filter(move |(_, fighter)| fighter.stands_as(kind))
    }

    pub fn members(&self) -> impl Iterator<Item = (FighterId, &Fighter)> {
        self.iter().filter(|(_, fighter)| fighter.is_member())
    }

    /// The allies as they are now, in the order in which they came. One that has been turned to
    /// stone has no health left either.
    pub fn allies(&self) -> impl Iterator<Item = Ally> {
        self.fighters.iter().filter(|it| it.part == Part::Ally).filter_map(
            |Fighter { creature, .. }| {
                let now = if creature.is_living() { creature.health.now } else { 0 };
                Some(Ally { kind: creature.body_kind()?, health: Pool { now, ..creature.health } })
            },
        )
    }

    pub fn occupant(&self, square: Square) -> Option<FighterId> {
        self.present().find(|(_, fighter)| fighter.body().contains(square)).map(|(id, _)| id)
    }

    /// Everyone who is on any square of a body.
    pub(super) fn under(&self, body: Body) -> impl Iterator<Item = FighterId> {
        self.present().filter(move |(_, it)| it.body().steps_to(body) == 0).map(|(id, _)| id)
    }

    /// The steps from a square to the nearest standing foe of `side`.
    pub(super) fn distance_from_foes(&self, side: Side, square: Square) -> i16 {
        self.standing(side.other()).map(|(_, foe)| foe.body().steps_to(square)).min().unwrap_or(0)
    }

    /// The hit points of all who are standing on a side.
    pub(super) fn health_of(&self, side: Side) -> i32 {
        self.standing(side).map(|(_, fighter)| fighter.creature.health.now).sum()
    }

    pub(super) fn add(&mut self, fighter: Fighter) -> FighterId {
        self.fighters.push(fighter);
        FighterId(self.fighters.len() - 1)
    }
}

impl Index<FighterId> for Roster {
    type Output = Fighter;

    fn index(&self, id: FighterId) -> &Fighter {
        &self.fighters[id.0]
    }
}

impl IndexMut<FighterId> for Roster {
    fn index_mut(&mut self, id: FighterId) -> &mut Fighter {
        &mut self.fighters[id.0]
    }
}
