//! Aimed actions: arrows, turning undead, jumps, prayers, and powers of every kind.

use std::sync::Arc;

use super::{ACTION_COST, Aim, Aura, Battle, Consequence, FighterId, Referee, Report};
use crate::rules::magic::{Area, Caster, Charm, Effect, Nature, Outcome, Power, Source, When};
use crate::rules::{Attribute, Intrinsics, Refusal, Rules, Square, Status};

const BOW_RANGE: i32 = 12;
const THROWING_RANGE: i32 = 6;
const TURNING_RANGE: i32 = 6;
/// Bounds the work of one use of a power.
pub(super) const SHOT_LIMIT: i32 = 9;

impl Battle {
    /// Whether the active fighter can do this at all, wherever it is aimed.
    pub fn check_action(&self, rules: &Rules, aim: Aim) -> Result<(), Refusal> {
        self.check_means(rules, aim)?;
        if self.is_spoken(rules, aim) && self.is_in(rules, Aura::Silence, self[self.active()].at) {
            return Err(Refusal::Silenced);
        }
        self.check_points(ACTION_COST)
    }

    /// Whether the active fighter could do this, given a voice and the movement points.
    pub(super) fn check_means(&self, rules: &Rules, aim: Aim) -> Result<(), Refusal> {
        let creature = &self[self.active()].creature;
        if !matches!(aim, Aim::Invoke(_)) {
            creature.check_able()?;
        }
        match aim {
            Aim::Fire if creature.missile(rules).is_none() => Err(Refusal::NoBow),
            Aim::TurnUndead if !creature.turns_undead(rules) => Err(Refusal::NotACleric),
            Aim::Jump if !creature.can_jump(rules) => Err(Refusal::NoJump),
            Aim::Fire | Aim::Jump | Aim::TurnUndead => Ok(()),
            Aim::Pray => creature.check_prayer(),
            Aim::Invoke(source) => self.check_power(rules, source),
        }
    }

    fn check_power(&self, rules: &Rules, source: Source) -> Result<(), Refusal> {
        let creature = &self[self.active()].creature;
        let power = creature.power(rules, source)?;
        if !matches!(power.when, When::Combat | When::Any) || power.area == Area::Item {
            return Err(Refusal::NotInCombat);
        }
        if power.area == Area::Lock {
            return Err(Refusal::Useless);
        }
        let is_fixed = self.surroundings.depth == 0 && self[self.active()].is_member();
        if is_fixed && power.has_effect(Effect::is_ruinous) {
            return Err(Refusal::FixedGround);
        }
        if power.nature == Nature::Spell && self.is_dispelled() {
            return Err(Refusal::Dispelled);
        }
        creature.check_reading(rules, source, &self.surroundings)
    }

    /// Whether silence would stop the active fighter doing this.
    pub(super) fn is_spoken(&self, rules: &Rules, aim: Aim) -> bool {
        match aim {
            Aim::Fire | Aim::Jump => false,
            Aim::TurnUndead | Aim::Pray => true,
            Aim::Invoke(source) => self[self.active()].creature.is_spoken(rules, source),
        }
    }

    fn power_of<'a>(&self, rules: &'a Rules, aim: Aim) -> Option<&'a Power> {
        let Aim::Invoke(source) = aim else { return None };
        self[self.active()].creature.power(rules, source).ok().map(|power| &**power)
    }

    pub fn area(&self, rules: &Rules, aim: Aim) -> Area {
        match aim {
            Aim::Fire | Aim::TurnUndead => Area::Targets(1),
            Aim::Jump => Area::Square(1),
            Aim::Pray => Area::User,
            Aim::Invoke(_) => {
                self.power_of(rules, aim).map_or(Area::Targets(1), |power| power.area)
            }
        }
    }

    /// The range in squares, or `None` if it has no limit.
    pub fn reach(&self, rules: &Rules, aim: Aim) -> Option<i32> {
        let creature = &self[self.active()].creature;
        match aim {
            Aim::Fire => Some(if creature.has_bow(rules) { BOW_RANGE } else { THROWING_RANGE }),
            Aim::TurnUndead => Some(TURNING_RANGE),
            Aim::Jump | Aim::Pray => None,
            Aim::Invoke(_) => self.power_of(rules, aim)?.reach(Caster::of(rules, creature)),
        }
    }

    /// A wall in the way is no reason to refuse: the shot is simply wasted.
    pub fn check_aim(&self, rules: &Rules, aim: Aim, square: Square) -> Result<(), Refusal> {
        self.check_action(rules, aim)?;
        let (who, area) = (self.active(), self.area(rules, aim));
        let target = self.occupant(square).filter(|&whom| {
            matches!(aim, Aim::Invoke(_)) || (whom != who && self[whom].is_standing())
        });
        match self.reach(rules, aim) {
            _ if aim == Aim::Jump && !self.is_landing(rules, square) => Err(Refusal::BadLanding),
            _ if !area.needs_aim() => Ok(()),
            _ if self.field.ground(square).is_none()
                || (matches!(area, Area::Targets(_) | Area::Kin) && target.is_none()) =>
            {
                Err(Refusal::NoTarget)
            }
            Some(reach) if i32::from(self[who].at.range_to(square)) > reach => {
                Err(Refusal::OutOfRange(reach))
            }
            _ => Ok(()),
        }
    }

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
                let outcomes = self[who].creature.pray(rules, referee.rng, altar);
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
            (Aim::Fire, _, Some(whom)) => self.attack(referee, whom, true),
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
                self[whom].creature.afflict(rules, Status::Dead)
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
        let outcomes = self[who].creature.pay_for(referee.rules, referee.rng, source);
        let works = !outcomes.contains(&Outcome::Fizzled);
        self.report(referee.rules, who, outcomes);
        works
    }

    fn invoke(&mut self, referee: &mut Referee, source: Source, square: Square) {
        let (rules, who) = (referee.rules, self.active());
        let Ok(power) = self[who].creature.power(rules, source) else { return };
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
            self.alter(referee, effect, square);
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
            self[who].creature.charms.remove(Charm::Invisible);
            if power.is_ray() && self[whom].creature.has(rules, Intrinsics::REFLECTION) {
                self.report(rules, whom, vec![Outcome::Reflected]);
                whom = who;
            }
        }
        let applied = power.begin(rules, referee.rng, caster, &mut self[whom].creature);
        self.report(rules, whom, applied.outcomes);
        for effect in applied.left {
            self.relocate(referee, effect, caster, whom, power.area);
        }
        for effect in &power.effects {
            match effect {
                Effect::Reveal => self
                    .reports
                    .push(Report::Revealed { whom, quarry: self.quarry_of(rules, whom) }),
                Effect::Identify => self.reports.push(Report::Identified(whom)),
                Effect::Dispel => {
                    let rounds = power.span(caster).map_or(u32::MAX, i32::unsigned_abs);
                    self.ether_returns = self.round.saturating_add(rounds);
                }
                _ => {}
            }
        }
    }
}
