//! Plays a score into a log: gives each note a channel, and writes the registers that sound it.

use super::arrange::{PlayedNote, arrange};
use super::instrument::{Instrument, Patch};
use super::model::{Part, Score, Section};
use super::time::{Ticks, WHOLE_NOTE};
use crate::hardware::opl::registers::{self, Drum, Pitch, Rhythm, Role, Slot, TOTAL_LEVEL};
use crate::sound::SAMPLE_RATE;
use crate::sound::log::{Log, Recorder};
use crate::text::{FileError, Parsed};

const NOTE_LIMIT: usize = 100_000;
/// Samples by which a key is lifted before the next note, so that notes are told apart.
const BREATH: u64 = SAMPLE_RATE as u64 / 50;
/// Striking a note restarts its wave, which would click if the last note still rang. So every note
/// comes this many samples late, and meanwhile its voice is released at [`DAMPING_RATE`].
const DAMPING_TIME: u64 = SAMPLE_RATE as u64 / 200;
const DAMPING_RATE: u8 = 12;
const DECIBELS_PER_LEVEL: f32 = 0.75;

#[derive(Clone, Copy, Debug)]
struct VoicedNote<'a> {
    instrument: &'a Instrument,
    channel: u8,
    pitch: Pitch,
    /// Steps to add to the instrument's own level.
    attenuation: i32,
}

/// In the order that they must have at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    Release,
    Damp,
    Press,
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
            for (time, action, voiced) in self.actions(section)? {
                self.wait(time - now)?;
                now = time;
                match action {
                    Action::Release => self.set_key(voiced, false),
                    Action::Damp => self.damp(voiced),
                    Action::Press => {
                        self.prepare(voiced);
                        self.set_key(voiced, true);
                    }
                }
            }
            self.wait(samples(section, section.length) - now)?;
        }
        Ok(())
    }

    /// All that is done in a section, in order of time.
    fn actions(&mut self, section: &Section<'a>) -> Parsed<Vec<(u64, Action, VoicedNote<'a>)>> {
        let mut actions = Vec::new();
        for (index, part) in self.score.parts.iter().enumerate() {
            let instrument = section.staves[index].instrument;
            let (notes, voices) =
                (arrange(&self.score.parts, section, index)?, usize::from(part.voices));
            if self.turns.iter().sum::<usize>() + notes.len() > NOTE_LIMIT {
                return Err(self.error(format!("plays more than the limit of {NOTE_LIMIT} notes")));
            }
            for (place, &played) in notes.iter().enumerate() {
                let voice = (self.turns[index] % voices) as u8;
                self.turns[index] += 1;
                let note = played.note.up(instrument.transpose);
                let decibels = self.score.level + part.level + played.level;
                let voiced = VoicedNote {
                    instrument,
                    channel: part.first_channel + voice,
                    pitch: Pitch::from_hertz(note.hertz(part.detune)),
                    attenuation: (-decibels / DECIBELS_PER_LEVEL).round() as i32,
                };
                let [start, press, release] = key_times(section, part, played);
                if !played.is_slurred {
                    actions.push((start, Action::Damp, voiced));
                }
                actions.push((press, Action::Press, voiced));
                if !notes.get(place + voices).is_some_and(|next| next.is_slurred) {
                    actions.push((release, Action::Release, voiced));
                }
            }
        }
        actions.sort_by_key(|&(time, action, _)| (time, action));
        Ok(actions)
    }

    fn damp(&mut self, VoicedNote { instrument, channel, .. }: VoicedNote) {
        let slot = instrument.drum().map_or(Slot { channel, role: Role::Carrier }, Drum::slot);
        self.write(registers::SUSTAIN_RELEASE + slot.offset(), DAMPING_RATE);
    }

    fn prepare(&mut self, voiced: VoicedNote) {
        let VoicedNote { instrument, channel, pitch, attenuation } = voiced;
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

    fn set_key(&mut self, voiced: VoicedNote, is_down: bool) {
        let register = registers::KEY_BLOCK + voiced.channel;
        let [_, high] = voiced.pitch.registers();
        match (voiced.instrument.drum(), is_down) {
            (None, true) => self.write(register, high | registers::KEY_ON),
            (None, false) => self.write(register, high),
            (Some(drum), true) => {
                self.write(register, high);
                self.rhythm.insert(drum.key());
            }
            (Some(drum), false) => self.rhythm.remove(drum.key()),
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

/// When a note is due, and its key goes down and comes up, in samples from the section's start.
fn key_times(section: &Section, part: &Part, played: PlayedNote) -> [u64; 3] {
    let (start, end) = (samples(section, played.start), samples(section, played.end));
    let margin = (end - start) / 4;
    let press = start + DAMPING_TIME.min(margin);
    let gated = press + (end - start) * u64::from(part.gate) / 100;
    [start, press, gated.min(end - BREATH.min(margin))]
}
