//! Reads the lines of one section: its chords, and what each part plays.

use super::chord::Chord;
use super::instrument::Instruments;
use super::model::{Music, Part, Section};
use super::phrase::{BAR_LINE, Limits, Phrase, TIE, parse_value};
use super::time::Ticks;
use crate::text::{Line, Parsed};

/// Words that start a line in or after a section, and so cannot name a part.
pub(super) const RESERVED: [&str; 4] = ["section", "play", "tempo", "chords"];

/// A section while it is read. It starts out silent, or as a copy of the one that it is like.
pub(super) struct SectionBuilder<'a, 'p, 'f> {
    section: Section<'a>,
    instruments: &'a Instruments,
    parts: &'p [Part<'a>],
    bar: Ticks,
    /// How far this section's own chords reach, and their last line.
    chords: Option<(Ticks, Line<'f>)>,
    staves: Vec<Given<'f>>,
}

/// What this section's own lines have given a part.
#[derive(Clone, Copy)]
enum Given<'f> {
    Nothing,
    /// Notes, which further lines may continue, and the last line of them.
    Notes(Line<'f>),
    Everything,
}

impl<'a, 'p, 'f> SectionBuilder<'a, 'p, 'f> {
    pub fn new(
        section: Section<'a>,
        instruments: &'a Instruments,
        parts: &'p [Part<'a>],
        bar: Ticks,
    ) -> Self {
        let staves = vec![Given::Nothing; parts.len()];
        Self { section, instruments, parts, bar, chords: None, staves }
    }

    pub fn read(&mut self, mut line: Line<'f>) -> Parsed<()> {
        if line.eat("tempo") {
            self.section.tempo = tempo(&mut line)?;
        } else if line.eat("chords") {
            self.read_chords(&mut line)?;
        } else {
            let part = self.part(&mut line, "a part, `chords` or `tempo`")?;
            self.section.staves[part].position = line.position();
            if line.eat("use") {
                self.read_instrument(&mut line, part)?;
            } else {
                self.read_music(&mut line, part)?;
            }
        }
        line.finish()
    }

    /// Checks that no line of notes or chords stops early.
    pub fn finish(self) -> Parsed<Section<'a>> {
        let staves = self.section.staves.iter().zip(&self.staves);
        let phrases = staves.filter_map(|(staff, given)| match (&staff.music, given) {
            (Music::Phrase(phrase), &Given::Notes(line)) => Some((phrase.length, line)),
            _ => None,
        });
        for (length, line) in phrases.chain(self.chords) {
            let (written, bars) = (length / self.bar, self.section.length / self.bar);
            if written < bars {
                let cause = format!("stops after {written} of the section's {bars} bars");
                return Err(line.error(cause));
            }
        }
        Ok(self.section)
    }

    fn part(&self, line: &mut Line, what: &str) -> Parsed<usize> {
        line.convert(what, |word| {
            self.parts.iter().position(|part| part.name == word.to_lowercase())
        })
    }

    /// The symbols in a bar share it equally.
    fn read_chords(&mut self, line: &mut Line<'f>) -> Parsed<()> {
        let mut now = self.chords.map_or(0, |(end, _)| end);
        if now == 0 {
            self.section.chords.clear();
        }
        let words: Vec<_> = std::iter::from_fn(|| line.next_word()).collect();
        for bar in words.split(|&word| word == BAR_LINE).filter(|bar| !bar.is_empty()) {
            if now == self.section.length {
                return Err(line.error(format!("the section ends with bar {}", now / self.bar)));
            }
            let shares = bar.len() as Ticks;
            if !self.bar.is_multiple_of(shares) {
                return Err(line.error(format!("a bar does not divide among {shares} chords")));
            }
            for &word in bar {
                if word != TIE || now == 0 {
                    let misread = || line.unexpected("a chord such as Dm, Bb7 or G/B", word);
                    self.section.chords.push((now, Chord::parse(word).ok_or_else(misread)?));
                }
                now += self.bar / shares;
            }
        }
        self.chords = Some((now, *line));
        Ok(())
    }

    fn read_instrument(&mut self, line: &mut Line, part: usize) -> Parsed<()> {
        let instrument = self.instruments.named(line)?;
        if instrument.drum() != self.parts[part].instrument.drum() {
            return Err(line.error("a part cannot change to or from a drum, or between drums"));
        }
        self.section.staves[part].instrument = instrument;
        Ok(())
    }

    fn read_music(&mut self, line: &mut Line<'f>, part: usize) -> Parsed<()> {
        let Part { ref name, voices, .. } = self.parts[part];
        let limits = Limits { bar: self.bar, section: self.section.length, voices };
        let instruction = self.read_instruction(line, limits)?;
        let (given, music) = (&mut self.staves[part], &mut self.section.staves[part].music);
        match (*given, instruction) {
            (Given::Nothing, Some(instruction)) => {
                (*given, *music) = (Given::Everything, instruction);
                return Ok(());
            }
            (Given::Nothing, None) => *music = Music::Phrase(Phrase::new()),
            (Given::Notes(_), None) => {}
            _ => return Err(line.error(format!("`{name}` has its music for this section already"))),
        }
        *given = Given::Notes(*line);
        match music {
            Music::Phrase(phrase) => phrase.extend(line, limits),
            _ => Ok(()),
        }
    }

    /// Anything that fills the whole section from one line. Plain notes are left unread.
    fn read_instruction(&self, line: &mut Line, limits: Limits) -> Parsed<Option<Music>> {
        Ok(Some(if line.eat("tacet") {
            Music::Tacet
        } else if line.eat("chords") {
            Music::Chords
        } else if line.eat("follow") {
            let (leader, transpose) = (self.part(line, "a part")?, interval(line)?);
            Music::Follow { leader, transpose, delay: delay(line)? }
        } else if line.eat("repeat") {
            let mut figure = Phrase::new();
            figure.extend(line, limits)?;
            if figure.length == 0 {
                return Err(line.error("expected a bar or more to repeat"));
            }
            Music::Phrase(figure)
        } else {
            return Ok(None);
        }))
    }
}

pub(super) fn tempo(line: &mut Line) -> Parsed<u16> {
    line.number(20..=400)
}

/// An optional `up N` or `down N`, in semitones.
pub(super) fn interval(line: &mut Line) -> Parsed<i32> {
    if line.eat("up") {
        line.number(0..=48)
    } else if line.eat("down") {
        Ok(-line.number(0..=48)?)
    } else {
        Ok(0)
    }
}

/// An optional `after /LENGTH`.
fn delay(line: &mut Line) -> Parsed<Ticks> {
    if !line.eat("after") {
        return Ok(0);
    }
    line.convert("a length such as /8", |word| parse_value(word.strip_prefix('/')?))
}
