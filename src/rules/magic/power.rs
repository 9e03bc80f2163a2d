//! A power: its nature, how it is resisted, and what it does.

use std::sync::Arc;

use strum::{Display, VariantArray};

use super::{
    Area, Caster, Clause, Craft, CreatureEffect, Duration, Effect, Element, Formula, Range, Unit,
    When, WorldEffect,
};
use crate::rules::{Condition, Intrinsics, MINUTES_PER_HOUR, Rng, Rules, Traits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Power {
    pub name: String,
    /// What the spell list says of it.
    pub description: String,
    /// What onlookers see, following the user's name.
    pub flourish: String,
    pub nature: Nature,
    pub element: Element,
    pub when: When,
    pub range: Range,
    pub area: Area,
    pub duration: Option<Duration>,
    pub save: Save,
    /// If not empty, it affects only creatures with one of these.
    pub only: Traits,
    pub spares: Traits,
    /// It does not affect creatures above this level.
    pub level_limit: u8,
    pub effects: Vec<Clause>,
    pub resisted: Resisted,
    /// It does not affect creatures with any of these.
    pub foiled_by: Intrinsics,
    /// The percentage chance that a bolt is a beam.
    pub beam: Option<Formula>,
    /// How many times it is fired, if more than once.
    pub shots: Option<Formula>,
    /// If there is one, it picks another power to take this one's place.
    pub lottery: Option<Lottery>,
    /// Powers that follow it, each with an area of its own.
    pub sequels: Vec<Arc<Power>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lottery {
    pub roll: Formula,
    /// Each with the highest roll that wins it, lowest first. The last takes any higher roll too.
    pub prizes: Vec<(i32, Arc<Power>)>,
}

impl Lottery {
    pub fn prize(&self, roll: i32) -> Option<&Arc<Power>> {
        let won = self.prizes.iter().find(|(highest, _)| roll <= *highest);
        won.or(self.prizes.last()).map(|(_, prize)| prize)
    }
}

impl Power {
    /// Bounds the work of one use.
    pub const SHOT_LIMIT: i32 = 9;

    /// Its own effects, whatever they depend on.
    pub fn possible_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().map(|clause| &clause.effect)
    }

    /// Those of its own effects that depend on nothing.
    pub fn certain_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().filter_map(Clause::certain)
    }

    pub fn has_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        self.possible_effects().any(test)
    }

    pub fn always_does(&self, effect: &Effect) -> bool {
        self.certain_effects().any(|own| own == effect)
    }

    /// Whether it turns flesh to stone by degrees.
    pub fn petrifies(&self) -> bool {
        self.has_effect(|it| {
            matches!(it, Effect::Creature(CreatureEffect::Bring(Condition::Petrifying, _)))
        })
    }

    /// Whether any of what it leads to does its work with no battle around it.
    pub fn works_outside_battle(&self) -> bool {
        self.effects.iter().any(|clause| clause.is_blank() || clause.effect.works_outside_battle())
            || self.offshoots().any(Self::works_outside_battle)
    }

    /// The powers that it leads straight to: its prizes and its sequels.
    pub fn offshoots(&self) -> impl Iterator<Item = &Self> {
        let prizes = self.lottery.iter().flat_map(|it| &it.prizes).map(|(_, prize)| prize);
        prizes.chain(&self.sequels).map(Arc::as_ref)
    }

    /// The powers that one use of this comes to, in order: it or its lottery's prize, and sequels.
    pub fn unfold(self: &Arc<Self>, rng: &mut Rng, caster: Caster) -> Vec<Arc<Self>> {
        let drawn =
            self.lottery.as_ref().and_then(|it| it.prize(it.roll.roll(rng, caster.bases(None))));
        let mut powers =
            drawn.map_or_else(|| vec![self.clone()], |prize| prize.unfold(rng, caster));
        powers.extend(self.sequels.iter().flat_map(|sequel| sequel.unfold(rng, caster)));
        powers
    }

    /// Its effects on the world whose provisos hold.
    pub fn world_effects(&self, rules: &Rules, rng: &mut Rng, caster: Caster) -> Vec<WorldEffect> {
        let held = self.effects.iter().filter_map(|clause| match clause.effect {
            Effect::World(effect) if clause.holds(rules, rng, caster, None) => Some(effect),
            _ => None,
        });
        held.collect()
    }

    /// Its effects on an item whose provisos hold.
    pub fn item_effects(&self, rules: &Rules, rng: &mut Rng, caster: Caster) -> Vec<&Craft> {
        let held = self.effects.iter().filter_map(|clause| match &clause.effect {
            Effect::Item(craft) if clause.holds(rules, rng, caster, None) => Some(craft),
            _ => None,
        });
        held.collect()
    }

    /// The range in squares, or `None` if it has no limit.
    pub fn reach(&self, caster: Caster) -> Option<i32> {
        match &self.range {
            Range::Touch => Some(1),
            Range::Squares(formula) => Some(formula.mean(caster.bases(None))),
            Range::Unlimited => None,
        }
    }

    /// How long it lasts in its own unit, with hours counted as a turn a minute.
    pub fn span(&self, caster: Caster) -> Option<i32> {
        let duration = self.duration.as_ref()?;
        let scale = if duration.unit == Unit::Hours { MINUTES_PER_HOUR as i32 } else { 1 };
        Some(duration.amount.mean(caster.bases(None)) * scale)
    }

    pub fn is_magic(&self) -> bool {
        matches!(self.nature, Nature::Spell | Nature::Innate)
    }

    /// Whether silence stops it: a spell, or a cry or tune that is not magic.
    pub fn is_spoken(&self) -> bool {
        matches!(
            (self.nature, self.element),
            (Nature::Spell, _) | (Nature::Natural, Element::Sound)
        )
    }

    /// Whether reflection turns it back.
    pub fn is_ray(&self) -> bool {
        self.nature == Nature::Gaze
            || (matches!(self.area, Area::Bolt | Area::Beam) && self.nature != Nature::Missile)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Nature {
    #[default]
    Natural,
    /// Spoken, and so stopped by silence and by Dispel Magic.
    Spell,
    /// Magic that needs no words.
    Innate,
    /// Turned back by reflection, and wasted on the blind.
    Gaze,
    /// Stopped by Protection from Dragon Breath.
    Breath,
    /// Stopped by Invincibility.
    Missile,
    /// Kills the unconscious outright.
    Trap,
}

/// The kinds of saving throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Save {
    #[default]
    None,
    /// The same for every caster.
    Flat,
    /// Harder the more the caster's level exceeds the target's.
    Level,
    /// By Luck, Endurance and Dexterity.
    Body,
    Dodge,
    /// The spell books' standard chance to resist.
    Standard,
}

/// What a target that makes its saving throw suffers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Resisted {
    #[default]
    Nothing,
    HalfDamage,
    Instead(Clause),
}
