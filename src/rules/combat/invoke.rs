//! Aimed actions: arrows, turning undead, and powers of every kind.

use super::{ACTION_COST, Aim, Battle, Fighter, FighterId, Referee, Report};
use crate::rules::magic::{Area, Caster, Charm, Effect, Nature, Outcome, Power, Source, When};
use crate::rules::{Attribute, Gear, Refusal, Rules, Square, Status};

const BOW_RANGE: i32 = 12;
const TURNING_RANGE: i32 = 6;
/// How far from its target a spell for several finds the others.
const SPREAD: i16 = 3;

impl Battle {
    /// Whether the active fighter can do this at all, wherever it is aimed.
    pub fn check_action(&self, rules: &Rules, aim: Aim) -> Result<(), Refusal> {
        let creature = &self[self.active()].creature;
        match aim {
            Aim::Fire
                if !creature.has_bow(rules)
                    || creature.pack.readied_slot(rules, Gear::Arrows).is_none() =>
            {
                return Err(Refusal::NoBow);
            }
            Aim::TurnUndead
                if !creature.class_rules(rules).is_some_and(|class| class.turns_undead) =>
            {
                return Err(Refusal::NotACleric);
            }
            Aim::Fire | Aim::TurnUndead => {}
            Aim::Invoke(source) => {
                let power = creature.power(rules, source)?;
                if !matches!(power.when, When::Combat | When::Any) {
                    return Err(Refusal::NotInCombat);
                }
                if power.area == Area::Lock {
                    return Err(Refusal::Useless);
                }
                if power.nature == Nature::Spell && self.is_dispelled() {
                    return Err(Refusal::Dispelled);
                }
            }
        }
        self.check_points(ACTION_COST)
    }

    fn power_of<'a>(&self, rules: &'a Rules, aim: Aim) -> Option<&'a Power> {
        let Aim::Invoke(source) = aim else { return None };
        self[self.active()].creature.power(rules, source).ok().map(|power| &**power)
    }

    pub fn area(&self, rules: &Rules, aim: Aim) -> Area {
        self.power_of(rules, aim).map_or(Area::Targets(1), |power| power.area)
    }

    /// The range in squares, or `None` if it has no limit.
    pub fn reach(&self, rules: &Rules, aim: Aim) -> Option<i32> {
        match aim {
            Aim::Fire => Some(BOW_RANGE),
            Aim::TurnUndead => Some(TURNING_RANGE),
            Aim::Invoke(_) => {
                self.power_of(rules, aim)?.reach(Caster::of(rules, &self[self.active()].creature))
            }
        }
    }

    /// A wall in the way is no reason to refuse: the shot is simply wasted.
    pub(super) fn check_aim(&self, rules: &Rules, aim: Aim, square: Square) -> Result<(), Refusal> {
        self.check_action(rules, aim)?;
        let (who, area) = (self.active(), self.area(rules, aim));
        let target = self.occupant(square).filter(|&whom| {
            matches!(aim, Aim::Invoke(_)) || (whom != who && self[whom].is_standing())
        });
        match self.reach(rules, aim) {
            _ if !area.needs_aim() => Ok(()),
            _ if self.field.ground(square).is_none()
                || (matches!(area, Area::Targets(_)) && target.is_none()) =>
            {
                Err(Refusal::NoTarget)
            }
            Some(reach) if i32::from(self[who].at.range_to(square)) > reach => {
                Err(Refusal::OutOfRange(reach))
            }
            _ => Ok(()),
        }
    }

    /// Whom an area takes in when the active fighter aims it at a square.
    pub(super) fn victims(&self, area: Area, square: Square) -> Vec<FighterId> {
        let side = self[self.active()].side;
        let living = self.present().filter(|(_, fighter)| fighter.creature.status.is_living());
        let chosen = |keep: &dyn Fn(&Fighter) -> bool| {
            living
                .clone()
                .filter(|(_, fighter)| keep(fighter))
                .map(|(id, _)| id)
                .collect::<Vec<_>>()
        };
        match (area, self.occupant(square)) {
            (Area::Targets(1), Some(first)) => vec![first],
            (Area::Targets(count), Some(first)) => {
                let mut near = chosen(&|other| {
                    other.side == self[first].side && other.at.range_to(square) <= SPREAD
                });
                near.sort_by_key(|&id| self[id].at.steps_to(square));
                near.truncate(count.into());
                near
            }
            (Area::Square(across), _) => {
                chosen(&|other| other.at.range_to(square) <= i16::from(across / 2))
            }
            (Area::Party, _) => chosen(&|other| other.side == side),
            (Area::Foes, _) => chosen(&|other| other.side != side),
            (Area::All, _) => chosen(&|_| true),
            _ => Vec::new(),
        }
    }

    /// The squares that an area covers, for showing before and as it strikes.
    pub fn footprint(&self, area: Area, square: Square) -> Vec<Square> {
        let Area::Square(across) = area else {
            return self.victims(area, square).into_iter().map(|id| self[id].at).collect();
        };
        let block = square.surroundings(i16::from(across / 2));
        block.filter(|&at| self.field.ground(at).is_some()).collect()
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
            (_, Some(wall), _) => {
                match aim {
                    Aim::Fire => drop(self.nock(rules)),
                    Aim::TurnUndead => {}
                    Aim::Invoke(source) => self[who].creature.pay_for(rules, source),
                }
                self.reports.push(Report::Wasted { who, wall });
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
        undead.map_or(0, |undead| {
            undead.turning_chance(cleric.level, cleric.attribute(Attribute::Wisdom))
        })
    }

    fn turn_undead(&mut self, referee: &mut Referee, whom: FighterId) {
        self.reports.push(Report::Turning { who: self.active(), whom });
        let outcome = match self.turning_chance(referee.rules, whom) {
            0 => Some(Outcome::Unaffected),
            chance if referee.rng.percent(chance) => self[whom].creature.afflict(Status::Dead),
            _ => Some(Outcome::Resisted),
        };
        self.report(whom, Vec::from_iter(outcome));
    }

    fn invoke(&mut self, referee: &mut Referee, source: Source, square: Square) {
        let (rules, who) = (referee.rules, self.active());
        let Ok(power) = self[who].creature.power(rules, source) else { return };
        let caster = Caster::of(rules, &self[who].creature);
        self[who].creature.pay_for(rules, source);
        let squares = self.footprint(power.area, square);
        self.reports.push(Report::Invoked { who, power: power.clone(), to: square, squares });
        for whom in self.victims(power.area, square) {
            if self[whom].side != self[who].side {
                self[who].creature.charms.remove(Charm::Invisible);
            }
            let outcomes = power.apply(rules, referee.rng, caster, &mut self[whom].creature);
            self.report(whom, outcomes);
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
}
