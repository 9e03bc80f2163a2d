//! A score as it has been read: parts, sections and the order to play them in.

use super::chord::Chord;
use super::instrument::Instrument;
use super::phrase::Phrase;
use super::time::Ticks;
use crate::hardware::opl::registers::Rhythm;
use crate::sound::note::Note;
use crate::text::Position;

#[derive(Debug)]
pub(super) struct Score<'a> {
    /// Decibels added to every part.
    pub level: f32,
    /// Whether there are drums, and how deep vibrato and tremolo go.
    pub mode: Rhythm,
    pub parts: Vec<Part<'a>>,
    pub sections: Vec<Section<'a>>,
    pub form: Form,
}

/// The order in which sections are played, by index.
#[derive(Debug)]
pub(super) struct Form {
    pub position: Position,
    pub opening: Vec<usize>,
    pub repeated: Vec<usize>,
}

/// One player, with channels of its own.
#[derive(Debug)]
pub(super) struct Part<'a> {
    pub name: String,
    pub instrument: &'a Instrument,
    pub first_channel: u8,
    pub voices: u8,
    /// In decibels.
    pub level: f32,
    /// In cents.
    pub detune: i32,
    /// The percentage of each note's length for which its key is down.
    pub gate: u8,
    /// The note from which the tones of a chord are counted upwards.
    pub floor: Note,
}

#[derive(Clone, Debug)]
pub(super) struct Section<'a> {
    pub name: String,
    pub length: Ticks,
    /// Quarter notes a minute.
    pub tempo: u16,
    /// In semitones.
    pub transpose: i32,
    /// Each chord, and when it begins.
    pub chords: Vec<(Ticks, Chord)>,
    /// One for each part.
    pub staves: Vec<Staff<'a>>,
}

/// What one part does in one section.
#[derive(Clone, Debug)]
pub(super) struct Staff<'a> {
    pub position: Position,
    pub instrument: &'a Instrument,
    pub music: Music,
}

#[derive(Clone, Debug)]
pub(super) enum Music {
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
