//! Reads a power's `effect` line.

use strum::{Display, VariantArray};

use crate::content::values::{flag, flags, flags_before, percentage};
use crate::rules::Relief;
use crate::rules::Status;
use crate::rules::magic::{Craft, Effect, Formula, Proviso};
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

/// What may follow `if`, besides a curse state or a percentage.
#[derive(Clone, Copy, Display, VariantArray)]
enum Test {
    Is,
    Outweighs,
    Side,
    Night,
}

pub(super) fn formula(line: &mut Line) -> Parsed<Formula> {
    line.parse("an amount such as 6, 3d4, 1d6/lvl or [(2+lvl/5)d4]")
}

/// Reads an effect, after any number of provisos.
pub(super) fn effect(line: &mut Line) -> Parsed<Effect> {
    let mut provisos = Vec::new();
    while let Some(proviso) = proviso(line)? {
        if provisos.len() == PROVISO_LIMIT {
            return Err(line.error(format!("an effect has at most {PROVISO_LIMIT} provisos")));
        }
        provisos.push(proviso);
    }
    let provide = |effect, proviso| Effect::Provided(proviso, Box::new(effect));
    Ok(provisos.into_iter().rfold(bare_effect(line)?, provide))
}

fn proviso(line: &mut Line) -> Parsed<Option<Proviso>> {
    Ok(Some(if line.eat("unless") {
        if line.eat("is") {
            Proviso::IsNot(flag(line)?)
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
        }
    }))
}

fn bare_effect(line: &mut Line) -> Parsed<Effect> {
    Ok(match line.keyword()? {
        Name::Damage => Effect::Damage(formula(line)?),
        Name::Strike => Effect::Strike(formula(line)?),
        Name::Heal => Effect::Heal(formula(line)?),
        Name::Restore => Effect::Restore,
        Name::Recharge => Effect::Recharge(formula(line)?),
        Name::Cure => Effect::Cure(ailment(line)?),
        Name::Inflict => Effect::Inflict(ailment(line)?),
        Name::Slay => Effect::Slay(formula(line)?),
        Name::Charm => Effect::Charm(
            line.keyword()?,
            if line.is_done() { Formula::default() } else { formula(line)? },
        ),
        Name::DrainExperience => Effect::DrainExperience(formula(line)?),
        Name::Steal => Effect::Steal(formula(line)?),
        Name::Bring => Effect::Bring(line.keyword()?, formula(line)?),
        Name::Relieve => Effect::Relieve(line.keyword()?, relief(line)?),
        Name::Grant => Effect::Grant(
            flags_before(&["for"], line)?,
            line.eat("for").then(|| formula(line)).transpose()?,
        ),
        Name::Revoke => Effect::Revoke(flags(line)?),
        Name::Toggle => Effect::Toggle(flags(line)?),
        Name::Slow => Effect::Slow,
        Name::Sate => Effect::Sate,
        Name::GainLevel => Effect::GainLevel,
        Name::DrainLevel => Effect::DrainLevel,
        Name::RestoreExperience => Effect::RestoreExperience,
        Name::Raise => Effect::Raise(line.keyword()?),
        Name::Sap => Effect::Sap(line.keyword()?, formula(line)?),
        Name::RestoreAttributes => Effect::RestoreAttributes,
        Name::Toughen => Effect::Toughen(formula(line)?),
        Name::Polymorph => Effect::Polymorph,
        Name::Beast => Effect::Beast,
        Name::Revert => Effect::Revert,
        Name::Uncurse => Effect::Uncurse(line.keyword()?),
        Name::Curse => Effect::Curse(formula(line)?),
        Name::Seduce => Effect::Seduce,
        Name::Teleport => Effect::Teleport(formula(line)?),
        Name::Banish => Effect::Banish(formula(line)?),
        Name::Duplicate => Effect::Duplicate,
        Name::Tame => Effect::Tame,
        Name::Summon => Effect::Summon(formula(line)?),
        Name::Reveal => Effect::Reveal,
        Name::Identify => Effect::Identify,
        Name::Dispel => Effect::Dispel,
        Name::Appraise => Effect::Craft(Craft::Appraise),
        Name::EnchantWeapon => Effect::Craft(Craft::EnchantWeapon(formula(line)?)),
        Name::EnchantArmor => Effect::Craft(Craft::EnchantArmor(formula(line)?)),
        Name::Charge => Effect::Craft(Craft::Charge(formula(line)?)),
        Name::BrandMissiles => Effect::Craft(Craft::BrandMissiles),
        Name::BrandWeapon => Effect::Craft(Craft::BrandWeapon),
        Name::Tin => Effect::Craft(Craft::Tin),
        Name::Bless => Effect::Bless(line.keyword()?),
        Name::Wonder => Effect::Wonder(line.keyword()?),
        Name::Detect => Effect::Detect(line.keyword()?),
        Name::Shape => Effect::Shape(line.keyword()?),
        Name::Quake => Effect::Quake(line.number(1..=20)?),
        Name::Travel => Effect::Travel(line.keyword()?),
    })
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
