//! Questions that span the party and its map. Code here only reads.

mod facts;
mod routes;
mod senses;

pub(crate) use facts::Facts;
pub(crate) use routes::Routes;
pub(crate) use senses::{Senses, Sighting};
