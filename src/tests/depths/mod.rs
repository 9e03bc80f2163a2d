//! Tests of The Depths, on its real content.
//!
//! Expected values are the rulebooks' unless a test's comment or `docs/depths.md` calls them ours.

pub mod fixture;

mod auras;
mod front;
mod magic;
mod quick_fight;
