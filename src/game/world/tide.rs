//! When the water is in, on the floors that have tides.

/// The turns from one tide to the next, of which the last are low water.
const TURNS: u32 = 120;
pub(crate) const LOW_WATER_TURNS: u32 = 40;
pub(crate) const WARNING_TURNS: u32 = 10;

pub(crate) fn until_flood(turn: u32) -> u32 {
    TURNS - turn % TURNS
}
