//! What an action is worth to the fighter who takes it, in tenths of a hit point of damage.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::invoke::SHOT_LIMIT;
use super::{Aim, Aura, Battle, FighterId, Side};
use crate::rules::magic::{Caster, Charm, Effect, Formula, Power, Resisted, Shaping, Source};
use crate::rules::{Condition, Creature, Intrinsics, Rules, Status, Traits};

/// Hurting a friend counts this many times more than hurting a foe.
const FRIENDSHIP: i32 = 4;
/// The rounds for which an aura is expected to go on working.
const AURA_ROUNDS: i32 = 2;

/// One power, in the hands of one caster.
#[derive(Clone, Copy)]
struct Use<'a> {
    rules: &'a Rules,
    power: &'a Power,
    caster: Caster,
}

impl Battle {
    /// The worth of the active fighter's blows or arrows against a foe.
    pub(super) fn attack_worth(&self, rules: &Rules, whom: FighterId, shooting: bool) -> i32 {
        let target = &self[whom].creature;
        let expected = self.matchup(rules, whom, shooting).expected();
        // Sleepers can wait, since a blow would wake them. So can what bites back.
        let bites_back = !shooting && target.body(rules).is_some_and(|it| it.riposte.is_some());
        let urgency = if target.can_act() && !bites_back { 2 } else { 1 };
        self.damage_worth(whom, expected) * urgency / 2
    }

    /// Damage beyond a creature's hit points is wasted, but felling it is worth extra.
    fn damage_worth(&self, whom: FighterId, tenths: i32) -> i32 {
        let health = 10 * self[whom].creature.health.now.max(1);
        if tenths >= health { health + self.menace(whom) } else { tenths.max(0) }
    }

