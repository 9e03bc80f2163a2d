//! Musical time.

/// A whole note divides into both 64ths and triplets.
pub(super) type Ticks = u32;
pub(super) const WHOLE_NOTE: Ticks = 192;
