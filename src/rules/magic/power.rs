//! A power: its nature, how it is resisted, and what it does.

use std::sync::Arc;

use strum::{Display, VariantArray};

use super::{Area, Caster, Duration, Effect, Element, Formula, Range, Scope, When};
use crate::rules::{Condition, Intrinsics, Rng, Rules, Traits};

#[derive(Clone, Debug)]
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
    pub effects: Vec<Effect>,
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

#[derive(Clone, Debug)]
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
    pub fn has_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        self.effects.iter().any(|effect| test(effect.core()))
    }

    /// Whether it turns flesh to stone by degrees.
    pub fn petrifies(&self) -> bool {
        self.has_effect(|effect| matches!(effect, Effect::Bring(Condition::Petrifying, _)))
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
    pub fn world_effects(&self, rules: &Rules, rng: &mut Rng, caster: Caster) -> Vec<&Effect> {
        let worldly = self.effects.iter().filter(|effect| effect.scope() == Scope::World);
        worldly.filter_map(|effect| effect.resolve(rules, rng, caster, None)).collect()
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
#[derive(Clone, Debug, Default)]
pub(crate) enum Resisted {
    #[default]
    Nothing,
    HalfDamage,
    Instead(Effect),
}

// These three print in the notation of the manual's tables.
