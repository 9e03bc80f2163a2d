//! Tests of The Depths, on its real content.
//!
//! Expected values are the rulebooks' unless a test's comment or `docs/players/depths.md`
//! calls them ours.

pub mod fixture;
pub mod floors;
pub(super) mod play;

mod altars;
mod auras;
mod bands;
mod branches;
mod callings;
mod conditions;
mod conduct;
mod crowns;
mod dipping;
mod endgame;
mod engraving;
mod farms;
mod finds;
mod front;
mod gleaning;
mod great_magic;
mod hunger;
mod intrinsics;
mod kits;
mod magic;
mod packs;
mod people;
mod pets;
mod prompts;
mod quest;
mod quick_fight;
mod scarcity;
mod steeds;
mod strata;
mod vigilance;
mod weight;
