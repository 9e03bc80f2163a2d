//! Generated floors, and what is found on them. `docs/players/depths.md` states the rules.
//!
//! Code here works on a [`Here`](super::here::Here).

pub(crate) mod boons;
mod epitaph;
pub(crate) mod floor;
pub(crate) mod generate;
pub(crate) mod pets;
pub(crate) mod religion;
pub(crate) mod steeds;

pub(crate) use epitaph::Epitaph;
pub(crate) use floor::{Parley, Prospect};
pub(crate) use generate::HALLS;
