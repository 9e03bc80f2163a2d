//! One effect system for spells, traps, breaths, touches and items.

mod application;
mod book;
mod caster;
pub(crate) mod casting;
mod clause;
mod craft;
mod effect;
mod element;
mod expression;
pub(crate) mod failure;
mod formula;
pub(crate) mod futility;
pub(crate) mod mana;
mod outcome;
mod power;
pub(crate) mod resistance;
mod source;
mod spellbook;
pub(crate) mod study;
mod targeting;

pub(crate) use application::apply;
pub(crate) use book::{Aptitude, BookSpell, Discipline, DisciplineRules, Terms};
pub(crate) use caster::{Caster, Surroundings};
pub(crate) use clause::{Clause, Proviso};
pub(crate) use craft::{Craft, CraftResult};
pub(crate) use effect::{
    CreatureEffect, Detection, Effect, FighterEffect, PartyEffect, Passage, Shaping, Wonder,
    WorldEffect,
};
pub(crate) use element::Element;
pub(crate) use formula::{Basis, Formula};
pub(crate) use outcome::Outcome;
pub(crate) use power::{Lottery, Nature, Power, Resisted, Save};
pub(crate) use source::{Eligibility, Innate, Price, Source, Spell};
pub(crate) use spellbook::{Learnt, Spellbook};
pub(crate) use study::Mastery;
pub(crate) use targeting::{Area, Duration, Radius, Range, Unit, When};
