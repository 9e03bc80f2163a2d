//! What happens on a floor once it is made.

pub(crate) mod detection;
pub(crate) mod engraving;
pub(crate) mod hunt;
pub(crate) mod parley;
pub(crate) mod pickup;
pub(crate) mod shaping;
pub(crate) mod stairs;
pub(crate) mod stall;

pub(crate) use detection::Prospect;
pub(crate) use parley::Parley;
