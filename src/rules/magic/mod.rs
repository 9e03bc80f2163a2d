//! One effect system for spells, traps, breaths, touches and items.

mod apply;
mod casting;
mod charm;
mod formula;
mod outcome;
mod power;

pub(crate) use apply::Caster;
pub(crate) use casting::{Source, Spell};
pub(crate) use charm::{Charm, Charms, Expiry};
pub(crate) use formula::{Basis, Formula};
pub(crate) use outcome::Outcome;
pub(crate) use power::{
    Area, Blessing, Duration, Effect, Element, Nature, Power, Range, Resisted, Save, Unit, When,
    Wonder,
};
