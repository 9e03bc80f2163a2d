//! Music as timed writes to the OPL's registers: how it is built up, and how it is played.

use std::sync::Arc;

use super::{MINUTES_LIMIT, SAMPLE_RATE};
use crate::hardware::opl::Opl2;

/// A shorter loop would be a buzz, and could hold more writes than can be made in time.
const SHORTEST_LOOP: u32 = SAMPLE_RATE / 4;
const FULL_LOUDNESS: i32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Write {
    /// It takes effect before this sample.
    pub at: u32,
    pub register: u8,
    pub value: u8,
}

/// A place in a log. A time is not enough, because many writes may share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Cursor {
    sample: u32,
    write: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Log {
    writes: Vec<Write>,
    length: u32,
    loop_start: Cursor,
    /// What is added to its loudness, in parts of `FULL_LOUDNESS`.
    boost: i32,
}

impl Log {
    pub(super) fn amplified(self, gain: f64) -> Self {
        Self { boost: ((gain - 1.0) * f64::from(FULL_LOUDNESS)) as i32, ..self }
    }

    /// Samples in one pass.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Samples in every pass after the first.
    pub fn loop_length(&self) -> u32 {
        self.length - self.loop_start.sample
    }

    /// In bytes.
    pub fn memory(&self) -> usize {
        size_of_val(&self.writes[..])
    }

    #[cfg(test)]
    pub(super) fn writes(&self) -> &[Write] {
        &self.writes
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("plays for longer than the limit of {MINUTES_LIMIT} minutes")]
pub(super) struct TooLong;

/// Builds a log from a source that counts time in ticks of its own.
#[derive(Debug)]
pub(super) struct Recorder {
    log: Log,
    ticks_per_second: u64,
    /// Kept whole, so that rounding to samples never adds up.
    ticks: u64,
}

impl Recorder {
    pub fn new(ticks_per_second: u32) -> Self {
        Self { log: Log::default(), ticks_per_second: ticks_per_second.into(), ticks: 0 }
    }

    pub fn write(&mut self, register: u8, value: u8) {
        self.log.writes.push(Write { at: self.log.length, register, value });
    }

    pub fn wait(&mut self, ticks: impl Into<u64>) -> Result<(), TooLong> {
        self.ticks += ticks.into();
        if self.ticks > u64::from(MINUTES_LIMIT) * 60 * self.ticks_per_second {
            return Err(TooLong);
        }
        self.log.length = (self.ticks * u64::from(SAMPLE_RATE) / self.ticks_per_second) as u32;
        Ok(())
    }

    /// Makes later passes start here.
    pub fn mark_loop(&mut self) {
        self.log.loop_start = Cursor { sample: self.log.length, write: self.log.writes.len() };
    }

    pub fn finish(mut self) -> Log {
        self.log.writes.shrink_to_fit();
        self.log
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Repeat {
    Once,
    Forever,
}

/// Plays a log on a chip.
#[derive(Debug)]
pub(super) struct LogPlayer {
    opl: Box<Opl2>,
    log: Arc<Log>,
    repeat: Repeat,
    cursor: Cursor,
}

impl LogPlayer {
    pub fn new(log: Arc<Log>, repeat: Repeat) -> Self {
        Self { opl: Box::default(), log, repeat, cursor: Cursor::default() }
    }

    pub fn is_looping(&self, log: &Arc<Log>) -> bool {
        self.repeat == Repeat::Forever && Arc::ptr_eq(&self.log, log)
    }

    pub fn is_over(&self) -> bool {
        self.cursor.sample == self.log.length && !self.repeats()
    }

    /// Once the log is over, the chip carries on with whatever it was left playing.
    pub fn render(&mut self, out: &mut [i16]) {
        self.play(out);
        if self.log.boost != 0 {
            for sample in out {
                let louder = i32::from(*sample) * (FULL_LOUDNESS + self.log.boost) / FULL_LOUDNESS;
                *sample = louder.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
    }

    fn play(&mut self, mut out: &mut [i16]) {
        while !out.is_empty() {
            let until = self.write_what_is_due();
            if self.is_over() {
                return self.opl.render(out);
            }
            if self.cursor.sample == self.log.length {
                self.cursor = self.log.loop_start;
                continue;
            }
            let span = out.len().min((until - self.cursor.sample) as usize);
            let (now, later) = out.split_at_mut(span);
            self.opl.render(now);
            self.cursor.sample += span as u32;
            out = later;
        }
    }

    fn repeats(&self) -> bool {
        self.repeat == Repeat::Forever && self.log.loop_length() >= SHORTEST_LOOP
    }

    /// Returns the time of the next write, or of the end.
    fn write_what_is_due(&mut self) -> u32 {
        for write in &self.log.writes[self.cursor.write..] {
            if write.at > self.cursor.sample {
                return write.at;
            }
            self.opl.write(write.register, write.value);
            self.cursor.write += 1;
        }
        self.log.length
    }
}
