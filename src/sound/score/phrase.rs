//! A line of music as it is written: notes, rests, ties, dynamics and bar lines.

use super::chord::Degree;
use super::time::{Ticks, WHOLE_NOTE};
use crate::sound::note::Note;
use crate::text::{Keyword, Line, Parsed};

pub(super) const BAR_LINE: &str = "|";
/// Lengthens the note or chord before it.
pub(super) const TIE: &str = "-";
/// Decibels that `!` adds to a note.
const ACCENT: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
enum Dynamic {
    Pp,
    P,
    Mp,
    #[default]
    Mf,
    F,
    Ff,
}

impl Dynamic {
    /// Most words are notes, and a glance at the last character spares them six comparisons.
    fn parse(word: &str) -> Option<Self> {
        word.ends_with(['p', 'P', 'f', 'F']).then(|| Self::from_word(word))?
    }

    /// Relative to the default.
    fn decibels(self) -> f32 {
        (f32::from(self as u8) - f32::from(Self::default() as u8)) * 2.25
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Note(Note),
    /// So many of the chord's tones up from the part's floor.
    Place(u8),
    Degree(Degree),
    /// A stroke on a drum, at its own pitch.
    Stroke,
}

impl Tone {
    fn parse(word: &str) -> Option<Self> {
        match word.as_bytes() {
            b"x" | b"X" => Some(Self::Stroke),
            &[digit @ b'1'..=b'9'] => Some(Self::Place(digit - b'0')),
            _ => Note::parse(word)
                .map(Self::Note)
                .or_else(|| Degree::from_word(word).map(Self::Degree)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WrittenNote {
    pub tone: Tone,
    pub start: Ticks,
    pub length: Ticks,
    /// In decibels.
    pub level: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Phrase {
    pub notes: Vec<WrittenNote>,
    pub length: Ticks,
    bar_start: Ticks,
    /// A length or a dynamic holds until the next is written.
    value: Ticks,
    dynamic: Dynamic,
}

/// What a phrase has to fit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub bar: Ticks,
    pub section: Ticks,
    pub voices: u8,
}

impl Phrase {
    pub fn new() -> Self {
        let (value, dynamic) = (WHOLE_NOTE / 4, Dynamic::default());
        Self { notes: Vec::new(), length: 0, bar_start: 0, value, dynamic }
    }

    /// Adds the rest of `line`, whose end is a bar line too.
    pub fn extend(&mut self, line: &mut Line, limits: Limits) -> Parsed<()> {
        while let Some(word) = line.next_word() {
            if word == BAR_LINE {
                self.close_bar(line, limits)?;
            } else if let Some(dynamic) = Dynamic::parse(word) {
                self.dynamic = dynamic;
            } else {
                self.add(word, line, limits)?;
            }
        }
        self.close_bar(line, limits)
    }

    fn add(&mut self, word: &str, line: &Line, limits: Limits) -> Parsed<()> {
        let (plain, accent) = word.strip_suffix('!').map_or((word, 0.0), |plain| (plain, ACCENT));
        let (tones, value) = plain.split_once('/').map_or((plain, None), |(a, b)| (a, Some(b)));
        if let Some(value) = value {
            let misread = || line.unexpected("a length such as /4, /8. or /12", word);
            self.value = parse_value(value).ok_or_else(misread)?;
        }
        let (start, length) = (self.length, self.value);
        if tones == TIE {
            let ends_here = |note: &&mut WrittenNote| note.start + note.length == start;
            self.notes
                .iter_mut()
                .rev()
                .take_while(ends_here)
                .for_each(|note| note.length += length);
        } else if !tones.eq_ignore_ascii_case("r") {
            for (index, tone) in tones.split('+').enumerate() {
                if index == usize::from(limits.voices) {
                    return Err(
                        line.error(format!("`{word}` has more notes than the part has voices"))
                    );
                }
                let misread = || line.unexpected("a note such as c4 or f#5/8", word);
                let tone = Tone::parse(tone).ok_or_else(misread)?;
                let level = self.dynamic.decibels() + accent;
                self.notes.push(WrittenNote { tone, start, length, level });
            }
        }
        self.length += length;
        if self.length - self.bar_start > limits.bar {
            return Err(
                line.error(format!("bar {} is too long at `{word}`", self.bar_number(limits)))
            );
        }
        if self.length > limits.section {
            return Err(
                line.error(format!("the section ends with bar {}", limits.section / limits.bar))
            );
        }
        Ok(())
    }

    fn close_bar(&mut self, line: &Line, limits: Limits) -> Parsed<()> {
        if !self.length.is_multiple_of(limits.bar) {
            let quarters =
                f64::from(limits.bar - self.length % limits.bar) / f64::from(WHOLE_NOTE / 4);
            let bar = self.bar_number(limits);
            return Err(line.error(format!("bar {bar} is short by {quarters:.2} quarter notes")));
        }
        self.bar_start = self.length;
        Ok(())
    }

    fn bar_number(&self, limits: Limits) -> Ticks {
        self.bar_start / limits.bar + 1
    }
}

/// Reads the fraction of a whole note, as in `4`, `8.` or `12`.
pub(super) fn parse_value(text: &str) -> Option<Ticks> {
    let (divisor, halves) = text.strip_suffix('.').map_or((text, 2), |undotted| (undotted, 3));
    let divisor = Ticks::from(divisor.parse::<u8>().ok().filter(|&parts| parts <= 64)?) * 2;
    let whole = WHOLE_NOTE * halves;
    whole.is_multiple_of(divisor).then(|| whole / divisor)
}
