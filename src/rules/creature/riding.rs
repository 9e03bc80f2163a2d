//! Getting onto a steed, and off it again.

use super::Creature;
use crate::rules::combat::TRIPPING_ODDS;
use crate::rules::magic::Outcome;
use crate::rules::{
    Abilities, Burden, Condition, Dice, Id, IntrinsicSource, Intrinsics, Monster, Origin, Rng,
    Rules, Stance, Status, WeaponSkill, armament, health, load, weapon_skill,
};

/// A rider's level and the steed's tameness must together reach a roll of this die.
const MOUNTING_DIE: u16 = 20;
const FALL: Dice = Dice::new(1, 6);
const LAME_TURNS: Dice = Dice::new(1, 5).plus(4);
/// With a lance, the percentage chance of a joust for each rank of skill.
const JOUST_CHANCE: i32 = 20;
/// What it does, besides a point for each of the rider's levels.
const JOUST: Dice = Dice::new(2, 10);
const JOUST_STUN: Dice = Dice::new(1, 3);

pub(crate) fn steed(creature: &Creature) -> Option<Id<Monster>> {
    creature.acquired.sources().iter().find_map(|source| match source.origin {
        Origin::Steed(kind) => Some(kind),
        _ => None,
    })
}

/// Whether it is worth its trying.
pub(crate) fn can_mount(creature: &Creature, rules: &Rules) -> bool {
    creature.can_act()
        && creature.form.is_none()
        && steed(creature).is_none()
        && !creature.has(rules, Intrinsics::WOUNDED_LEGS | Intrinsics::PUNISHMENT)
        && load::burden(creature, rules) < Some(Burden::Stressed)
}

/// A knight slips only when fumbling or confused, as anyone then does.
pub(crate) fn mount(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    kind: Id<Monster>,
    tameness: u8,
) -> Vec<Outcome> {
    let is_steady = !creature.has(rules, Intrinsics::FUMBLING) && !creature.is(Condition::Confused);
    let is_deft = creature.has_ability(rules, Abilities::CHIVALRY)
        || rng.die(MOUNTING_DIE) <= i32::from(creature.level) + i32::from(tameness);
    if !(is_steady && is_deft) {
        return [vec![Outcome::Slipped], health::wound(creature, rules, FALL.roll(rng))].concat();
    }
    let intrinsics = Intrinsics::RIDING | (rules.monsters[kind].intrinsics & Intrinsics::FLYING);
    creature.acquired.add(IntrinsicSource { intrinsics, origin: Origin::Steed(kind), turns: None });
    vec![Outcome::Mounted]
}

/// A turn in the saddle. One who fumbles, is struck down or changes shape comes off the hard way.
pub(super) fn keep_seat(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    has: Intrinsics,
) -> Vec<Outcome> {
    let is_down = creature.status() == Status::Unconscious;
    let mut loses_seat = || {
        is_down
            || creature.form.is_some()
            || (has.contains(Intrinsics::FUMBLING) && rng.one_in(TRIPPING_ODDS))
    };
    if !(has.contains(Intrinsics::RIDING) && loses_seat()) {
        return Vec::new();
    }
    creature.acquired.unhorse();
    let mut outcomes = vec![Outcome::Unhorsed];
    outcomes.extend(health::lame(creature, LAME_TURNS.roll(rng)));
    if !is_down {
        outcomes.append(&mut health::wound(creature, rules, FALL.roll(rng)));
    }
    outcomes
}

/// For when a fight ends before the turn in which a rider would have come off.
pub(crate) fn unseat_if_down(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
) -> Vec<Outcome> {
    let has = creature.intrinsics(rules) & Intrinsics::RIDING;
    keep_seat(creature, rules, rng, has)
}

/// What a rider's lance may do to a target that it has hit.
pub(crate) fn joust(rider: &Creature, rules: &Rules, rng: &mut Rng) -> Option<Joust> {
    let has_lance = armament::skill_in_use(rider, rules, Stance::Melee) == WeaponSkill::Lance;
    let rank = weapon_skill::proficiency(rider, rules, WeaponSkill::Lance)? as i32 + 1;
    (has_lance && steed(rider).is_some() && rng.percent(JOUST_CHANCE * rank)).then(|| Joust {
        damage: JOUST.roll(rng) + i32::from(rider.level),
        stun: JOUST_STUN.roll(rng),
    })
}

pub(crate) struct Joust {
    damage: i32,
    /// In turns.
    stun: i32,
}

impl Joust {
    pub fn strike(self, target: &mut Creature, rules: &Rules) -> Vec<Outcome> {
        let damage = self.damage * target.conditions.unwarded() / 100;
        let mut outcomes = [vec![Outcome::Jousted], health::wound(target, rules, damage)].concat();
        outcomes.extend(health::add_condition(target, rules, Condition::Stunned, self.stun));
        outcomes
    }
}
