//! Note names, as scores and recipes spell them.

pub(super) const OCTAVE: i32 = 12;

/// A key of the piano, numbered as in MIDI: middle C, `c4`, is 60.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Note(pub i32);

impl Note {
    pub const MIDDLE_C: Self = Self(60);
    const CONCERT_A: Self = Self(69);

    /// Reads `c4`, `F#3` or `bb5`.
    pub fn parse(word: &str) -> Option<Self> {
        let (semitones, octave) = split_letter(word)?;
        let &[digit @ b'0'..=b'9'] = octave.as_bytes() else { return None };
        Some(Self((i32::from(digit - b'0') + 1) * OCTAVE + semitones))
    }

    pub fn up(self, semitones: i32) -> Self {
        Self(self.0 + semitones)
    }

    /// The first note from this one upwards that is `semitones` above some C.
    pub fn next_of_class(self, semitones: i32) -> Self {
        self.up((semitones - self.0).rem_euclid(OCTAVE))
    }

    /// In equal temperament, sharpened by `cents`.
    pub fn hertz(self, cents: i32) -> f64 {
        440.0 * (f64::from((self.0 - Self::CONCERT_A.0) * 100 + cents) / 1200.0).exp2()
    }
}

/// Takes a letter and any sharp or flat off the front, as semitones above C.
pub(super) fn split_letter(word: &str) -> Option<(i32, &str)> {
    let letter = word.chars().next()?.to_ascii_lowercase();
    let natural = "c d ef g a b".find(letter).filter(|_| letter != ' ')? as i32;
    Some(match word.as_bytes().get(1) {
        Some(b'#') => (natural + 1, &word[2..]),
        Some(b'b' | b'B') => (natural - 1, &word[2..]),
        _ => (natural, &word[1..]),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_midi_numbers() {
        let notes = ["c4", "A4", "f#3", "Bb2", "BB2", "b2", "cb4"].map(Note::parse);
        assert_eq!(notes, [60, 69, 54, 46, 46, 47, 59].map(|number| Some(Note(number))));
        assert_eq!(["h4", "c", "c44", "é4", "cé", ""].map(Note::parse), [None; 6]);
    }
}
