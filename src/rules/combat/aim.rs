//! Whether the active fighter can take an aimed action, and where it can aim it.

use super::{ACTION_COST, Aim, Aura, Battle, whereabouts};
use crate::rules::magic::{Area, Caster, Effect, Nature, Power, Source, When, casting};
use crate::rules::{Refusal, Rules, Square, armament, calling, prayer};

const BOW_RANGE: i32 = 12;
const THROWING_RANGE: i32 = 6;
const TURNING_RANGE: i32 = 6;

impl Battle {
    /// Whether the active fighter can do this at all, wherever it is aimed.
    pub fn check_action(&self, rules: &Rules, aim: Aim) -> Result<(), Refusal> {
        self.check_means(rules, aim)?;
        if self.is_hushed(rules, aim, self[self.active()].at) {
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
            Aim::Fire if armament::missile(creature, rules).is_none() => Err(Refusal::NoBow),
            Aim::TurnUndead if !calling::turns_undead(creature, rules) => Err(Refusal::NotACleric),
            Aim::Jump if !whereabouts::can_jump(creature, rules) => Err(Refusal::NoJump),
            Aim::Fire | Aim::Jump | Aim::TurnUndead => Ok(()),
            Aim::Pray => prayer::check(creature),
            Aim::Invoke(source) => self.check_power(rules, source),
        }
    }

    fn check_power(&self, rules: &Rules, source: Source) -> Result<(), Refusal> {
        let creature = &self[self.active()].creature;
        let power = casting::power(creature, rules, source)?;
        if !matches!(power.when, When::Combat | When::Any) || power.area == Area::Item {
            return Err(Refusal::NotInCombat);
        }
        if power.area == Area::Lock {
            return Err(Refusal::Useless);
        }
        let is_fixed = self.surroundings.depth == 0 && self[self.active()].is_member();
        if is_fixed && power.has_effect(|it| matches!(it, Effect::World(it) if it.is_ruinous())) {
            return Err(Refusal::FixedGround);
        }
        if power.nature == Nature::Spell && self.is_dispelled() {
            return Err(Refusal::Dispelled);
        }
        casting::check_reading(creature, rules, source, &self.surroundings)
    }

    /// Whether silence would stop the active fighter doing this from a square.
    pub(super) fn is_hushed(&self, rules: &Rules, aim: Aim, from: Square) -> bool {
        self.is_spoken(rules, aim) && self.is_in(rules, Aura::Silence, from)
    }

    /// Whether the active fighter needs a voice for this.
    pub(super) fn is_spoken(&self, rules: &Rules, aim: Aim) -> bool {
        match aim {
            Aim::Fire | Aim::Jump => false,
            Aim::TurnUndead | Aim::Pray => true,
            Aim::Invoke(source) => casting::is_spoken(&self[self.active()].creature, rules, source),
        }
    }

    fn power_of<'a>(&self, rules: &'a Rules, aim: Aim) -> Option<&'a Power> {
        let Aim::Invoke(source) = aim else { return None };
        casting::power(&self[self.active()].creature, rules, source).ok().map(|power| &**power)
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
            Aim::Fire if armament::thrown(creature, rules).is_some() => Some(THROWING_RANGE),
            Aim::Fire => Some(BOW_RANGE),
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
}
