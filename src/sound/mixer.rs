//! What lies between the devices and the speaker: volume controls and the output stage.

use super::{Cue, SAMPLE_RATE};

/// A gain that slides to its target, since a jump would click.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fader {
    gain: f32,
    pub target: f32,
}

impl Fader {
    /// From 1 to 0 in a tenth of a second.
    const SLOPE: f32 = 10.0 / SAMPLE_RATE as f32;
    pub const OPEN: Self = Self { gain: 1.0, target: 1.0 };

    /// The default volume changes nothing. A square law makes the steps sound even.
    pub fn set_volume(&mut self, volume: u8) {
        let ratio = f32::from(volume.min(Cue::MAX_VOLUME)) / f32::from(Cue::DEFAULT_VOLUME);
        self.target = ratio * ratio;
    }

    /// Skips the slide, for when nothing is sounding.
    pub fn settle(&mut self) {
        self.gain = self.target;
    }

    pub fn is_shut(self) -> bool {
        self.gain == 0.0 && self.target == 0.0
    }

    pub fn next_gain(&mut self) -> f32 {
        self.gain = self.target.clamp(self.gain - Self::SLOPE, self.gain + Self::SLOPE);
        self.gain
    }
}

/// Removes DC, as the card's coupling capacitor did, and rounds off peaks that would clip.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OutputStage {
    offset: f32,
}

impl OutputStage {
    /// A corner at 10 Hz, well under the lowest note.
    const TRACKING: f32 = std::f32::consts::TAU * 10.0 / SAMPLE_RATE as f32;
    /// Samples up to this size pass untouched.
    const KNEE: f32 = 24_000.0;
    /// Short of full scale, because resampling can raise a peak.
    const CEILING: f32 = 31_000.0;

    pub fn pass(&mut self, input: f32) -> i16 {
        let sample = input - self.offset;
        // Left to decay for ever, the offset would become a denormal number, and those are slow.
        if sample.abs() > 0.25 {
            self.offset += sample * Self::TRACKING;
        }
        let (excess, room) = (sample.abs() - Self::KNEE, Self::CEILING - Self::KNEE);
        if excess <= 0.0 {
            return sample as i16;
        }
        (Self::KNEE + room * (excess / room).tanh()).copysign(sample) as i16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_removed_and_a_tone_on_top_of_it_kept() {
        let mut stage = OutputStage::default();
        let square = [6000.0, 4000.0].into_iter().cycle().take(SAMPLE_RATE as usize / 2);
        let out: Vec<_> = square.map(|sample| stage.pass(sample)).collect();
        assert_eq!(out.last_chunk(), Some(&[1000, -1000]));
    }
}
