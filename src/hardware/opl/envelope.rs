//! The envelope generator: attack, decay, sustain and release.
//!
//! A level is an attenuation in steps of 0.1875 dB. It moves only on ticks of a clock that all
//! operators share, so it is worked out tick by tick and not sample by sample.

use super::clock::BLOCK;
use super::wave::Attenuation;

const SILENT: u16 = 511;
/// From here down, a falling envelope drops straight to silence.
const NEARLY_SILENT: u16 = 504;
/// The sustain level counts in 3 dB.
const SUSTAIN_STEP: u16 = 16;
/// Samples by which ticks trail the sample counter, as measured on a die-accurate emulator. It
/// decides whether a note catches the next tick, which is audible in a fast attack.
const TICK_DELAY: u32 = 4;

/// A speed from 0 to 63. Every four double it, and those between add a quarter each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Rate(u8);

impl Rate {
    const STILL: Self = Self(0);
    /// The first octave of rates to tick on every sample. Faster ones take bigger steps.
    const EVERY_SAMPLE: u8 = 12;
    const FASTEST: u8 = 15;

    fn new(setting: u8, key_scaling: u8) -> Self {
        if setting == 0 { Self::STILL } else { Self((setting * 4 + key_scaling).min(63)) }
    }

    fn octave(self) -> u8 {
        self.0 / 4
    }

    /// Samples from one tick to the next, as a power of two.
    fn period_bits(self) -> u8 {
        Self::EVERY_SAMPLE.saturating_sub(self.octave())
    }

    fn samples_to_tick(self, clock: u32) -> usize {
        let period = 1 << self.period_bits();
        (period - clock % period) as usize
    }

    /// How many steps the level moves as the clock reaches `clock`.
    fn steps(self, clock: u32) -> u16 {
        let quarters = self.0 % 4;
        match self.octave() {
            0 => 0,
            // Of eight ticks, four are odd, two are twice an odd number and one is four times.
            1..=Self::EVERY_SAMPLE => {
                match clock.trailing_zeros().checked_sub(self.period_bits().into()) {
                    Some(0) => 1,
                    Some(1) => (quarters / 2).into(),
                    Some(2) => (quarters % 2).into(),
                    _ => 0,
                }
            }
            Self::FASTEST => 4,
            octave => {
                let doubled = [0, 2, 1, 3][clock as usize / 2 % 4] < quarters;
                1 << (octave - Self::EVERY_SAMPLE - 1 + u8::from(doubled))
            }
        }
    }
}

/// An operator's envelope registers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    pub attack: u8,
    pub decay: u8,
    pub sustain: u8,
    pub release: u8,
    /// Whether the note stays at the sustain level until its key is released.
    pub holds: bool,
    /// What the pitch adds to every rate.
    pub key_scaling: u8,
}

impl Shape {
    fn rate(&self, setting: u8) -> Rate {
        Rate::new(setting, self.key_scaling)
    }

    fn has_instant_attack(&self) -> bool {
        self.rate(self.attack).octave() == Rate::FASTEST
    }

    /// The last setting means 93 dB, not 45.
    fn sustain_band(&self) -> u16 {
        if self.sustain == 15 { SILENT / SUSTAIN_STEP } else { self.sustain.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Attack,
    Decay,
    Sustain,
    Release,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Envelope {
    stage: Stage,
    level: u16,
}

impl Envelope {
    pub const IDLE: Self = Self { stage: Stage::Release, level: SILENT };

    /// The attack starts from wherever the last note left the level.
    pub fn attack(&mut self, shape: &Shape) {
        self.stage = Stage::Attack;
        if shape.has_instant_attack() {
            self.level = 0;
        }
    }

    pub fn release(&mut self) {
        self.stage = Stage::Release;
    }

    /// Runs from `clock` for `length` samples, and gives the level plus `offset` for each.
    pub fn trace(
        &mut self,
        shape: &Shape,
        clock: u32,
        length: usize,
        offset: u16,
        out: &mut [Attenuation; BLOCK],
    ) {
        let clock_at = |done: usize| clock.wrapping_sub(TICK_DELAY).wrapping_add(done as u32);
        // In most blocks the level stays where it is.
        out.fill(Attenuation::from_steps(self.level + offset));
        let mut done = 0;
        while done < length {
            self.change_stage(shape);
            let (rate, level) = (self.rate(shape), self.level);
            done = length.min(done + rate.samples_to_tick(clock_at(done)));
            self.step(rate.steps(clock_at(done)));
            if self.level != level {
                out[done..length].fill(Attenuation::from_steps(self.level + offset));
            }
        }
    }

    fn change_stage(&mut self, shape: &Shape) {
        if self.stage == Stage::Attack && self.level == 0 {
            self.stage = Stage::Decay;
        }
        // The chip tests for equality, so a sustain level that is set too late is never met.
        if self.stage == Stage::Decay && self.level / SUSTAIN_STEP == shape.sustain_band() {
            self.stage = Stage::Sustain;
        }
    }

    fn rate(&self, shape: &Shape) -> Rate {
        match self.stage {
            // The fastest attack is a jump at key-on. Chosen any later, it goes nowhere.
            Stage::Attack if shape.has_instant_attack() => Rate::STILL,
            Stage::Attack => shape.rate(shape.attack),
            _ if self.level == SILENT => Rate::STILL,
            Stage::Decay => shape.rate(shape.decay),
            Stage::Sustain if shape.holds => Rate::STILL,
            Stage::Sustain | Stage::Release => shape.rate(shape.release),
        }
    }

    fn step(&mut self, steps: u16) {
        self.level = match self.stage {
            // Each step closes an eighth of the gap, which makes the attack a curve.
            Stage::Attack => self.level.saturating_sub(((self.level + 1) * steps).div_ceil(8)),
            _ if self.level + steps >= NEARLY_SILENT => SILENT,
            _ => self.level + steps,
        };
    }
}
