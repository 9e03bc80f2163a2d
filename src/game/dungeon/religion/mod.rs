//! What is done at altars, and before priests.

pub(crate) mod altars;
pub(crate) mod gifts;
pub(crate) mod piety;
