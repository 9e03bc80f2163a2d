//! Weapon skills, which grow with the blows that are landed.

use enum_map::Enum;
use strum::{Display, VariantArray};

use super::magic::Outcome;
use super::{Creature, Rules, Stance};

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

impl Creature {
    /// `None` for a creature with no calling, to which all weapons are alike.
    pub fn proficiency(&self, rules: &Rules, arm: WeaponSkill) -> Option<Proficiency> {
        let hits = self.vocation.as_ref()?.practice[arm];
        let earned = Proficiency::VARIANTS.iter().rfind(|rank| rank.hits_needed() <= hits)?;
        Some(self.calling(rules)?.arms[arm].min(*earned))
    }

    /// The skill that its blows or shots call on.
    pub(super) fn arm(&self, rules: &Rules, stance: Stance) -> WeaponSkill {
        let mut arms = self.arms(rules, stance).filter_map(|item| rules.items[item.kind].arm);
        arms.next().unwrap_or(WeaponSkill::BareHands)
    }

    pub(super) fn note_hit(&mut self, rules: &Rules, arm: WeaponSkill) -> Option<Outcome> {
        let before = self.proficiency(rules, arm).filter(|_| self.form.is_none())?;
        let hits = &mut self.vocation.as_mut()?.practice[arm];
        *hits = hits.saturating_add(1);
        let now = self.proficiency(rules, arm)?;
        (now > before).then_some(Outcome::Practised(arm, now))
    }
}
