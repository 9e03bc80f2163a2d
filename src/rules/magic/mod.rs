//! One effect system for spells, traps, breaths, touches and items.

mod apply;
mod book;
mod caster;
mod casting;
mod charm;
mod craft;
mod effect;
mod element;
mod expression;
mod failure;
mod formula;
mod outcome;
mod power;
mod targeting;
mod working;

pub(crate) use book::{
    Aptitude, BookSpell, Discipline, DisciplineRules, Learnt, Mastery, Memory, Terms,
};
pub(crate) use caster::Caster;
pub(crate) use casting::{Birthright, Innate, Price, Source, Spell, Surroundings};
pub(crate) use charm::{Charm, Charms, Expiry};
pub(crate) use craft::{Craft, CraftResult, Reach};
pub(crate) use effect::{Detection, Effect, PartyEffect, Passage, Proviso, Scope, Shaping, Wonder};
pub(crate) use element::Element;
pub(crate) use formula::{Basis, Formula};
pub(crate) use outcome::Outcome;
pub(crate) use power::{Lottery, Nature, Power, Resisted, Save};
pub(crate) use targeting::{Area, Duration, Radius, Range, Unit, When};
