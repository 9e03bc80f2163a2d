//! What the player does between fights, each played out to the next [`Phase`](super::Phase).
//!
//! Code here may call on all the folders below it: a step can spring a trap, start a story event
//! or end in a battle.

pub(crate) mod boulders;
pub(crate) mod camp;
pub(crate) mod cures;
pub(crate) mod errands;
pub(crate) mod fountains;
pub(crate) mod hazards;
pub(crate) mod locks;
pub(crate) mod meetings;
pub(crate) mod reactions;
pub(crate) mod searching;
pub(crate) mod travel;

pub(crate) use camp::{REST_LIMIT, Rest};
pub(crate) use locks::Attempt;
pub(crate) use reactions::Reaction;
