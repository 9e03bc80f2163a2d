//! What a power needs to know of whoever uses it, and where.

use super::{Basis, Source};
use crate::rules::{
    Altar, Attribute, Creature, CurseState, Id, Item, ItemKind, Monster, Origin, Pool, Rules,
    spell_levels,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Caster {
    pub(super) level: u8,
    spell_level: u8,
    /// The level for a mage or priest, and half of it for anyone else.
    focus: u8,
    health: Pool,
    /// Of the item that is used.
    pub(super) curse: CurseState,
    pub(super) is_diluted: bool,
    /// What any intrinsics that it grants will be put down to.
    pub(super) origin: Origin,
    /// A ball does one part in this many of its harm: all at the centre, and half a square out.
    share: i32,
    pub(super) depth: u8,
    pub(super) is_night: bool,
}

impl Caster {
    /// For traps and fountains, which no one casts.
    pub const NOBODY: Self = Self {
        level: 1,
        spell_level: 1,
        focus: 1,
        health: Pool { now: 1, most: 1 },
        curse: CurseState::Uncursed,
        is_diluted: false,
        origin: Origin::Dungeon,
        share: 1,
        depth: 0,
        is_night: false,
    };

    pub fn of(rules: &Rules, creature: &Creature) -> Self {
        let level = creature.caster_level();
        let is_pure = creature.discipline(rules).is_some_and(|discipline| discipline.is_pure());
        Self {
            level,
            spell_level: spell_levels::allowed(creature, rules),
            focus: if is_pure { level } else { level / 2 },
            health: creature.health,
            origin: creature.body_kind().map_or(Origin::Dungeon, Origin::Foe),
            ..Self::NOBODY
        }
    }

    pub fn using(rules: &Rules, creature: &Creature, source: Source) -> Self {
        let caster = Self::of(rules, creature);
        match source {
            Source::Book(spell) => caster.crediting(Origin::Spell(spell)),
            Source::Item(slot) | Source::Hurled(slot) => {
                let holding = |item: Item| Self {
                    is_diluted: item.is_diluted(rules),
                    ..caster.holding(item)
                };
                creature.pack.get(slot).map_or(caster, holding)
            }
            Source::Spell(_) | Source::Talent(_) | Source::Innate(_) => caster,
        }
    }

    pub fn holding(self, item: Item) -> Self {
        Self { curse: item.curse, ..self.crediting(Origin::Used(item.kind)) }
    }

    /// The dungeon itself, whose level is its depth.
    pub fn dungeon(depth: u8) -> Self {
        Self { level: depth.max(1), depth, ..Self::NOBODY }
    }

    pub fn crediting(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    pub fn amid(self, surroundings: &Surroundings) -> Self {
        Self { depth: surroundings.depth, is_night: surroundings.is_night, ..self }
    }

    /// As it is felt so many squares from the centre of a ball.
    pub fn at_range(self, squares: i16) -> Self {
        Self { share: i32::from(squares) + 1, ..self }
    }

    /// As it is felt behind cover.
    pub fn halved(self) -> Self {
        Self { share: 2 * self.share, ..self }
    }

    /// How much of an amount of damage is felt at its range.
    pub fn felt(self, damage: i32) -> i32 {
        damage / self.share
    }

    /// The value of each basis, against a target if there is one.
    pub fn bases(self, target: Option<&Creature>) -> impl Fn(Basis) -> i32 + Copy + use<> {
        let (health, dexterity) =
            target.map_or((0, 0), |it| (it.health.now, it.attributes[Attribute::Dexterity]));
        move |basis| match basis {
            Basis::Level => self.level.into(),
            Basis::SpellLevel => self.spell_level.into(),
            Basis::Health => self.health.now,
            Basis::MostHealth => self.health.most,
            Basis::TargetHealth => health,
            Basis::TargetDexterity => dexterity.into(),
            Basis::Focus => self.focus.into(),
            Basis::Power => i32::from(self.level) / self.share,
            Basis::CurseState => self.curse.sign(),
        }
    }
}

/// What the rules need to know of the place where the party is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Surroundings {
    /// 0 anywhere but on a floor that can be reshaped.
    pub depth: u8,
    pub is_dark: bool,
    pub is_night: bool,
    /// The kinds of item that lie underfoot.
    pub underfoot: Vec<Id<ItemKind>>,
    pub altar: Option<Altar>,
    pub has_glyph: bool,
    /// The kinds that no summons can bring.
    pub extinct: Vec<Id<Monster>>,
}
