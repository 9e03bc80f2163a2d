//! Coming, going and moving by other means than walking: jumps, teleports, summons, banishment.

use super::field::Walks;
use super::{Battle, Consequence, FIELD_SIZE, Fighter, FighterId, Referee, Report, Side};
use crate::rules::magic::{Area, Caster, FighterEffect, Outcome, Power};
use crate::rules::{
    Attitude, Conduct, Creature, Intrinsics, Origin, Rules, Square, Traits, health, intrinsic,
    monster,
};

/// The square of the distance that jumping boots carry their wearer.
const BOOTED_JUMP: i16 = 9;
/// And that of a knight's move.
const KNIGHTS_JUMP: i16 = 5;
/// A teleport of more than this takes a monster off the field.
const FAR: i32 = 2 * FIELD_SIZE as i32;
/// No more are summoned or copied once a battle has had this many in it.
const FIGHTER_LIMIT: usize = 50;

impl Battle {
    fn is_vacant(&self, square: Square) -> bool {
        self.field.is_passable(square) && self.occupant(square).is_none()
    }

    /// Whether the active fighter could jump to a square. One born to it jumps as in chess.
    pub fn is_landing(&self, rules: &Rules, square: Square) -> bool {
        let me = &self[self.active()];
        let reach = (square.x - me.at.x).pow(2) + (square.y - me.at.y).pow(2);
        let carries = |origin| match origin {
            Origin::Level(_) => reach == KNIGHTS_JUMP,
            _ => reach <= BOOTED_JUMP,
        };
        intrinsic::origins_of(&me.creature, rules, Intrinsics::JUMPING).any(carries)
            && self.is_vacant(square)
            && self.field.obstruction(me.at, square).is_none()
    }

    pub(super) fn displace(&mut self, who: FighterId, to: Square) {
        self[who].at = to;
        self.reports.push(Report::Displaced { who, to });
    }

    /// Takes a monster off the field, leaving neither spoils nor experience.
    pub(super) fn remove(&mut self, rules: &Rules, whom: FighterId) {
        self[whom].fled = true;
        self.report(rules, whom, vec![Outcome::Vanished]);
    }

    /// Carries out an effect on whereabouts that has taken hold.
    pub(super) fn relocate(
        &mut self,
        referee: &mut Referee,
        effect: &FighterEffect,
        caster: Caster,
        whom: FighterId,
        power: &Power,
    ) {
        let (rules, who) = (referee.rules, self.active());
        let is_gone = self[whom].fled || !(self[whom].is_standing() || whom == who);
        match effect {
            FighterEffect::Reveal => {
                self.reports.push(Report::Revealed { whom, quarry: self.quarry_of(rules, whom) })
            }
            FighterEffect::Identify => self.reports.push(Report::Identified(whom)),
            FighterEffect::Dispel => {
                let rounds = power.span(caster).map_or(u32::MAX, i32::unsigned_abs);
                self.ether_returns = self.round.saturating_add(rounds);
            }
            FighterEffect::Teleport(_)
            | FighterEffect::Banish(_)
            | FighterEffect::Duplicate
            | FighterEffect::Tame
                if is_gone => {}
            FighterEffect::Teleport(range) => {
                let range = range.roll(referee.rng, caster.bases(None));
                self.teleport(referee, whom, range);
            }
            FighterEffect::Banish(toll) => {
                let toll = toll.roll(referee.rng, caster.bases(None));
                self.banish(rules, whom, toll, power.area);
            }
            FighterEffect::Duplicate if !self[whom].is_member() && !self.is_unique(rules, whom) => {
                self.admit(self[whom].creature.clone(), whom);
            }
            FighterEffect::Tame
                if self[whom].side == Side::Monsters && self[who].side == Side::Party =>
            {
                (self[whom].side, self[whom].attitude) = (Side::Party, Attitude::Tame);
                self.report(rules, whom, vec![Outcome::Tamed]);
            }
            FighterEffect::Duplicate | FighterEffect::Tame => {}
            FighterEffect::Summon(count) => {
                let user = &self[who].creature;
                let own =
                    user.body(rules).map(|body| body.calls.clone()).filter(|it| !it.is_empty());
                let calls = own.unwrap_or_else(|| {
                    monster::ordinary(rules, |level| level <= user.caster_level())
                });
                for _ in 0..count.roll(referee.rng, caster.bases(None)).min(FIGHTER_LIMIT as i32) {
                    if let Some(&kind) = referee.rng.pick(&calls) {
                        self.admit(Creature::spawn(rules, referee.rng, kind), who);
                    }
                }
            }
        }
    }

    pub(super) fn is_unique(&self, rules: &Rules, whom: FighterId) -> bool {
        self[whom].creature.traits(rules).contains(Traits::UNIQUE)
    }

    /// It lands where it could have walked to, so that no one is walled up. With control, it lands
    /// as far from its foes as it can.
    fn teleport(&mut self, referee: &mut Referee, whom: FighterId, range: i32) {
        let (rules, from) = (referee.rules, self[whom].at);
        if range > FAR && !self[whom].is_member() && !self.is_unique(rules, whom) {
            return self.remove(rules, whom);
        }
        let mut open = Walks::from(from, |square| self.field.is_passable(square)).reached;
        open.retain(|&square| self.is_vacant(square) && i32::from(from.range_to(square)) <= range);
        let to = if self[whom].creature.has(rules, Intrinsics::TELEPORT_CONTROL) {
            open.iter().max_by_key(|&&square| self.distance_from_foes(whom, square))
        } else {
            referee.rng.pick(&open)
        };
        if let Some(&to) = to {
            self.displace(whom, to);
            self.report(rules, whom, vec![Outcome::Teleported]);
        }
    }

    fn banish(&mut self, rules: &Rules, whom: FighterId, toll: i32, area: Area) {
        let (who, creature) = (self.active(), &self[whom].creature);
        let Some((kind, monster)) = creature.body_kind().zip(creature.monster(rules)) else {
            return;
        };
        if self.is_unique(rules, whom) {
            return self.report(rules, whom, vec![Outcome::Unaffected]);
        }
        self.remove(rules, whom);
        let is_kin = |id| rules.monsters[id].family == monster.family;
        let is_told = |it: &Consequence| matches!(it, Consequence::Banished(id) if is_kin(*id));
        if area == Area::Kin && !self.consequences.iter().any(is_told) {
            self.consequences.push(Consequence::Banished(kind));
            self.judge_conduct(rules, Conduct::Banishing(monster));
        }
        let outcomes = health::wound(&mut self[who].creature, rules, toll);
        self.report(rules, who, outcomes);
    }

    /// Brings a creature onto the field beside a friend. It acts from the next round.
    fn admit(&mut self, creature: Creature, friend: FighterId) {
        let Fighter { side, at, facing, .. } = self[friend];
        let near = Walks::from(at, |square| self.field.is_passable(square)).reached;
        let place = near.into_iter().find(|at| self.is_vacant(*at) && !self.glyphs.contains(at));
        if let Some(at) = place.filter(|_| self.fighters.len() < FIGHTER_LIMIT) {
            let attitude = if side == Side::Party { Attitude::Tame } else { Attitude::Hostile };
            self.reports.push(Report::Arrived(FighterId(self.fighters.len())));
            self.fighters.push(Fighter { attitude, ..Fighter::new(creature, side, at, facing) });
        }
    }
}

pub(crate) fn can_jump(creature: &Creature, rules: &Rules) -> bool {
    creature.has(rules, Intrinsics::JUMPING) && !creature.has(rules, Intrinsics::WOUNDED_LEGS)
}
