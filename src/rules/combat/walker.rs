//! Where a fighter can walk.

use std::collections::BTreeSet;

use super::field::SQUARES;
use super::roster::Roster;
use super::walks::Walks;
use super::{ACTION_COST, Battle, FIELD_SIZE, Field, Fighter, FighterId, Ground, STEP_COST};
use crate::rules::{Attitude, Direction, Intrinsics, Rules, Square};

#[derive(Clone, Copy)]
pub(crate) struct Walker<'a> {
    field: &'a Field,
    roster: &'a Roster,
    who: FighterId,
    fighter: &'a Fighter,
    has: Intrinsics,
}

impl<'a> Walker<'a> {
    pub fn active(battle: &'a Battle, rules: &Rules) -> Self {
        Self::of(battle, rules, battle.active())
    }

    pub fn of(battle: &'a Battle, rules: &Rules, who: FighterId) -> Self {
        let fighter = &battle[who];
        Self {
            field: &battle.field,
            roster: &battle.roster,
            who,
            fighter,
            has: fighter.creature.intrinsics(rules),
        }
    }

    /// The steps by which it would reach a square, or attack whoever is on it.
    pub fn route_to(self, goal: Square) -> Vec<Direction> {
        self.routes()(goal)
    }

    /// The same for any number of squares, from one search of the field.
    pub fn routes(self) -> impl Fn(Square) -> Vec<Direction> {
        let walks = self.walks();
        move |goal| {
            let Some(target) = self.roster.occupant(goal).map(|id| self.roster[id].body()) else {
                return walks.path(goal);
            };
            let mut places = walks.reached.iter().map(|&at| self.fighter.body().moved_to(at));
            let beside = places.find(|body| body.steps_to(target) == 1);
            beside.map_or_else(Vec::new, |it| {
                [walks.path(it.corner), vec![it.bearing(target)]].concat()
            })
        }
    }

    /// Each square of a path, with the steps that it takes to get so far.
    pub fn along(self, path: &[Direction]) -> impl Iterator<Item = (Square, usize)> {
        path.iter().scan((self.fighter.at, 0), move |(at, steps), &way| {
            *at = at.step(way);
            *steps += self.steps_into(*at)? as usize;
            Some((*at, *steps))
        })
    }

    /// As much of a path as it has the movement points for.
    pub fn curtail(self, mut path: Vec<Direction>) -> Vec<Direction> {
        let stride = self.fighter.stride();
        path.truncate(self.along(&path).take_while(|&(_, steps)| steps <= stride).count());
        path
    }

    /// The squares that it can still walk to this turn, each with the movement points then left.
    pub fn reach(self) -> Vec<(Square, i32)> {
        self.within(self.fighter.points).skip(1).collect()
    }

    /// The squares that it could strike on a fresh turn, if no one else moved.
    pub fn threat(self, rules: &Rules) -> impl Iterator<Item = Square> {
        let points = self.fighter.creature.profile(rules).movement - ACTION_COST;
        let is_ground = |_, next| self.field.ground(next).is_some_and(|it| !it.is_opaque());
        let filled =
            self.within(points).flat_map(|(at, _)| self.fighter.body().moved_to(at).squares());
        let beside = filled.flat_map(|square| square.neighbours(is_ground));
        BTreeSet::from_iter(beside).into_iter()
    }

    fn within(self, points: i32) -> impl Iterator<Item = (Square, i32)> {
        let walks = self.walks();
        let left = |&square| Some((square, points - STEP_COST * i32::from(walks.steps(square)?)));
        Vec::from_iter(walks.reached.iter().filter_map(left).take_while(|&(_, left)| left >= 0))
            .into_iter()
    }

    /// Its walks round everyone else.
    pub(super) fn walks(self) -> Walks {
        let mut is_taken = [false; SQUARES];
        let others = self.roster.present().filter(|&(id, _)| id != self.who);
        for square in others.flat_map(|(_, other)| other.body().squares()) {
            square.index(FIELD_SIZE).into_iter().for_each(|index| is_taken[index] = true);
        }
        let is_free = |square: Square| square.index(FIELD_SIZE).is_some_and(|it| !is_taken[it]);
        Walks::new(self.fighter.at, |corner| {
            let has_room = if self.fighter.size == 1 {
                is_free(corner)
            } else {
                self.fighter.body().moved_to(corner).squares().all(is_free)
            };
            has_room.then(|| self.steps_into(corner))?
        })
    }

    /// Its walks if it were alone on the field.
    pub(super) fn walks_alone(self) -> Walks {
        Walks::new(self.fighter.at, |square| self.steps_into(square))
    }

    /// The steps that entering a square takes, or `None` if the ground forbids it.
    pub(super) fn steps_into(self, square: Square) -> Option<i32> {
        let steps = |square| self.field.ground(square)?.steps_for(self.has);
        if self.fighter.size == 1 {
            return steps(square);
        }
        // The great stride over slow ground.
        self.fighter.body().moved_to(square).squares().all(|it| steps(it).is_some()).then_some(1)
    }

    /// Whether it can step from one square to the next. Members may also change places.
    pub(super) fn can_pass(self, from: Square, to: Square) -> bool {
        let is_friend = |id| self.fighter.is_member() && self.roster[id].is_member();
        self.gets_by(from, to)
            || (self.roster.occupant(to).is_some_and(is_friend) && self.field.is_passable(from))
    }

    /// Whether `to` is empty, or holds someone helpless whom it can drag back to `from`. A pet makes
    /// way for any member, even into a pool.
    pub(super) fn gets_by(self, from: Square, to: Square) -> bool {
        let mut others = self.roster.under(self.fighter.body().moved_to(to));
        let Some(other) = others.find(|&id| id != self.who) else { return true };
        let other = &self.roster[other];
        if self.fighter.size > 1 || other.size > 1 || other.is_thing() {
            false
        } else if other.attitude == Attitude::Tame && self.fighter.is_member() {
            self.field.is_passable(from)
                || matches!(self.field.ground(from), Some(Ground::Water | Ground::Lava))
        } else {
            other.gives_way_to(self.fighter.side) && self.field.is_passable(from)
        }
    }
}
