//! The state that bears on every operator.

use super::clock::Clock;
use super::registers::Rhythm;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Globals {
    pub clock: Clock,
    pub rhythm: Rhythm,
    pub waveforms: bool,
    pub note_select: bool,
}
