//! Music and effects. They reach the speaker only through the OPL's registers and the DSP's ports.
//!
//! A score or a period music file becomes a [`Log`](log::Log) of register writes, and a recipe or a
//! VOC file an [`Effect`](effect::Effect). A [`Synth`] takes cues, plays both on its own sample
//! clock, and mixes them.

mod bank;
mod cue;
mod effect;
mod log;
mod mixer;
mod note;
pub(crate) mod period;
mod playable;
mod resample;
mod score;
mod synth;
mod wav;

pub(crate) use bank::Bank;
pub(crate) use cue::Cue;
pub(crate) use playable::{Sound, Stream};
pub(crate) use resample::Resampler;
pub(crate) use synth::Synth;
pub(crate) use wav::WavFile;

use crate::hardware::opl::Opl2;

pub(crate) const SAMPLE_RATE: u32 = Opl2::SAMPLE_RATE;

/// Nothing that is read may play for longer.
const MINUTES_LIMIT: u32 = 30;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
