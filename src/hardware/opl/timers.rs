//! The two timers and the status register, by which programs detect the card.

use bitflags::bitflags;

/// A YM3812 always reads these as set, which tells it from a YMF262.
const CHIP_SIGNATURE: u8 = 0x06;
const INTERRUPT: u8 = 0x80;

bitflags! {
    #[derive(Clone, Copy, Debug)]
    struct Control: u8 {
        const CLEAR_FLAGS = 0x80;
        const MASK_1 = 0x40;
        const MASK_2 = 0x20;
        const START_2 = 0x02;
        const START_1 = 0x01;
    }
}

#[derive(Clone, Debug)]
pub(super) struct Timer {
    /// Where the count starts. It overflows at 256.
    pub preset: u8,
    samples_per_count: usize,
    /// Samples until the overflow, while running.
    remaining: Option<usize>,
    is_masked: bool,
    has_overflowed: bool,
}

impl Timer {
    const fn new(samples_per_count: usize) -> Self {
        Self {
            preset: 0,
            samples_per_count,
            remaining: None,
            is_masked: false,
            has_overflowed: false,
        }
    }

    fn period(&self) -> usize {
        (256 - usize::from(self.preset)) * self.samples_per_count
    }

    fn control(&mut self, runs: bool, is_masked: bool) {
        self.remaining = runs.then(|| self.remaining.unwrap_or(self.period()));
        self.is_masked = is_masked;
        self.has_overflowed &= !is_masked;
    }

    fn advance(&mut self, samples: usize) {
        let Some(remaining) = self.remaining else { return };
        self.remaining = Some(match samples.checked_sub(remaining) {
            None => remaining - samples,
            Some(beyond) => {
                self.has_overflowed |= !self.is_masked;
                self.period() - beyond % self.period()
            }
        });
    }
}

#[derive(Clone, Debug)]
pub(super) struct Timers {
    pub first: Timer,
    pub second: Timer,
}

impl Timers {
    /// They count every 80 and every 320 microseconds.
    pub const RESET: Self = Self { first: Timer::new(4), second: Timer::new(16) };

    pub fn control(&mut self, value: u8) {
        let has = |flag| Control::from_bits_truncate(value).contains(flag);
        if has(Control::CLEAR_FLAGS) {
            self.first.has_overflowed = false;
            self.second.has_overflowed = false;
        } else {
            self.first.control(has(Control::START_1), has(Control::MASK_1));
            self.second.control(has(Control::START_2), has(Control::MASK_2));
        }
    }

    pub fn advance(&mut self, samples: usize) {
        self.first.advance(samples);
        self.second.advance(samples);
    }

    /// Each timer's flag sits where its mask does in the control register.
    pub fn status(&self) -> u8 {
        let mut flags = Control::empty();
        flags.set(Control::MASK_1, self.first.has_overflowed);
        flags.set(Control::MASK_2, self.second.has_overflowed);
        CHIP_SIGNATURE | flags.bits() | if flags.is_empty() { 0 } else { INTERRUPT }
    }
}
