//! The text format for instruments and songs, which `docs/modders/sound.md` describes.
//!
//! `parse` and `section` read a file into a [`Score`], `arrange` works out the notes of each
//! section, and `perform` turns those into register writes.

mod arrange;
mod chord;
mod instrument;
mod parse;
mod perform;
mod phrase;
mod section;

use chord::Chord;
use instrument::Instrument;
pub(super) use instrument::Instruments;
use phrase::Phrase;

use super::Log;
use super::note::Note;
use crate::hardware::opl::registers::Rhythm;
use crate::text::{Parsed, Position, TextFile};

/// Musical time. A whole note divides into both 64ths and triplets.
type Ticks = u32;
const WHOLE_NOTE: Ticks = 192;

pub(super) fn compile(file: &TextFile, instruments: &Instruments) -> Parsed<Log> {
    perform::perform(&parse::parse(file, instruments)?)
}

#[derive(Debug)]
struct Score<'a> {
    /// Decibels added to every part.
    level: f32,
    /// Whether there are drums, and how deep vibrato and tremolo go.
    mode: Rhythm,
    parts: Vec<Part<'a>>,
    sections: Vec<Section<'a>>,
    form: Form,
}

/// The order in which sections are played, by index.
#[derive(Debug)]
struct Form {
    position: Position,
    opening: Vec<usize>,
    repeated: Vec<usize>,
}

/// One player, with channels of its own.
#[derive(Debug)]
struct Part<'a> {
    name: String,
    instrument: &'a Instrument,
    first_channel: u8,
    voices: u8,
    /// In decibels.
    level: f32,
    /// In cents.
    detune: i32,
    /// The percentage of each note's length for which its key is down.
    gate: u8,
    /// The note from which the tones of a chord are counted upwards.
    floor: Note,
}

#[derive(Clone, Debug)]
struct Section<'a> {
    name: String,
    length: Ticks,
    /// Quarter notes a minute.
    tempo: u16,
    /// In semitones.
    transpose: i32,
    /// Each chord, and when it begins.
    chords: Vec<(Ticks, Chord)>,
    /// One for each part.
    staves: Vec<Staff<'a>>,
}

/// What one part does in one section.
#[derive(Clone, Debug)]
struct Staff<'a> {
    position: Position,
    instrument: &'a Instrument,
    music: Music,
}

#[derive(Clone, Debug)]
enum Music {
    Tacet,
    /// Played as often as it takes to fill the section.
    Phrase(Phrase),
    /// Holds each chord, with a note for every voice.
    Chords,
    /// Doubles or echoes another part.
    Follow {
        leader: usize,
        delay: Ticks,
        transpose: i32,
    },
}

#[cfg(test)]
mod tests;