    /// Roughly what a fighter does in a turn.
    fn menace(&self, whom: FighterId) -> i32 {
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
            && let Ok(power) = me.creature.power(rules, source)
        {
            let caster = Caster::of(rules, &me.creature);
            let mut worths = self.power_worths(Use { rules, power, caster }, targets);
            if let Source::Book(spell) = source
                && worths.iter().any(|&worth| worth > 0)
            {
                let success = 100 - me.creature.failure_chance(rules, spell).unwrap_or(0);
                worths.iter_mut().for_each(|worth| *worth = *worth * success / 100);
            }
            return worths;
        }
        let worth = |&whom: &FighterId| match aim {
            _ if self[whom].side == me.side || !self[whom].is_standing() => 0,
            Aim::Fire => self.attack_worth(rules, whom, true),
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
        let ground: i32 = power.effects.iter().map(|effect| self.ground_worth(effect)).sum();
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
        if (full, resisted) == (0, 0) || !power.can_affect(rules, creature) {
            0
        } else if rebounds() {
            self.gain(self.active(), full)
        } else {
            let chance = power.resist_chance(rules, caster, creature);
            self.gain(whom, (full * (100 - chance) + resisted * chance) / 100)
        }
    }

    fn ground_worth(&self, effect: &Effect) -> i32 {
        let who = self.active();
        let is_beset =
            || is_failing(&self[who].creature) && self.distance_from_foes(who, self[who].at) == 1;
        match effect {
            Effect::Shape(Shaping::Light) if self.surroundings.is_dark => self.menace(who),
            Effect::Shape(Shaping::Glyph | Shaping::Rune)
                if is_beset() && !self.glyphs.contains(&self[who].at) =>
            {
                2 * self.menace(who)
            }
            _ => 0,
        }
    }

    /// How much worse off an effect leaves a creature. Help is negative.
    fn harm(&self, it: Use, effect: &Effect, whom: FighterId) -> i32 {
        let (Use { rules, power, caster }, creature) = (it, &self[whom].creature);
        let mean = |formula: &Formula| formula.mean(caster.bases(Some(creature)));
        let wound = |damage| {
            self.damage_worth(whom, 10 * power.softened(rules, creature, caster.felt(damage)))
        };
        let (downfall, menace) = (self.damage_worth(whom, i32::MAX), self.menace(whom));
        match effect {
            Effect::Provided(proviso, effect) => {
                self.harm(it, effect, whom) * proviso.chance(rules, caster, Some(creature)).max(0)
                    / 100
            }
            Effect::Cure(status) if creature.status == *status => -60 * i32::from(creature.level),
            _ if creature.vocation.is_some() && !creature.status.is_living() => 0,
            Effect::Damage(amount) => wound(mean(amount)),
            Effect::Strike(amount) => wound(mean(amount) - creature.profile(rules).armor),
            Effect::Slay(amount) if creature.traits(rules).contains(Traits::MIGHTY) => {
                wound(mean(amount))
            }
            Effect::Slay(_) | Effect::Inflict(Status::Dead | Status::Stoned) => downfall,
            Effect::Inflict(status) if !creature.can_act() || creature.status == *status => 0,
            Effect::Inflict(Status::Asleep)
                if creature.has(rules, Intrinsics::SLEEP_RESISTANCE) =>
            {
                0
            }
            Effect::Inflict(Status::Poisoned) => downfall * 2 / 3,
            Effect::Inflict(_) => 2 * menace,
            Effect::Heal(amount) => -healing(creature, 10 * mean(amount)),
            Effect::Restore => -healing(creature, i32::MAX),
            Effect::Charm(charm, _) if creature.charms.has(*charm) => 0,
            Effect::Charm(Charm::Invincible, _) => -menace,
            Effect::Charm(charm, _) if charm.is_harmful() => menace / 2,
            Effect::Charm(..) => -menace / 4,
            Effect::DrainExperience(_)
            | Effect::Steal(_)
            | Effect::DrainLevel
            | Effect::Curse(_)
            | Effect::Sap(..) => menace,
            _ => self.hindrance(it, effect, whom),
        }
    }

    /// As [`Battle::harm`], for what changes a creature's state or place.
    fn hindrance(&self, it: Use, effect: &Effect, whom: FighterId) -> i32 {
        let (rules, creature, menace) = (it.rules, &self[whom].creature, self.menace(whom));
        let is_self = whom == self.active();
        let is_losing = || {
            let side = self[self.active()].side;
            self.present().filter(|(_, it)| it.side == side && is_failing(&it.creature)).count() > 1
        };
        match *effect {
            Effect::Bring(condition, _)
                if creature.is(condition) || creature.is_proof_against(rules, condition) =>
            {
                0
            }
            // A foe that runs off takes its experience with it.
            Effect::Bring(Condition::Terrified, _) if !self[whom].is_member() && !is_losing() => 0,
            Effect::Bring(condition, _) if condition.is_harmful() => gravity(condition, menace),
            Effect::Bring(..) => -menace / 4,
            Effect::Relieve(condition, _) if creature.is(condition) && condition.is_harmful() => {
                -gravity(condition, 20 * i32::from(creature.level))
            }
            Effect::Slow if !creature.charms.has(Charm::Sluggish) => menace / 3,
            Effect::Grant(intrinsics, _) if creature.has(rules, intrinsics) => 0,
            Effect::Grant(intrinsics, _) if intrinsics.intersects(Intrinsics::BURDENS) => {
                menace / 2
            }
            Effect::Grant(intrinsics, Some(_)) => -self.boon_worth(rules, intrinsics, whom),
            Effect::Summon(_) if is_self => -menace,
            Effect::Teleport(_)
                if is_self
                    && is_failing(creature)
                    && self.distance_from_foes(whom, self[whom].at) == 1 =>
            {
                -menace
            }
            // To be rid of a foe in these ways is to lose what it is worth.
            Effect::Teleport(_) | Effect::Banish(_)
                if !is_self && !self.is_unique(rules, whom) && is_losing() =>
            {
                3 * menace
            }
            Effect::Polymorph if self[self.active()].side == Side::Monsters => menace,
            _ => 0,
        }
    }

    /// An aura is worth what it does to those that it would reach. A resistance is worth having
    /// for each foe that has a power of its element.
    fn boon_worth(&self, rules: &Rules, intrinsics: Intrinsics, whom: FighterId) -> i32 {
        let bearer = &self[whom];
        // One of the party who falls silent gives up casting too.
        let is_muted = bearer.is_member() && intrinsics.contains(Intrinsics::SILENCE);
        let others =
            self.present().filter(|&(id, it)| (id != whom || is_muted) && it.is_standing());
        let worth_of = |(id, other): (FighterId, &super::Fighter)| {
            let reaches = |aura: &&Aura| {
                intrinsics.contains(aura.intrinsic())
                    && other.at.range_to(bearer.at) <= aura.radius()
            };
            let mut powers = other.creature.talents(rules).iter().map(|talent| &talent.power);
            let is_foe = other.side != bearer.side;
            let harm = match Aura::VARIANTS.iter().find(reaches) {
                Some(Aura::Halo) if is_foe => {
                    self.menace(id) / if self.is_known(rules, id) { 4 } else { 1 }
                }
                Some(Aura::Umbra) if !other.creature.traits(rules).intersects(Traits::UNHOLY) => {
                    self.menace(id) / 4
                }
                Some(Aura::Silence)
                    if (other.is_member() && other.creature.magic.now > 0)
                        || powers.clone().any(|it| it.is_spoken()) =>
                {
                    self.menace(id)
                }
                Some(&aura) => self.damage_worth(
                    id,
                    10 * AURA_ROUNDS * aura.harm(rules, &bearer.creature, &other.creature),
                ),
                None if is_foe
                    && powers.any(|it| it.element.resisted_by().intersects(intrinsics)) =>
                {
                    self.menace(id) / 4
                }
                None => 0,
            };
            if is_foe { harm } else { -harm * FRIENDSHIP }
        };
        others.map(worth_of).sum()
    }
}

fn is_failing(creature: &Creature) -> bool {
    3 * creature.health.now < creature.health.most
}

/// Healing is for those who are down, or nearly so.
fn healing(creature: &Creature, tenths: i32) -> i32 {
    match (creature.health.now, tenths.min(10 * creature.health.missing())) {
        (..=0, healed) if healed > -10 * creature.health.now => {
            3 * healed + 40 * i32::from(creature.level)
        }
        (_, healed) if is_failing(creature) => 2 * healed,
        _ => 0,
    }
}

/// The harm of an ill to a fighter of this menace.
fn gravity(ill: Condition, menace: i32) -> i32 {
    match ill {
        Condition::Petrifying | Condition::Sick => 5 * menace,
        Condition::Paralyzed | Condition::Confused | Condition::Terrified => 3 * menace / 2,
        Condition::Blind => menace / 2,
        _ => menace / 8,
    }
}
