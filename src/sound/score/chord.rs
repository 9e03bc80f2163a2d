//! Chord symbols, and the notes that an accompaniment picks from them.

use crate::sound::note::{Note, OCTAVE, split_letter};

/// Each suffix, and its semitones above the root: the third or what stands for it, then the fifth.
const QUALITIES: [(&str, &[i32]); 11] = [
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("5", &[0, 7, 7]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("maj7", &[0, 4, 7, 11]),
    ("dim", &[0, 3, 6]),
    ("dim7", &[0, 3, 6, 9]),
    ("aug", &[0, 4, 8]),
    ("sus2", &[0, 2, 7]),
    ("sus4", &[0, 5, 7]),
];

/// A note named by its place in whatever chord is sounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(super) enum Degree {
    /// The bass note, which is the root unless the symbol has a slash.
    Root,
    Third,
    Fifth,
    Octave,
}

/// Pitches are semitones above C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chord {
    root: i32,
    bass: i32,
    intervals: &'static [i32],
}

impl Chord {
    /// Reads `C`, `F#m`, `Bbmaj7` or `G/B`.
    pub fn parse(word: &str) -> Option<Self> {
        let (symbol, bass) = word.split_once('/').map_or((word, None), |(a, b)| (a, Some(b)));
        let (root, suffix) = split_letter(symbol)?;
        let &(_, intervals) =
            QUALITIES.iter().find(|(name, _)| suffix.eq_ignore_ascii_case(name))?;
        let bass = match bass {
            Some(letter) => split_letter(letter).filter(|(_, rest)| rest.is_empty())?.0,
            None => root,
        };
        Some(Self { root, bass, intervals })
    }

    pub fn up(self, semitones: i32) -> Self {
        Self { root: self.root + semitones, bass: self.bass + semitones, ..self }
    }

    /// The chord's tone that is `place` up from `floor`, counting from 1. Counting from a fixed
    /// floor inverts each chord as needed, so that voices move by small steps.
    pub fn tone(self, floor: Note, place: u8) -> Note {
        let next_from = |note: Note| {
            let tones = self.intervals.iter().map(|step| note.next_of_class(self.root + step));
            tones.min().unwrap_or(note)
        };
        (1..place).fold(next_from(floor), |tone, _| next_from(tone.up(1)))
    }

    /// The bass is the first such note from `floor` up, and the others lie above it.
    pub fn degree(self, floor: Note, degree: Degree) -> Note {
        let bass = floor.next_of_class(self.bass);
        match degree {
            Degree::Root => bass,
            Degree::Third => bass.next_of_class(self.root + self.intervals[1]),
            Degree::Fifth => bass.next_of_class(self.root + self.intervals[2]),
            Degree::Octave => bass.up(OCTAVE),
        }
    }
}
