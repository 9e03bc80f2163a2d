//! Callings, and what a character who follows one has beyond a class.

use bitflags::bitflags;
use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use super::magic::{Discipline, Memory};
use super::{
    Alignment, Attribute, Attributes, Class, Creature, Dice, Faith, Hunger, Icon, Id, Intrinsics,
    ItemKind, KitLine, Proficiency, Race, Recruit, Rng, Rules, WeaponSkill,
};

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Enum, Display, VariantArray)]
pub(crate) enum Sex {
    #[default]
    Male,
    Female,
}

bitflags! {
    /// A calling's special abilities and codes of honour.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Abilities: u16 {
        /// Knows any gem at sight.
        const GEM_LORE = 1;
        /// Knows any weapon or armor at sight.
        const ARMS_LORE = 1 << 1;
        /// Knows at sight what is blessed or cursed.
        const SENSES_CURSES = 1 << 2;
        const TURNS_UNDEAD = 1 << 3;
        /// Gains in alignment by healing the tame and the peaceful.
        const MERCY = 1 << 4;
        /// May eat its own kind.
        const CANNIBALISM = 1 << 5;
        /// Orcs are never peaceful to a party that has one.
        const ORC_FEUD = 1 << 6;
        /// Catches a thrown hammer as it returns.
        const HAMMER_CATCHING = 1 << 7;
        const CHIVALRY = 1 << 8;
        const BUSHIDO = 1 << 9;
        const THIEVERY = 1 << 10;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Calling {
    pub name: String,
    pub description: String,
    /// The class that it fights as.
    pub class: Class,
    pub icons: EnumMap<Sex, Id<Icon>>,
    /// `None` where the player chooses.
    pub side: Option<Alignment>,
    pub race: Option<Race>,
    /// Added to the attributes that are rolled.
    pub leanings: EnumMap<Attribute, i8>,
    pub discipline: Option<Discipline>,
    /// Each with the level from which it is held, lowest first.
    pub titles: Vec<(u8, EnumMap<Sex, String>)>,
    /// Each with the level that brings it.
    pub intrinsics: Vec<(u8, Intrinsics)>,
    pub abilities: Abilities,
    /// How far practice can take it with each kind of weapon.
    pub arms: EnumMap<WeaponSkill, Proficiency>,
    pub kit: Vec<KitLine>,
    pub gold: Dice,
    /// The artifact that its god gives first.
    pub first_gift: Option<Id<ItemKind>>,
    /// The artifact that the quest yields.
    pub prize: Option<Id<ItemKind>>,
}

impl Calling {
    /// Rolls a recruit of the race asked for, unless the calling fixes it.
    pub fn roll(&self, rules: &Rules, rng: &mut Rng, race: Race) -> Recruit {
        let mut recruit = Recruit::roll(rules, rng, self.race.unwrap_or(race));
        for (attribute, score) in &mut recruit.attributes {
            let most = rules.tables.maximums[attribute].min(Attribute::MOST_AT_BIRTH);
            *score = score.saturating_add_signed(self.leanings[attribute]).min(most);
            *score = Attribute::LEAST.max(*score);
        }
        recruit
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vocation {
    pub calling: Id<Calling>,
    pub sex: Sex,
    pub faith: Faith,
    pub nutrition: i32,
    pub memory: Memory,
    /// What Remembrance restores.
    pub best_experience: u32,
    /// Regaining a lost level brings no second stat point or gain in skill.
    pub best_level: u8,
    /// Points that have been drained, and can be restored.
    pub sapped: Attributes,
    /// Use and abuse of each attribute, which at a hundred either way move it by a point.
    pub exercise: EnumMap<Attribute, i8>,
    /// Blows landed with each kind of weapon.
    pub practice: EnumMap<WeaponSkill, u16>,
    /// Fractions of a point, in hundred-thousandths. They are kept, but never shown.
    pub health_part: u32,
    pub mana_part: u32,
    /// Turns lived. It wraps round.
    pub age: u32,
}

/// What the player chooses for a character of a calling.
#[derive(Clone, Debug)]
pub(crate) struct NewCharacter {
    pub name: String,
    pub calling: Id<Calling>,
    pub sex: Sex,
    /// It counts only where the calling leaves it open.
    pub side: Alignment,
    pub recruit: Recruit,
}

impl NewCharacter {
    /// A first-level character with no kit.
    pub fn enlist(&self, rules: &Rules) -> Creature {
        let calling = &rules.callings[self.calling];
        let icon = calling.icons[self.sex];
        let mut creature = self.recruit.enlist(rules, calling.class, self.name.clone(), icon);
        creature.vocation = Some(Box::new(Vocation {
            calling: self.calling,
            sex: self.sex,
            faith: Faith::new(calling.side.unwrap_or(self.side)),
            nutrition: Hunger::WELL_FED,
            memory: Memory::default(),
            best_experience: creature.experience,
            best_level: creature.level,
            sapped: Attributes::default(),
            exercise: EnumMap::default(),
            practice: EnumMap::default(),
            health_part: 0,
            mana_part: 0,
            age: 0,
        }));
        creature.magic = super::Pool::full(creature.most_mana(rules));
        creature
    }
}

impl Creature {
    pub fn calling<'a>(&self, rules: &'a Rules) -> Option<&'a Calling> {
        self.vocation.as_ref().map(|vocation| &rules.callings[vocation.calling])
    }

    /// The name of its calling, or else of its class.
    pub fn trade(&self, rules: &Rules) -> Option<String> {
        let calling = self.calling(rules).map(|calling| calling.name.clone());
        calling.or_else(|| self.class().map(|class| class.to_string()))
    }

    pub fn has_ability(&self, rules: &Rules, ability: Abilities) -> bool {
        self.calling(rules).is_some_and(|calling| calling.abilities.intersects(ability))
    }

    pub fn title<'a>(&self, rules: &'a Rules) -> Option<&'a str> {
        let titles = &self.calling(rules)?.titles;
        let (_, title) = titles.iter().rfind(|(level, _)| *level <= self.level)?;
        Some(&title[self.vocation.as_ref()?.sex])
    }

    /// A calling takes the place of its class's own gifts and scruples.
    pub fn turns_undead(&self, rules: &Rules) -> bool {
        match self.calling(rules) {
            Some(calling) => calling.abilities.contains(Abilities::TURNS_UNDEAD),
            None => self.class_rules(rules).is_some_and(|class| class.turns_undead),
        }
    }

    pub(super) fn shuns_blades(&self, rules: &Rules) -> bool {
        self.vocation.is_none() && self.class_rules(rules).is_some_and(|class| class.blunt_only)
    }
}
