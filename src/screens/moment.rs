//! The time by which pictures move. It starts again with each input, so that the same keys and
//! ticks give the same frame.

use crate::content::art::{Cycle, Motion, PoseId, noise};

/// Ten pictures a second.
const TICKS_PER_MOMENT: u32 = 6;

/// Tenths of a second since the last input. At the first, everything is at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(pub u32);

impl Moment {
    pub const PER_SECOND: u16 = 10;

    pub fn after(ticks: u32) -> Self {
        Self(ticks / TICKS_PER_MOMENT)
    }

    pub fn is_first(self) -> bool {
        self.0 == 0
    }

    /// For the thing at a place, so that two of a kind do not keep time.
    pub fn staggered(self, x: i32, y: i32) -> Self {
        if self.is_first() {
            self
        } else {
            Self(self.0.saturating_add((noise(x, y, 0) * 100.0) as u32))
        }
    }

    /// A drawing that lacks the cycle idles.
    pub fn pose(self, motion: &Motion, cycle: Cycle) -> Option<PoseId> {
        motion.pose_at(if motion.has(cycle) { cycle } else { Cycle::Idle }, self.0.checked_sub(1)?)
    }
}
