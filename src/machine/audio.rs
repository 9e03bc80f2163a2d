//! The machine's sound: cues for a speaker, or samples for anyone else.

use std::mem::discriminant;
use std::sync::Arc;

use super::Machine;
use crate::sound::{Bank, Cue, SAMPLE_RATE, Synth};

/// Cues that no one has taken are thinned out beyond this many.
const CUE_BACKLOG: usize = 64;

impl Machine {
    /// Samples in a second of [`Machine::render_audio`].
    pub const SAMPLE_RATE: u32 = SAMPLE_RATE;

    /// Fills `samples` with the next stretch of mono sound. Sound has its own clock, so this
    /// neither needs ticks nor changes the game.
    pub fn render_audio(&mut self, samples: &mut [i16]) {
        let cues = self.take_cues();
        let synth = self.synth.get_or_insert_with(|| Synth::new(self.bank.clone()));
        cues.iter().for_each(|cue| synth.cue(cue));
        synth.render(samples);
    }

    pub(crate) fn bank(&self) -> Arc<Bank> {
        self.bank.clone()
    }

    pub(crate) fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.screens.session.cues)
    }

    /// Keeps the last cue of each kind, so that the music is right whenever someone does listen.
    pub(super) fn forget_old_cues(&mut self) {
        let cues = &mut self.screens.session.cues;
        if cues.len() > CUE_BACKLOG {
            let is_last = |index: usize| {
                cues[index + 1..]
                    .iter()
                    .all(|later| discriminant(later) != discriminant(&cues[index]))
            };
            *cues = (0..cues.len())
                .filter(|&index| is_last(index))
                .map(|index| cues[index].clone())
                .collect();
        }
    }
}
