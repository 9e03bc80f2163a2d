//! How far a power takes hold of a creature: immunity, the saving throw, and what softens damage.

use super::{Basis, Caster, Element, Nature, Power, Save};
use crate::rules::{
    Attribute, Condition, Creature, Intrinsics, Rng, Rules, Traits, health, senses,
};

/// Added to the chance of resisting a spell.
const MIGHTY_RESISTANCE: i32 = 25;
const UNSEEN_RESISTANCE: i32 = 20;
const MAGIC_RESISTANCE: i32 = 30;
/// Monsters up to this level never make the standard saving throw.
const LAST_HELPLESS_LEVEL: i32 = 11;

/// Whether the target is of a kind that a power can affect at all.
pub(crate) fn can_affect(power: &Power, rules: &Rules, target: &Creature) -> bool {
    let traits = target.traits(rules);
    let warded = match power.nature {
        Nature::Breath => target.is(Condition::BreathProof),
        Nature::Missile => target.is(Condition::Invincible),
        Nature::Gaze => senses::is_blind(target, rules),
        Nature::Natural | Nature::Spell | Nature::Innate | Nature::Trap => false,
    };
    (power.only.is_empty() || traits.intersects(power.only))
        && !traits.intersects(power.spares | power.element.harmless_to())
        && target.level <= power.level_limit
        && !warded
        && !target.has(rules, power.foiled_by | Intrinsics::INVULNERABILITY)
}

/// The percentage chance that the target makes its saving throw.
pub(crate) fn chance(power: &Power, rules: &Rules, caster: Caster, target: &Creature) -> i32 {
    let above_average =
        |attribute| i32::from(target.attribute(rules, attribute)) - i32::from(Attribute::AVERAGE);
    let luck = || above_average(Attribute::Luck);
    let fortitude = || {
        let bonuses = [
            (target.traits(rules).contains(Traits::MIGHTY), MIGHTY_RESISTANCE),
            (senses::is_invisible(target, rules), UNSEEN_RESISTANCE),
            (power.is_magic() && target.has(rules, Intrinsics::MAGIC_RESISTANCE), MAGIC_RESISTANCE),
        ];
        let bonus: i32 = bonuses.into_iter().filter(|(has, _)| *has).map(|(_, it)| it).sum();
        luck() + above_average(Attribute::Endurance) + bonus
    };
    let (level, dexterity) = (i32::from(target.caster_level()), Attribute::Dexterity);
    let blunders = || power.nature == Nature::Trap && target.has(rules, Intrinsics::FUMBLING);
    let percent = match power.save {
        Save::None => return 0,
        Save::Dodge if !target.can_act() || blunders() => return 0,
        Save::Standard => {
            let (ways, sides) = standard_odds(caster, target);
            return 100 * ways / sides;
        }
        Save::Flat => 30 + fortitude(),
        Save::Level => 35 + 5 * (level - i32::from(caster.level)) + fortitude(),
        Save::Body => {
            75 + (luck() + above_average(Attribute::Endurance) + above_average(dexterity)) * 2 / 3
        }
        Save::Dodge => 25 + 3 * above_average(dexterity) + luck(),
    };
    percent.clamp(5, 95)
}

pub(super) fn is_resisted(
    power: &Power,
    rules: &Rules,
    rng: &mut Rng,
    caster: Caster,
    target: &Creature,
) -> bool {
    match power.save {
        Save::None => false,
        Save::Standard => {
            let (ways, sides) = standard_odds(caster, target);
            rng.die(sides as u16) <= ways
        }
        _ => rng.percent(chance(power, rules, caster, target)),
    }
}

/// What is left of an amount of a power's damage, after all that softens it.
pub(crate) fn soften(power: &Power, rules: &Rules, target: &Creature, damage: i32) -> i32 {
    let is_physical = matches!(power.nature, Nature::Missile | Nature::Trap)
        || (power.nature == Nature::Natural
            && matches!(power.element, Element::Poison | Element::Stone));
    let halver = match power.nature {
        _ if power.is_magic() => Intrinsics::HALF_SPELL_DAMAGE,
        _ if is_physical => Intrinsics::HALF_PHYSICAL_DAMAGE,
        _ => Intrinsics::empty(),
    };
    // Magic resistance is no help against force that is not magic.
    let is_mundane = power.element == Element::Force && !power.is_magic();
    let damage = if is_mundane {
        damage
    } else {
        health::after_resistance(target, rules, power.element, damage)
    };
    let damage = if target.has(rules, halver) { (damage + 1) / 2 } else { damage };
    damage.saturating_mul(target.conditions.unwarded()) / 100
}

/// The target resists on so many faces of a die with so many sides.
fn standard_odds(caster: Caster, target: &Creature) -> (i32, i32) {
    let power = caster.bases(None)(Basis::Power);
    match i32::from(target.level) {
        ..=LAST_HELPLESS_LEVEL => (0, 1),
        level if level > power => (1, 1),
        level => (level - LAST_HELPLESS_LEVEL, power - LAST_HELPLESS_LEVEL + 1),
    }
}
