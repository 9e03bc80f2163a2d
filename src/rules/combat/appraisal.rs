//! What an action is worth to the fighter who takes it, in tenths of a hit point of damage.

use std::collections::BTreeMap;

use super::harm::is_failing;
use super::invoke::SHOT_LIMIT;
use super::{Aim, Battle, FighterId};
use crate::rules::magic::{
    Caster, Effect, Power, Resisted, Shaping, Source, WorldEffect, casting, failure, resistance,
};
use crate::rules::{Intrinsics, Rules, Stance};

/// Hurting a friend counts this many times more than hurting a foe.
pub(super) const FRIENDSHIP: i32 = 4;

/// One power, in the hands of one caster.
#[derive(Clone, Copy)]
pub(super) struct Use<'a> {
    pub rules: &'a Rules,
    pub power: &'a Power,
    pub caster: Caster,
}

impl Battle {
    /// The worth of the active fighter's blows or arrows against a foe.
    pub(super) fn attack_worth(&self, rules: &Rules, whom: FighterId, stance: Stance) -> i32 {
        let target = &self[whom].creature;
        let expected = self.matchup(rules, whom, stance).expected();
        // Sleepers can wait, since a blow would wake them. So can what bites back.
        let bites_back = stance == Stance::Melee
            && self.riposte(rules, whom).or(self.bare_peril(rules, whom)).is_some();
        let urgency = if target.can_act() && !bites_back { 2 } else { 1 };
        self.damage_worth(whom, expected) * urgency / 2
    }

    /// Damage beyond a creature's hit points is wasted, but felling it is worth extra.
    pub(super) fn damage_worth(&self, whom: FighterId, tenths: i32) -> i32 {
        let health = 10 * self[whom].creature.health.now.max(1);
        if tenths >= health { health + self.menace(whom) } else { tenths.max(0) }
    }

    /// Roughly what a fighter does in a turn.
    pub(super) fn menace(&self, whom: FighterId) -> i32 {
        let creature = &self[whom].creature;
        if creature.can_act() { 20 + 20 * i32::from(creature.level) } else { 0 }
    }

    /// What so much harm to a fighter is worth to the active one.
    fn gain(&self, whom: FighterId, harm: i32) -> i32 {
        match harm {
            _ if self[whom].side != self[self.active()].side => harm,
            1.. => -harm * FRIENDSHIP,
            _ => -harm,
        }
    }

    /// What an action is worth when it is aimed at each of these fighters.
    pub(super) fn action_worths(&self, rules: &Rules, aim: Aim, targets: &[FighterId]) -> Vec<i32> {
        let me = &self[self.active()];
        if let Aim::Invoke(source) = aim
            && let Ok(power) = casting::power(&me.creature, rules, source)
        {
            let caster = Caster::of(rules, &me.creature);
            let mut worths = self.power_worths(Use { rules, power, caster }, targets);
            if let Source::Book(spell) = source
                && worths.iter().any(|&worth| worth > 0)
            {
                let success = 100 - failure::chance(&me.creature, rules, spell).unwrap_or(0);
                worths.iter_mut().for_each(|worth| *worth = *worth * success / 100);
            }
            return worths;
        }
        let worth = |&whom: &FighterId| match aim {
            _ if self[whom].side == me.side || !self[whom].is_standing() => 0,
            Aim::Fire => self.attack_worth(rules, whom, Stance::Ranged),
            Aim::TurnUndead => {
                self.damage_worth(whom, i32::MAX) * self.turning_chance(rules, whom) / 100
            }
            Aim::Jump | Aim::Pray | Aim::Invoke(_) => 0,
        };
        targets.iter().map(worth).collect()
    }

    /// A lottery is judged by its middling prize.
    fn power_worths(&self, it: Use, targets: &[FighterId]) -> Vec<i32> {
        let Use { power, caster, .. } = it;
        let worths_of = |power| self.power_worths(Use { power, ..it }, targets);
        let prize =
            power.lottery.as_ref().and_then(|it| it.prize(it.roll.mean(caster.bases(None))));
        let mut worths = match prize {
            Some(prize) => worths_of(prize).into_iter().map(|worth| worth / 2).collect(),
            None => self.discharge_worths(it, targets),
        };
        for sequel in &power.sequels {
            worths.iter_mut().zip(worths_of(sequel)).for_each(|(worth, more)| *worth += more);
        }
        worths
    }

    fn discharge_worths(&self, it: Use, targets: &[FighterId]) -> Vec<i32> {
        let (Use { rules, power, caster }, me) = (it, &self[self.active()]);
        let shots = power.shots.as_ref().map_or(1, |shots| shots.mean(caster.bases(None)));
        let ground: i32 = power.certain_effects().map(|effect| self.ground_worth(effect)).sum();
        let spares_friends = me.is_member() && power.area.bursts();
        // Most victims are caught by several aims, and are appraised once for each range.
        let mut stakes = BTreeMap::new();
        let worth = |&target: &FighterId| {
            let (square, mut total) = (self[target].at, 0);
            let impact = self.impact(power.area, square);
            for whom in self.victims(rules, power.area, square) {
                let range = self.fall_off(power.area, impact, whom);
                let stake = *stakes.entry((whom, range)).or_insert_with(|| {
                    self.stake(Use { caster: caster.at_range(range), ..it }, whom)
                });
                if spares_friends && stake < 0 && self[whom].side == me.side {
                    return 0;
                }
                if !self.quenches(power.element, me.at.line_to(impact).chain([self[whom].at])) {
                    total += stake;
                }
            }
            ground + shots.min(SHOT_LIMIT) * total
        };
        targets.iter().map(worth).collect()
    }

    /// What the active fighter gains by a power that reaches one victim.
    fn stake(&self, it: Use, whom: FighterId) -> i32 {
        let (Use { rules, power, caster }, creature) = (it, &self[whom].creature);
        let harm = |effect| self.harm(it, effect, whom);
        let full: i32 = power.effects.iter().map(harm).sum();
        let resisted = match &power.resisted {
            Resisted::Nothing => 0,
            Resisted::HalfDamage => full / 2,
            Resisted::Instead(effect) => harm(effect),
        };
        let rebounds = || {
            let is_wary = self[self.active()].is_member() && whom != self.active();
            is_wary && power.is_ray() && creature.has(rules, Intrinsics::REFLECTION)
        };
        if (full, resisted) == (0, 0) || !resistance::can_affect(power, rules, creature) {
            0
        } else if rebounds() {
            self.gain(self.active(), full)
        } else {
            let chance = resistance::chance(power, rules, caster, creature);
            self.gain(whom, (full * (100 - chance) + resisted * chance) / 100)
        }
    }

    fn ground_worth(&self, effect: &Effect) -> i32 {
        let who = self.active();
        let is_beset =
            || is_failing(&self[who].creature) && self.distance_from_foes(who, self[who].at) == 1;
        match effect {
            Effect::World(WorldEffect::Shape(Shaping::Light)) if self.surroundings.is_dark => {
                self.menace(who)
            }
            Effect::World(WorldEffect::Shape(Shaping::Glyph | Shaping::Rune))
                if is_beset() && !self.glyphs.contains(&self[who].at) =>
            {
                2 * self.menace(who)
            }
            _ => 0,
        }
    }
}
