//! The spells and lights that last over the whole party as it travels.

use enum_map::EnumMap;

use crate::game::context::Context;
use crate::game::log::Mood;
use crate::rules::magic::PartyEffect;
use crate::rules::{Condition, Creature, Expiry};

/// The most turns that a spell can have left, however often it is cast.
pub(crate) const PARTY_EFFECT_LIMIT: u16 = 4000;
const SANCTUARY_ARMOR: i32 = 2;
/// The squares that each lights, brightest first.
const LIGHTS: [(PartyEffect, u8); 4] = [
    (PartyEffect::MagicLantern, 3),
    (PartyEffect::Lantern, 3),
    (PartyEffect::Torch, 2),
    (PartyEffect::Light, 1),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PartyEffects {
    pub turns_left: EnumMap<PartyEffect, u16>,
}

impl PartyEffects {
    pub fn has(&self, effect: PartyEffect) -> bool {
        self.turns_left[effect] > 0
    }

    /// Lights add up. Other spells start afresh.
    pub fn begin(&mut self, effect: PartyEffect, turns: i32) {
        let adds_up =
            matches!(effect, PartyEffect::Torch | PartyEffect::Lantern | PartyEffect::MagicLantern);
        let left = i32::from(self.turns_left[effect]);
        let total = if adds_up { left + turns } else { turns.max(left) };
        self.turns_left[effect] = total.clamp(0, PARTY_EFFECT_LIMIT.into()) as u16;
    }

    pub fn end(&mut self, effect: PartyEffect) {
        self.turns_left[effect] = 0;
    }

    /// While time is stopped, only Stop Time itself runs down.
    pub fn run_down(&mut self, cx: &mut Context, turns: u32) {
        let is_stopped = self.has(PartyEffect::StopTime);
        for (effect, left) in &mut self.turns_left {
            if *left > 0 && (!is_stopped || effect == PartyEffect::StopTime) {
                *left = left.saturating_sub(turns.try_into().unwrap_or(u16::MAX));
                if *left == 0 {
                    cx.tell(Mood::Plain, format!("{effect} has run out."));
                }
            }
        }
    }

    /// The reach of the brightest light among them.
    pub fn light(&self) -> Option<u8> {
        LIGHTS.into_iter().find(|&(light, _)| self.has(light)).map(|(_, reach)| reach)
    }

    /// A member under the protection that they give.
    pub fn ward(&self, mut member: Creature) -> Creature {
        if self.has(PartyEffect::Sanctuary) {
            member.conditions.set(Condition::Sheltered, SANCTUARY_ARMOR, Expiry::EndOfBattle);
        }
        member
    }
}
