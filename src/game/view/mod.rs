//! Questions that span the party and its map. Code here only reads.

mod facts;
mod itineraries;
mod quests;
mod routes;
mod senses;

pub(crate) use facts::Facts;
pub(crate) use itineraries::{Crossing, Itineraries, Leg};
pub(crate) use quests::{JournalEntry, Progress};
pub(crate) use routes::Routes;
pub(crate) use senses::{Senses, Sighting};
