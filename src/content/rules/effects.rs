//! Reads a power's `effect` line.

use strum::{Display, VariantArray};

use crate::content::values::{flag, flags, flags_before, percentage};
use crate::rules::magic::{
    Clause, Craft, CreatureEffect, Effect, FighterEffect, Formula, Proviso, WorldEffect,
};
use crate::rules::{Condition, Relief, Status};
use crate::text::{Keyword, Line, Parsed};

const PROVISO_LIMIT: usize = 4;

#[derive(Clone, Copy, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Name {
    Damage,
    Strike,
    Heal,
    Restore,
    Recharge,
    Cure,
    Inflict,
    Slay,
    Charm,
    DrainExperience,
    Steal,
    Bring,
    Relieve,
    Grant,
    Revoke,
    Toggle,
    Slow,
    Sate,
    Enlighten,
    GainLevel,
    DrainLevel,
    RestoreExperience,
    Raise,
    Sap,
    RestoreAttributes,
    Toughen,
    Polymorph,
    Beast,
    Revert,
    Uncurse,
    Curse,
    Seduce,
    Deepen,
    Deplete,
    DrainMagic,
    Strip,
    Annihilate,
    Boon,
    Teleport,
    Banish,
    Duplicate,
    Tame,
    Summon,
    Reveal,
    Identify,
    Dispel,
    Appraise,
    EnchantWeapon,
    EnchantArmor,
    Charge,
    BrandMissiles,
    BrandWeapon,
    Tin,
    Bless,
    Wonder,
    Detect,
    Shape,
    Quake,
    Travel,
}

/// What may follow `charm`.
#[derive(Clone, Copy, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Charm {
    Armored,
    Shielded,
    Sheltered,
    Strong,
    Swift,
    Hasted,
    Dextrous,
    Invisible,
    BreathProof,
    Invincible,
    Afraid,
    Clumsy,
    Weakened,
    Slowed,
    Sluggish,
    Held,
}

/// What may follow `if`, besides a curse state or a percentage.
#[derive(Clone, Copy, Display, VariantArray)]
enum Test {
    Is,
    Outweighs,
    Side,
    Night,
    Has,
    Bare,
}

pub(super) fn formula(line: &mut Line) -> Parsed<Formula> {
    line.parse("an amount such as 6, 3d4, 1d6/lvl or [(2+lvl/5)d4]")
}

/// Reads an effect, after any number of provisos.
pub(super) fn clause(line: &mut Line) -> Parsed<Clause> {
    let mut provisos = Vec::new();
    while let Some(proviso) = proviso(line)? {
        if provisos.len() == PROVISO_LIMIT {
            return Err(line.error(format!("an effect has at most {PROVISO_LIMIT} provisos")));
        }
        provisos.push(proviso);
    }
    Ok(Clause { provisos, effect: effect(line)? })
}

fn proviso(line: &mut Line) -> Parsed<Option<Proviso>> {
    Ok(Some(if line.eat("unless") {
        if line.eat("is") {
            Proviso::IsNot(flag(line)?)
        } else if line.eat("has") {
            Proviso::Lacks(flag(line)?)
        } else if line.eat("bare") {
            Proviso::Bare(false)
        } else {
            Proviso::NotCurseState(line.keyword()?)
        }
    } else if !line.eat("if") {
        return Ok(None);
    } else if let Some(curse) = line.take(Keyword::from_word) {
        Proviso::CurseState(curse)
    } else if let Some(chance) = line.take(percentage) {
        Proviso::Chance(chance.into())
    } else {
        match line.keyword()? {
            Test::Is => Proviso::Is(flag(line)?),
            Test::Outweighs => Proviso::Outweighs(line.number(1..=u8::MAX)?),
            Test::Side => Proviso::Side(line.keyword()?),
            Test::Night => Proviso::Night,
            Test::Has => Proviso::Has(flag(line)?),
            Test::Bare => Proviso::Bare(true),
        }
    }))
}

