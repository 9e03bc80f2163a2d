//! Music and effects. They reach the speaker only through the OPL's registers and the DSP's ports.
//!
//! A score or a period music file becomes a [`Log`] of register writes, and a recipe or a VOC file
//! an [`Effect`]. A [`Synth`] takes cues, plays both on its own sample clock, and mixes them.

mod bank;
mod effect;
mod log;
mod mixer;
mod note;
pub(crate) mod period;
mod resample;
mod score;
mod synth;
mod wav;

use std::sync::Arc;

pub(crate) use bank::Bank;
use effect::{Effect, Voice};
use log::{Deck, Log, Repeat};
pub(crate) use resample::Resampler;
pub(crate) use synth::Synth;
pub(crate) use wav::WavFile;

use crate::hardware::opl::Opl2;

pub(crate) const SAMPLE_RATE: u32 = Opl2::SAMPLE_RATE;

/// Nothing that is read may play for longer.
const MINUTES_LIMIT: u32 = 30;

/// What the game asks of the synthesizer. Names that the bank lacks are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// Loops a song. One that is playing already carries on.
    Song(String),
    /// Plays a song once, in place of the music.
    Sting(String),
    Effect(String),
    /// Stops the music. Effects run to their end.
    Silence,
    /// Each from 0 to [`Cue::MAX_VOLUME`].
    Volume {
        music: u8,
        effects: u8,
    },
}

impl Cue {
    pub const DEFAULT_VOLUME: u8 = 8;
    pub const MAX_VOLUME: u8 = 10;
}

/// Something to play, cheap to clone.
#[derive(Clone, Debug)]
pub(crate) enum Sound {
    Song(Arc<Log>),
    Effect(Effect),
}

/// Fills a buffer with the next samples, at [`SAMPLE_RATE`].
pub(crate) type Stream = Box<dyn FnMut(&mut [i16]) + Send>;

impl Sound {
    /// Samples in one pass.
    pub fn length(&self) -> u64 {
        match self {
            Self::Song(log) => log.length().into(),
            Self::Effect(effect) => effect.length(),
        }
    }

    /// The device's own output, with no gain or filter. Music repeats, and an effect falls silent.
    pub fn unmixed(self) -> Stream {
        match self {
            Self::Song(log) => {
                let mut deck = Deck::new(log, Repeat::Forever);
                Box::new(move |out| deck.render(out))
            }
            Self::Effect(effect) => {
                let mut voice = Voice::new(&effect);
                Box::new(move |out| voice.render(out))
            }
        }
    }
}

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
