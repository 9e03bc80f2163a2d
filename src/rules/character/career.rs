//! A character's life in a calling.

use enum_map::EnumMap;

use crate::rules::magic::Outcome;
use crate::rules::{Attribute, Calling, Id, Proficiency, Rules, Sex, WeaponSkill};

pub(crate) const EXERCISE_PER_POINT: i8 = 100;

/// Magic that needs the player to say what it is to do. Saves store this by its order, so variants
/// are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum Boon {
    Wish,
    /// A shape to take.
    Shape,
    /// A kind of monster to be wiped out.
    Genocide,
    /// The same, with all its family.
    Extinction,
    /// A kind of monster, which is sent for instead.
    Plague,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Career {
    pub calling: Id<Calling>,
    pub sex: Sex,
    /// Blows landed with each kind of weapon.
    pub practice: EnumMap<WeaponSkill, u16>,
    /// Use and abuse of each attribute, which at a hundred either way move it by a point.
    pub exercise: EnumMap<Attribute, i8>,
    /// Turns lived. It wraps round.
    pub age: u32,
    /// What has been added to the most mana that the tables give, or taken from it.
    pub mana_gained: i16,
    /// Those that wait for the player to choose, oldest first.
    pub boons: Vec<Boon>,
    /// What has brought it down, for as long as it stays down.
    pub undoing: String,
}

impl Career {
    pub const MANA_LIMIT: i32 = 999;
    pub const BOON_LIMIT: usize = 9;
    pub const UNDOING_LIMIT: usize = 40;

    pub fn new(calling: Id<Calling>, sex: Sex) -> Self {
        Self {
            calling,
            sex,
            practice: EnumMap::default(),
            exercise: EnumMap::default(),
            age: 0,
            mana_gained: 0,
            boons: Vec::new(),
            undoing: String::new(),
        }
    }

    pub fn title<'a>(&self, rules: &'a Rules, level: u8) -> Option<&'a str> {
        let (_, title) =
            rules.callings[self.calling].titles.iter().rfind(|(from, _)| *from <= level)?;
        Some(&title[self.sex])
    }

    /// What practice has earned, as far as the calling allows.
    pub fn proficiency(&self, rules: &Rules, skill: WeaponSkill) -> Proficiency {
        Proficiency::earned_by(self.practice[skill]).min(rules.callings[self.calling].arms[skill])
    }

    pub fn owe(&mut self, boon: Boon) -> Option<Outcome> {
        (self.boons.len() < Self::BOON_LIMIT)
            .then(|| self.boons.push(boon))
            .map(|()| Outcome::Owed(boon))
    }

    /// Counts a blow that has landed.
    pub fn note_hit(&mut self, rules: &Rules, skill: WeaponSkill) -> Option<Outcome> {
        let before = self.proficiency(rules, skill);
        self.practice[skill] = self.practice[skill].saturating_add(1);
        let now = self.proficiency(rules, skill);
        (now > before).then_some(Outcome::Practised(skill, now))
    }

    /// Counts use or abuse of an attribute, and tells whether that has come to a whole point.
    pub fn exert(&mut self, attribute: Attribute, by: i8) -> bool {
        let tally = &mut self.exercise[attribute];
        *tally = tally.saturating_add(by);
        let is_point = tally.unsigned_abs() >= EXERCISE_PER_POINT.unsigned_abs();
        if is_point {
            *tally = 0;
        }
        is_point
    }
}