fn effect(line: &mut Line) -> Parsed<Effect> {
    use CreatureEffect as C;
    use Effect::{Creature, Fighter, Item, World};
    use FighterEffect as F;
    use WorldEffect as W;
    Ok(match line.keyword()? {
        Name::Damage => Creature(C::Damage(formula(line)?)),
        Name::Strike => Creature(C::Strike(formula(line)?)),
        Name::Heal => Creature(C::Heal(formula(line)?)),
        Name::Restore => Creature(C::Restore),
        Name::Recharge => Creature(C::Recharge(formula(line)?)),
        Name::Cure => Creature(C::Cure(ailment(line)?)),
        Name::Inflict => Creature(C::Inflict(ailment(line)?)),
        Name::Slay => Creature(C::Slay(formula(line)?)),
        Name::Charm => Creature(C::Charm(
            charm(line)?,
            if line.is_done() { Formula::default() } else { formula(line)? },
        )),
        Name::DrainExperience => Creature(C::DrainExperience(formula(line)?)),
        Name::Steal => Creature(C::Steal(formula(line)?)),
        Name::Bring => Creature(C::Bring(condition(line)?, formula(line)?)),
        Name::Relieve => Creature(C::Relieve(condition(line)?, relief(line)?)),
        Name::Grant => Creature(C::Grant(
            flags_before(&["for"], line)?,
            line.eat("for").then(|| formula(line)).transpose()?,
        )),
        Name::Revoke => Creature(C::Revoke(flags(line)?)),
        Name::Toggle => Creature(C::Toggle(flags(line)?)),
        Name::Slow => Creature(C::Slow),
        Name::Sate => Creature(C::Sate),
        Name::Enlighten => Creature(C::Enlighten),
        Name::GainLevel => Creature(C::GainLevel),
        Name::DrainLevel => Creature(C::DrainLevel),
        Name::RestoreExperience => Creature(C::RestoreExperience),
        Name::Raise => Creature(C::Raise(line.keyword()?)),
        Name::Sap => Creature(C::Sap(line.keyword()?, formula(line)?)),
        Name::RestoreAttributes => Creature(C::RestoreAttributes),
        Name::Toughen => Creature(C::Toughen(formula(line)?)),
        Name::Polymorph => Creature(C::Polymorph),
        Name::Beast => Creature(C::Beast),
        Name::Revert => Creature(C::Revert),
        Name::Uncurse => Creature(C::Uncurse(line.keyword()?)),
        Name::Curse => Creature(C::Curse(formula(line)?)),
        Name::Seduce => Creature(C::Seduce),
        Name::Deepen => Creature(C::Deepen(formula(line)?)),
        Name::Deplete => Creature(C::Deplete(formula(line)?)),
        Name::DrainMagic => Creature(C::DrainMagic(formula(line)?)),
        Name::Strip => Creature(C::Strip),
        Name::Annihilate => Creature(C::Annihilate),
        Name::Boon => Creature(C::Owe(line.keyword()?)),
        Name::Teleport => Fighter(F::Teleport(formula(line)?)),
        Name::Banish => Fighter(F::Banish(formula(line)?)),
        Name::Duplicate => Fighter(F::Duplicate),
        Name::Tame => Fighter(F::Tame),
        Name::Summon => Fighter(F::Summon(formula(line)?)),
        Name::Reveal => Fighter(F::Reveal),
        Name::Identify => Fighter(F::Identify),
        Name::Dispel => Fighter(F::Dispel),
        Name::Appraise => Item(Craft::Appraise),
        Name::EnchantWeapon => Item(Craft::EnchantWeapon(formula(line)?)),
        Name::EnchantArmor => Item(Craft::EnchantArmor(formula(line)?)),
        Name::Charge => Item(Craft::Charge(formula(line)?)),
        Name::BrandMissiles => Item(Craft::BrandMissiles),
        Name::BrandWeapon => Item(Craft::BrandWeapon),
        Name::Tin => Item(Craft::Tin),
        Name::Bless => World(W::Bless(line.keyword()?)),
        Name::Wonder => World(W::Wonder(line.keyword()?)),
        Name::Detect => World(W::Detect(line.keyword()?)),
        Name::Shape => World(W::Shape(line.keyword()?)),
        Name::Quake => World(W::Quake(line.number(1..=20)?)),
        Name::Travel => World(W::Travel(line.keyword()?)),
    })
}

fn charm(line: &mut Line) -> Parsed<Condition> {
    Ok(match line.keyword()? {
        Charm::Armored => Condition::Armored,
        Charm::Shielded => Condition::Shielded,
        Charm::Sheltered => Condition::Sheltered,
        Charm::Strong => Condition::Strong,
        Charm::Swift => Condition::Swift,
        Charm::Hasted => Condition::Quickened,
        Charm::Dextrous => Condition::Dextrous,
        Charm::Invisible => Condition::Invisible,
        Charm::BreathProof => Condition::BreathProof,
        Charm::Invincible => Condition::Invincible,
        Charm::Afraid => Condition::Afraid,
        Charm::Clumsy => Condition::Clumsy,
        Charm::Weakened => Condition::Weakened,
        Charm::Slowed => Condition::Slowed,
        Charm::Sluggish => Condition::Sluggish,
        Charm::Held => Condition::Paralyzed,
    })
}

/// Only those that a save can hold may be given turns to run.
fn condition(line: &mut Line) -> Parsed<Condition> {
    if let Some(condition) =
        line.take(|word| Condition::from_word(word).filter(|it| Condition::COUNTED.contains(it)))
    {
        return Ok(condition);
    }
    let spellings: Vec<_> = Condition::COUNTED.iter().map(|it| it.spelling()).collect();
    line.convert(format!("one of {}", spellings.join(", ")), |_| None)
}

/// The other statuses follow from hit points.
fn ailment(line: &mut Line) -> Parsed<Status> {
    line.convert("asleep, paralyzed, poisoned, stoned or dead", |word| {
        Status::from_word(word).filter(|it| !matches!(it, Status::Ok | Status::Unconscious))
    })
}

/// Reads `[PERCENT%] [TURNS]`. With neither, all of it goes.
fn relief(line: &mut Line) -> Parsed<Relief> {
    if line.is_done() {
        return Ok(Relief::WHOLE);
    }
    let percent = line.take(percentage).unwrap_or(0).into();
    Ok(Relief { percent, turns: if line.is_done() { 0 } else { line.number(1..=9999)? } })
}
