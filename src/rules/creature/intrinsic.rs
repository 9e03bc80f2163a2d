//! Intrinsics: lasting properties of a creature, each of which remembers where it came from.

use bitflags::bitflags;

use super::Creature;
use crate::rules::{GrantWhile, IntrinsicSource, Item, ItemTraits, Origin, Rules, flag_names};

bitflags! {
    /// Saves store these by their bits, so a bit is never reused.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub(crate) struct Intrinsics: u64 {
        const AMPHIBIOUSNESS = 1;
        const ASTRAL_VISION = 1 << 1;
        /// Against light. [`Self::EYE_GUARD`] is its counterpart against beaks and spittle.
        const BLINDING_RESISTANCE = 1 << 2;
        const CLAIRVOYANCE = 1 << 3;
        const DISPLACEMENT = 1 << 4;
        const FLYING = 1 << 5;
        const FOOD_APPRAISAL = 1 << 6;
        const FUMBLING = 1 << 7;
        const HALF_PHYSICAL_DAMAGE = 1 << 8;
        const HALF_SPELL_DAMAGE = 1 << 9;
        const HALLUCINATION_RESISTANCE = 1 << 10;
        const INFRAVISION = 1 << 11;
        const INVULNERABILITY = 1 << 12;
        const JUMPING = 1 << 13;
        const LEVEL_DRAIN_RESISTANCE = 1 << 14;
        const LIFE_SAVING = 1 << 15;
        const LYCANTHROPY = 1 << 16;
        const MONSTER_DETECTION = 1 << 17;
        const PHASING = 1 << 18;
        const REFLECTION = 1 << 19;
        const SICKNESS_RESISTANCE = 1 << 20;
        const SPEED = 1 << 21;
        const STONING_RESISTANCE = 1 << 22;
        const SWIMMING = 1 << 23;
        const TELEPATHY = 1 << 24;
        const UNBREATHING = 1 << 25;
        const UNCHANGING = 1 << 26;
        const WATER_WALKING = 1 << 27;
        const WOUNDED_LEGS = 1 << 28;

        const STEALTH = 1 << 29;
        const SEARCHING = 1 << 30;
        const WARNING = 1 << 31;
        const SEE_INVISIBLE = 1 << 32;
        const TELEPORT_CONTROL = 1 << 33;
        const POISON_RESISTANCE = 1 << 34;
        const SLEEP_RESISTANCE = 1 << 35;
        const FIRE_RESISTANCE = 1 << 36;
        const COLD_RESISTANCE = 1 << 37;
        const SHOCK_RESISTANCE = 1 << 38;
        const ACID_RESISTANCE = 1 << 39;
        const MAGIC_RESISTANCE = 1 << 40;
        const FEAR_RESISTANCE = 1 << 41;
        const CONFUSION_RESISTANCE = 1 << 42;

        const GREAT_SPEED = 1 << 43;
        const EYE_GUARD = 1 << 44;
        /// Half physical damage, from demons and the undead alone.
        const HALF_UNHOLY_DAMAGE = 1 << 45;
        const FREE_ACTION = 1 << 46;
        const REGENERATION = 1 << 47;
        const INVISIBILITY = 1 << 48;
        const TELEPORTITIS = 1 << 49;
        const POLYMORPHITIS = 1 << 50;
        const POLYMORPH_CONTROL = 1 << 51;
        const HUNGER = 1 << 52;
        const AGGRAVATE_MONSTER = 1 << 53;
        /// As by a blindfold.
        const SIGHTLESSNESS = 1 << 54;

        const HALO = 1 << 55;
        const UMBRA = 1 << 56;
        const RING_OF_FLAMES = 1 << 57;
        const POLAR_VORTEX = 1 << 58;
        const SILENCE = 1 << 59;
/// Its origin says on what.
const RIDING = 1 << 60;
/// A ball and chain.
const PUNISHMENT = 1 << 61;
    }
}

impl Intrinsics {
    /// Those that do their bearer no good.
    pub const BURDENS: Self = Self::FUMBLING
        .union(Self::LYCANTHROPY)
        .union(Self::WOUNDED_LEGS)
        .union(Self::TELEPORTITIS)
        .union(Self::POLYMORPHITIS)
        .union(Self::HUNGER)
        .union(Self::AGGRAVATE_MONSTER)
        .union(Self::SIGHTLESSNESS)
        .union(Self::PUNISHMENT);
    /// With any of these, water is no hindrance.
    pub const BUOYANT: Self = Self::FLYING.union(Self::WATER_WALKING).union(Self::SWIMMING);
    /// With any of these, water is slow but safe.
    pub const WADING: Self = Self::AMPHIBIOUSNESS.union(Self::UNBREATHING);
}

impl std::fmt::Display for Intrinsics {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&flag_names(self).join(", "))
    }
}

/// Every source of a creature's intrinsics. Only the acquired are stored: the others are worked
/// out afresh, and so go when the item, form or level does.
pub(crate) fn sources<'a>(
    creature: &'a Creature,
    rules: &'a Rules,
) -> impl Iterator<Item = IntrinsicSource> + 'a {
    let lasting = |(intrinsics, origin)| IntrinsicSource { intrinsics, origin, turns: None };
    let born = creature.body_kind().map(|id| (rules.monsters[id].intrinsics, Origin::Body(id)));
    let born = born.or(creature.race().map(|race| (rules.tables.heritage[race], Origin::Race)));
    let earned = (creature.calling(rules).into_iter().flat_map(|calling| &calling.intrinsics))
        .filter(|(level, _)| *level <= creature.level)
        .map(|&(level, intrinsics)| (intrinsics, Origin::Level(level)));
    let lent = (creature.pack.items().iter())
        .map(|&item| (conferred_by(creature, rules, item), Origin::Gear(item.kind)));
    (born.into_iter().chain(earned).chain(lent).map(lasting))
        .chain(creature.acquired.sources().iter().copied())
        .filter(|source| !source.intrinsics.is_empty())
}

pub(crate) fn origins_of<'a>(
    creature: &'a Creature,
    rules: &'a Rules,
    any: Intrinsics,
) -> impl Iterator<Item = Origin> + 'a {
    sources(creature, rules).filter(move |it| it.intrinsics.intersects(any)).map(|it| it.origin)
}

pub(crate) fn conferred_by(creature: &Creature, rules: &Rules, item: Item) -> Intrinsics {
    let own = || creature.career.as_ref().map(|career| career.calling);
    (rules.items[item.kind].grants.iter())
        .filter(|grant| item.readied || grant.grant_while == GrantWhile::Carried)
        .filter(|grant| grant.calling.is_none() || grant.calling == own())
        .map(|grant| grant.intrinsics)
        .collect()
}

/// Those of all its sources, less any that its gear blocks.
pub(super) fn in_force(creature: &Creature, rules: &Rules) -> Intrinsics {
    let mut all = sources(creature, rules).fold(Intrinsics::empty(), |all, it| all | it.intrinsics);
    let dulls = |item: Item| {
        item.is(rules, ItemTraits::DULLING) && conferred_by(creature, rules, item).is_empty()
    };
    if all.contains(Intrinsics::CLAIRVOYANCE) && creature.pack.readied().any(dulls) {
        all.remove(Intrinsics::CLAIRVOYANCE);
    }
    all
}
