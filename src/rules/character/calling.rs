//! Callings, as the content describes them.

use bitflags::bitflags;
use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use crate::rules::magic::Discipline;
use crate::rules::{
    Alignment, Attribute, Class, Creature, Dice, Icon, Id, Intrinsics, ItemKind, KitLine, Monster,
    Proficiency, Race, Recruit, Rng, Rules, WeaponSkill,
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
    /// The kinds of pet that it may bring.
    pub pets: Vec<Id<Monster>>,
    /// One that it brings as well, saddled.
    pub steed: Option<Id<Monster>>,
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

/// The name of its calling, or else of its class.
pub(crate) fn name_or_class(creature: &Creature, rules: &Rules) -> Option<String> {
    let calling = creature.calling(rules).map(|calling| calling.name.clone());
    calling.or_else(|| creature.class().map(|class| class.to_string()))
}

pub(crate) fn title<'a>(creature: &Creature, rules: &'a Rules) -> Option<&'a str> {
    creature.career.as_ref()?.title(rules, creature.level)
}

/// A calling takes the place of its class's own powers and scruples.
pub(crate) fn turns_undead(creature: &Creature, rules: &Rules) -> bool {
    match creature.calling(rules) {
        Some(calling) => calling.abilities.contains(Abilities::TURNS_UNDEAD),
        None => creature.class_rules(rules).is_some_and(|class| class.turns_undead),
    }
}

pub(crate) fn shuns_blades(creature: &Creature, rules: &Rules) -> bool {
    creature.calling(rules).is_none()
        && creature.class_rules(rules).is_some_and(|class| class.blunt_only)
}
