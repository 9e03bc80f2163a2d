//! A song or an effect, ready to play.

use std::sync::Arc;

use super::effect::{Effect, Voice};
use super::log::{Log, LogPlayer, Repeat};

/// Something to play, cheap to clone.
#[derive(Clone, Debug)]
pub(crate) enum Sound {
    Song(Arc<Log>),
    Effect(Effect),
}

/// Fills a buffer with the next samples, at [`SAMPLE_RATE`](super::SAMPLE_RATE).
pub(crate) type Stream = Box<dyn FnMut(&mut [i16]) + Send>;

impl Sound {
    /// Samples in one pass.
    pub fn length(&self) -> u64 {
        match self {
            Self::Song(log) => log.length().into(),
            Self::Effect(effect) => effect.length(),
        }
    }

    /// In bytes. A recipe takes next to none.
    pub(super) fn memory(&self) -> usize {
        match self {
            Self::Song(log) => log.memory(),
            Self::Effect(Effect::Recording(it)) => it.bytes.len() + size_of_val(&it.blocks[..]),
            Self::Effect(Effect::Recipe(_)) => 0,
        }
    }

    /// The device's own output, with no gain or filter. Music repeats, and an effect falls silent.
    pub fn unmixed(self) -> Stream {
        match self {
            Self::Song(log) => {
                let mut player = LogPlayer::new(log, Repeat::Forever);
                Box::new(move |out| player.render(out))
            }
            Self::Effect(effect) => {
                let mut voice = Voice::new(&effect);
                Box::new(move |out| voice.render(out))
            }
        }
    }
}
