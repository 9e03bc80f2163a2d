//! Weapon skills, which grow with the blows that are landed.

use enum_map::Enum;
use strum::{Display, VariantArray};

use crate::rules::magic::Outcome;
use crate::rules::{Creature, Rules};

/// A kind of weapon. Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum WeaponSkill {
    BareHands,
    Dagger,
    ShortSword,
    Broadsword,
    LongSword,
    TwoHandedSword,
    Sabre,
    Axe,
    PickAxe,
    Club,
    Mace,
    MorningStar,
    Flail,
    Hammer,
    Quarterstaff,
    Spear,
    Lance,
    Whip,
    UnicornHorn,
    Bow,
    Crossbow,
    Dart,
    Boomerang,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub(crate) enum Proficiency {
    #[default]
    Unskilled,
    Basic,
    Skilled,
    Expert,
}

impl Proficiency {
    pub fn earned_by(hits: u16) -> Self {
        Self::VARIANTS.iter().copied().rfind(|rank| rank.hits_needed() <= hits).unwrap_or_default()
    }

    pub fn hits_needed(self) -> u16 {
        match self {
            Self::Unskilled => 0,
            Self::Basic => 20,
            Self::Skilled => 80,
            Self::Expert => 180,
        }
    }

    /// What it adds to the roll to hit, and to damage.
    pub fn edge(self) -> (i32, i32) {
        match self {
            Self::Unskilled => (-2, -1),
            Self::Basic => (0, 0),
            Self::Skilled => (2, 1),
            Self::Expert => (3, 2),
        }
    }
}

/// `None` for a creature with no calling, to which all weapons are alike.
pub(crate) fn proficiency(
    creature: &Creature,
    rules: &Rules,
    skill: WeaponSkill,
) -> Option<Proficiency> {
    Some(creature.career.as_ref()?.proficiency(rules, skill))
}

/// Blows struck in a borrowed shape teach nothing.
pub(crate) fn note_hit(
    creature: &mut Creature,
    rules: &Rules,
    skill: WeaponSkill,
) -> Option<Outcome> {
    creature.career.as_mut().filter(|_| creature.form.is_none())?.note_hit(rules, skill)
}
