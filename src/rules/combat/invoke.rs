//! Aimed actions: arrows, turning undead, jumps, prayers, and powers of every kind.

use std::sync::Arc;

use super::{Aim, Battle, Consequence, FighterId, Referee, Report};
use crate::rules::magic::{self, Area, Caster, Outcome, Power, Source, casting};
use crate::rules::{
    Attribute, Condition, Intrinsics, Rules, Square, Stance, Status, health, prayer,
};

/// Bounds the work of one use of a power.
pub(super) const SHOT_LIMIT: i32 = 9;

impl Battle {
    /// Carries out an action that [`Battle::check_aim`] has allowed.
    pub(super) fn act(&mut self, referee: &mut Referee, aim: Aim, square: Square) {
        let (rules, who) = (referee.rules, self.active());
        let square = if self.area(rules, aim).needs_aim() { square } else { self[who].at };
        let target = self.occupant(square);
        if square != self[who].at {
            (self[who].facing, self[who].quarry) = (self[who].at.bearing(square), target);
        }
        match (aim, self.field.obstruction(self[who].at, square), target) {
            (Aim::Jump, ..) => self.displace(who, square),
            (Aim::Pray, ..) => {
                let altar = self.surroundings.altar;
                let outcomes = prayer::pray(&mut self[who].creature, rules, referee.rng, altar);
                self.report(rules, who, outcomes);
            }
            (_, Some(wall), _) => {
                self.reports.push(Report::Wasted { who, wall });
                match aim {
                    Aim::Invoke(source) => drop(self.pay(referee, source)),
                    Aim::Fire => drop(self.nock(referee)),
                    _ => {}
                }
            }
            (Aim::Invoke(source), ..) => self.invoke(referee, source, square),
            (Aim::Fire, _, Some(whom)) => self.attack(referee, whom, Stance::Ranged),
            (Aim::TurnUndead, _, Some(whom)) => self.turn_undead(referee, whom),
            (_, _, None) => {}
        }
    }

    pub(super) fn turning_chance(&self, rules: &Rules, whom: FighterId) -> i32 {
        let cleric = &self[self.active()].creature;
        let undead = self[whom].creature.monster(rules);
        undead.map_or(0, |it| {
            it.turning_chance(cleric.level, cleric.attribute(rules, Attribute::Wisdom))
        })
    }

    fn turn_undead(&mut self, referee: &mut Referee, whom: FighterId) {
        let rules = referee.rules;
        self.reports.push(Report::Turning { who: self.active(), whom });
        let outcome = match self.turning_chance(rules, whom) {
            0 => Some(Outcome::Unaffected),
            chance if referee.rng.percent(chance) => {
                health::inflict(&mut self[whom].creature, rules, Status::Dead)
            }
            _ => Some(Outcome::Resisted),
        };
        self.report(rules, whom, Vec::from_iter(outcome));
    }

    /// Pays for a power, and tells whether it works.
    fn pay(&mut self, referee: &mut Referee, source: Source) -> bool {
        let who = self.active();
        if let Source::Item(slot) = source {
            let item = self[who].creature.pack.get(slot);
            self.consequences.extend(item.map(|item| Consequence::Used(item.kind)));
        }
        let outcomes =
            casting::pay_for(&mut self[who].creature, referee.rules, referee.rng, source);
        let works = !outcomes.contains(&Outcome::Fizzled);
        self.report(referee.rules, who, outcomes);
        works
    }

    fn invoke(&mut self, referee: &mut Referee, source: Source, square: Square) {
        let (rules, who) = (referee.rules, self.active());
        let Ok(power) = casting::power(&self[who].creature, rules, source) else { return };
        let caster = Caster::using(rules, &self[who].creature, source).amid(&self.surroundings);
        if !self.pay(referee, source) {
            return;
        }
        for power in power.unfold(referee.rng, caster) {
            let shots =
                power.shots.as_ref().map(|shots| shots.roll(referee.rng, caster.bases(None)));
            for _ in 0..shots.unwrap_or(1).min(SHOT_LIMIT) {
                self.discharge(referee, &power, caster, square);
            }
        }
    }

    fn discharge(
        &mut self,
        referee: &mut Referee,
        power: &Arc<Power>,
        caster: Caster,
        square: Square,
    ) {
        let (rules, who) = (referee.rules, self.active());
        let beam_chance = power.beam.as_ref().map(|chance| chance.mean(caster.bases(None)));
        let is_beam = beam_chance.is_some_and(|chance| referee.rng.percent(chance));
        let area = if is_beam { Area::Beam } else { power.area };
        let square = if area.needs_aim() { square } else { self[who].at };
        let (to, squares) = (self.impact(area, square), self.footprint(rules, area, square));
        self.reports.push(Report::Invoked { who, power: power.clone(), to, squares });
        let from = self[who].at;
        for whom in self.victims(rules, area, square) {
            if self.quenches(power.element, from.line_to(to).chain([self[whom].at])) {
                self.reports.push(Report::Changed("The flames swallow the ice."));
            } else {
                self.strike(referee, power, caster.at_range(self.fall_off(area, to, whom)), whom);
            }
        }
        for effect in power.world_effects(rules, referee.rng, caster) {
            self.alter(referee, effect, power.span(caster), square);
        }
    }

    /// Works a power on one of its victims, or on its user if it is reflected.
    pub(super) fn strike(
        &mut self,
        referee: &mut Referee,
        power: &Power,
        caster: Caster,
        mut whom: FighterId,
    ) {
        let (rules, who) = (referee.rules, self.active());
        if self[whom].side != self[who].side {
            self[who].creature.conditions.remove(Condition::Invisible);
            if power.is_ray() && self[whom].creature.has(rules, Intrinsics::REFLECTION) {
                self.report(rules, whom, vec![Outcome::Reflected]);
                whom = who;
            }
        }
        let applied = magic::apply(power, rules, referee.rng, caster, &mut self[whom].creature);
        self.report(rules, whom, applied.outcomes);
        for effect in applied.left {
            self.relocate(referee, effect, caster, whom, power);
        }
    }
}
