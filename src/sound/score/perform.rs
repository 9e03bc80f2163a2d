//! Plays a score into a log: gives each note a channel, and writes the registers that sound it.

use super::arrange::{Played, arrange};
use super::instrument::{Instrument, Patch};
use super::{Part, Score, Section, Ticks, WHOLE_NOTE};
use crate::hardware::opl::registers::{self, Drum, Pitch, Rhythm, Role, Slot, TOTAL_LEVEL};
use crate::sound::SAMPLE_RATE;
use crate::sound::log::{Log, Recorder};
use crate::text::{FileError, Parsed};

const NOTE_LIMIT: usize = 100_000;
/// Samples by which a key is lifted before the next note, which restarts the wave and would click
/// if the last were still at full level.
const BREATH: u64 = SAMPLE_RATE as u64 / 40;
const DECIBELS_PER_LEVEL: f32 = 0.75;

#[derive(Clone, Copy, Debug)]
struct Sounding<'a> {
    instrument: &'a Instrument,
    channel: u8,
    pitch: Pitch,
    /// Steps to add to the instrument's own level.
    attenuation: i32,
}

/// Releases sort first, to free a channel for a note at the same instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Up,
    Down,
}

struct Performer<'a> {
    score: &'a Score<'a>,
    recorder: Recorder,
    /// What each register is known to hold, to spare writes that would change nothing.
    known: [Option<u8>; 256],
    rhythm: Rhythm,
    /// How many notes each part has played. Its voices take turns, so that notes ring on.
    turns: Vec<usize>,
}

pub(super) fn perform(score: &Score) -> Parsed<Log> {
    let mut performer = Performer {
        score,
        recorder: Recorder::new(SAMPLE_RATE),
        known: [None; 256],
        rhythm: score.mode,
        turns: vec![0; score.parts.len()],
    };
    performer.write(registers::TEST, registers::WAVEFORM_ENABLE);
    performer.write(registers::RHYTHM, score.mode.bits());
    performer.play(&score.form.opening)?;
    performer.recorder.mark_loop();
    // A second pass finds the registers as the end left them, not as the opening did.
    performer.known = [None; 256];
    performer.play(&score.form.repeated)?;
    Ok(performer.recorder.finish())
}

impl<'a> Performer<'a> {
    fn play(&mut self, sections: &[usize]) -> Parsed<()> {
        for section in sections.iter().map(|&index| &self.score.sections[index]) {
            let mut now = 0;
            for (time, key, sounding) in self.keystrokes(section)? {
                self.wait(time - now)?;
                now = time;
                if key == Key::Down {
                    self.prepare(sounding);
                }
                self.set_key(sounding, key);
            }
            self.wait(samples(section, section.length) - now)?;
        }
        Ok(())
    }

    /// Every press and release in a section, in order of time.
    fn keystrokes(&mut self, section: &Section<'a>) -> Parsed<Vec<(u64, Key, Sounding<'a>)>> {
        let mut keystrokes = Vec::new();
        for (index, part) in self.score.parts.iter().enumerate() {
            let instrument = section.staves[index].instrument;
            for played in arrange(&self.score.parts, section, index)? {
                let voice = (self.turns[index] % usize::from(part.voices)) as u8;
                self.turns[index] += 1;
                let note = played.note.up(instrument.transpose);
                let decibels = self.score.level + part.level + played.level;
                let sounding = Sounding {
                    instrument,
                    channel: part.first_channel + voice,
                    pitch: Pitch::from_hertz(note.hertz(part.detune)),
                    attenuation: (-decibels / DECIBELS_PER_LEVEL).round() as i32,
                };
                let (down, up) = key_times(section, part, played);
                keystrokes.extend([(down, Key::Down, sounding), (up, Key::Up, sounding)]);
            }
        }
        if self.turns.iter().sum::<usize>() > NOTE_LIMIT {
            return Err(self.error(format!("plays more than the limit of {NOTE_LIMIT} notes")));
        }
        keystrokes.sort_by_key(|&(time, key, _)| (time, key));
        Ok(keystrokes)
    }

    fn prepare(&mut self, sounding: Sounding) {
        let Sounding { instrument, channel, pitch, attenuation } = sounding;
        match instrument.drum() {
            None | Some(Drum::Bass) => {
                // A modulator's level is the tone's brightness, unless it is heard itself.
                let heard = if instrument.is_additive { attenuation } else { 0 };
                self.load(Slot { channel, role: Role::Modulator }, instrument.modulator, heard);
                self.load(Slot { channel, role: Role::Carrier }, instrument.carrier, attenuation);
                self.write(registers::CONNECTION + channel, instrument.connection());
            }
            Some(drum) => self.load(drum.slot(), instrument.carrier, attenuation),
        }
        let [low, _] = pitch.registers();
        self.write(registers::FREQUENCY + channel, low);
    }

    fn load(&mut self, slot: Slot, patch: Patch, attenuation: i32) {
        let level =
            (i32::from(patch.level & TOTAL_LEVEL) + attenuation).clamp(0, TOTAL_LEVEL.into());
        for (group, value) in [
            (registers::CHARACTER, patch.character),
            (registers::LEVEL, patch.level & !TOTAL_LEVEL | level as u8),
            (registers::ATTACK_DECAY, patch.attack_decay),
            (registers::SUSTAIN_RELEASE, patch.sustain_release),
            (registers::WAVEFORM, patch.waveform as u8),
        ] {
            self.write(group + slot.offset(), value);
        }
    }

    fn set_key(&mut self, sounding: Sounding, key: Key) {
        let register = registers::KEY_BLOCK + sounding.channel;
        let [_, high] = sounding.pitch.registers();
        match (sounding.instrument.drum(), key) {
            (None, Key::Down) => self.write(register, high | registers::KEY_ON),
            (None, Key::Up) => self.write(register, high),
            (Some(drum), Key::Down) => {
                self.write(register, high);
                self.rhythm.insert(drum.key());
            }
            (Some(drum), Key::Up) => self.rhythm.remove(drum.key()),
        }
        self.write(registers::RHYTHM, self.rhythm.bits());
    }

    fn write(&mut self, register: u8, value: u8) {
        if self.known[usize::from(register)].replace(value) != Some(value) {
            self.recorder.write(register, value);
        }
    }

    fn wait(&mut self, samples: u64) -> Parsed<()> {
        self.recorder.wait(samples).map_err(|too_long| self.error(too_long))
    }

    fn error(&self, cause: impl std::fmt::Display) -> FileError {
        self.score.form.position.error(cause)
    }
}

fn samples(section: &Section, ticks: Ticks) -> u64 {
    let ticks_per_minute = u64::from(section.tempo) * u64::from(WHOLE_NOTE / 4);
    u64::from(ticks) * 60 * u64::from(SAMPLE_RATE) / ticks_per_minute
}

/// When a note's key goes down and comes up, in samples from the start of its section.
fn key_times(section: &Section, part: &Part, played: Played) -> (u64, u64) {
    let down = samples(section, played.start);
    let length = samples(section, played.end) - down;
    let held = (length * u64::from(part.gate) / 100).min(length - BREATH.min(length / 4));
    (down, down + held)
}
