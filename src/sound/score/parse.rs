//! Reads a score: its settings and parts, then its sections, then the order to play them in.

use std::iter::Peekable;

use super::chord::Chord;
use super::phrase::{BAR_LINE, Phrase, Room, TIE, parse_value};
use super::{Form, Instruments, Music, Part, Score, Section, Staff, Ticks, WHOLE_NOTE};
use crate::hardware::opl::registers::{CHANNELS, Drum, Rhythm};
use crate::sound::note::Note;
use crate::text::{Line, Parsed, TextFile};

const SECTION_LIMIT: usize = 64;
const BAR_LIMIT: Ticks = 128;
/// Words that start a line inside a section, and so cannot name a part.
const RESERVED: [&str; 4] = ["section", "play", "tempo", "chords"];

#[derive(Clone, Copy, Debug, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Directive {
    Tempo,
    Metre,
    Level,
    DeepVibrato,
    DeepTremolo,
    Part,
    Section,
    Play,
}

#[derive(Clone, Copy, Debug, strum::Display, strum::VariantArray)]
enum PartSetting {
    Voices,
    Level,
    Detune,
    Gate,
    From,
}

struct Parser<'a> {
    instruments: &'a Instruments,
    tempo: u16,
    bar: Ticks,
    level: f32,
    mode: Rhythm,
    parts: Vec<Part<'a>>,
    sections: Vec<Section<'a>>,
}

/// The lines of one section that add up: each part's notes, and the chords.
struct Draft<'f> {
    /// Each with its last line.
    phrases: Vec<Option<(Phrase, Line<'f>)>>,
    chords: Vec<(Ticks, Chord)>,
    chords_end: Option<(Ticks, Line<'f>)>,
}

pub(super) fn parse<'a>(file: &TextFile, instruments: &'a Instruments) -> Parsed<Score<'a>> {
    let mut parser = Parser {
        instruments,
        tempo: 120,
        bar: WHOLE_NOTE,
        level: 0.0,
        mode: Rhythm::empty(),
        parts: Vec::new(),
        sections: Vec::new(),
    };
    let mut lines = file.lines().peekable();
    while let Some(mut line) = lines.next() {
        match line.keyword()? {
            Directive::Tempo => parser.tempo = tempo(&mut line)?,
            Directive::Metre => parser.bar = line.convert("a metre such as 3/4", bar_length)?,
            Directive::Level => parser.level = decibels(&mut line)?,
            Directive::DeepVibrato => parser.mode |= Rhythm::DEEP_VIBRATO,
            Directive::DeepTremolo => parser.mode |= Rhythm::DEEP_TREMOLO,
            Directive::Part => parser.part(&mut line)?,
            Directive::Section => parser.section(&mut line, &mut lines)?,
            Directive::Play => {
                let form = parser.form(&mut line)?;
                if let Some(extra) = lines.next() {
                    return Err(extra.error("nothing may follow the `play` line"));
                }
                let Parser { level, mode, parts, sections, .. } = parser;
                return Ok(Score { level, mode, parts, sections, form });
            }
        }
        line.finish()?;
    }
    Err(file.error("ends without a `play` line"))
}

impl<'a> Parser<'a> {
    fn part(&mut self, line: &mut Line) -> Parsed<()> {
        let name = line.name("the part's name")?;
        if RESERVED.contains(&name.as_str()) || self.part_named(&name).is_some() {
            return Err(line.error(format!("the name `{name}` is taken")));
        }
        let instrument = self.instruments.named(line)?;
        let first_channel = self.melodic_channels();
        let (level, floor) = (0.0, Note::MIDDLE_C);
        let mut part =
            Part { name, instrument, first_channel, voices: 1, level, detune: 0, gate: 100, floor };
        while !line.is_done() {
            match line.keyword()? {
                PartSetting::Voices => part.voices = line.number(1..=CHANNELS as u8)?,
                PartSetting::Level => part.level = decibels(line)?,
                PartSetting::Detune => part.detune = line.number(-100..=100)?,
                PartSetting::Gate => part.gate = line.number(10..=100)?,
                PartSetting::From => part.floor = line.convert("a note", Note::parse)?,
            }
        }
        if let Some(drum) = instrument.drum() {
            if part.voices > 1 || self.parts.iter().any(|part| part.instrument.drum() == Some(drum))
            {
                return Err(line.error(format!("the chip has only one {drum}")));
            }
            part.first_channel = drum.slot().channel;
            self.mode |= Rhythm::DRUMS;
        }
        self.parts.push(part);
        let available =
            if self.mode.contains(Rhythm::DRUMS) { Drum::FIRST_CHANNEL } else { CHANNELS };
        if usize::from(self.melodic_channels()) > available {
            let kit = Drum::FIRST_CHANNEL;
            return Err(
                line.error(format!("the chip has {CHANNELS} voices, or {kit} beside drums"))
            );
        }
        Ok(())
    }

    fn melodic_channels(&self) -> u8 {
        let melodic = self.parts.iter().filter(|part| part.instrument.drum().is_none());
        melodic.map(|part| part.voices).sum()
    }

    fn part_named(&self, word: &str) -> Option<usize> {
        let name = word.to_lowercase();
        self.parts.iter().position(|part| part.name == name)
    }

    fn section_named(&self, word: &str) -> Option<usize> {
        let name = word.to_lowercase();
        self.sections.iter().position(|section| section.name == name)
    }

    fn section<'f>(
        &mut self,
        heading: &mut Line,
        lines: &mut Peekable<impl Iterator<Item = Line<'f>>>,
    ) -> Parsed<()> {
        let mut section = self.heading(heading)?;
        let phrases = vec![None; self.parts.len()];
        let mut draft = Draft { phrases, chords: Vec::new(), chords_end: None };
        let is_inside = |&(mut line): &Line| !line.eat("section") && !line.eat("play");
        while let Some(mut line) = lines.next_if(is_inside) {
            if line.eat("tempo") {
                section.tempo = tempo(&mut line)?;
            } else if line.eat("chords") {
                self.chords(&mut line, &section, &mut draft)?;
            } else {
                self.staff(&mut line, &mut section, &mut draft)?;
            }
            line.finish()?;
        }

        let expect_whole = |length: Ticks, line: Line| {
            let (written, bars) = (length / self.bar, section.length / self.bar);
            let cause =
                || line.error(format!("stops after {written} of the section's {bars} bars"));
            (written == bars).then_some(()).ok_or_else(cause)
        };
        if let Some((length, line)) = draft.chords_end {
            expect_whole(length, line)?;
            section.chords = draft.chords;
        }
        for (staff, phrase) in section.staves.iter_mut().zip(draft.phrases) {
            if let Some((phrase, line)) = phrase {
                expect_whole(phrase.length, line)?;
                staff.music = Music::Phrase(phrase);
            }
        }
        self.sections.push(section);
        Ok(())
    }

    /// `NAME BARS`, or `NAME like OTHER [up N | down N]`.
    fn heading(&self, line: &mut Line) -> Parsed<Section<'a>> {
        let name = line.name("the section's name")?;
        if name == "loop" || self.section_named(&name).is_some() {
            return Err(line.error(format!("the name `{name}` is taken")));
        }
        if self.sections.len() == SECTION_LIMIT {
            return Err(line.error(format!("more than the limit of {SECTION_LIMIT} sections")));
        }
        if line.eat("like") {
            let model = line.convert("an earlier section", |word| self.section_named(word))?;
            let model = self.sections[model].clone();
            return Ok(Section { name, transpose: model.transpose + interval(line)?, ..model });
        }
        let length = line.number(1..=BAR_LIMIT)? * self.bar;
        let tacet = |part: &Part<'a>| Staff {
            position: line.position(),
            instrument: part.instrument,
            music: Music::Tacet,
        };
        let staves = self.parts.iter().map(tacet).collect();
        Ok(Section { name, length, tempo: self.tempo, transpose: 0, chords: Vec::new(), staves })
    }

    /// The symbols in a bar share it equally.
    fn chords<'f>(
        &self,
        line: &mut Line<'f>,
        section: &Section,
        draft: &mut Draft<'f>,
    ) -> Parsed<()> {
        let mut now = draft.chords_end.map_or(0, |(end, _)| end);
        let words: Vec<_> = std::iter::from_fn(|| line.next_word()).collect();
        for bar in words.split(|&word| word == BAR_LINE).filter(|bar| !bar.is_empty()) {
            if now == section.length {
                return Err(line.error(format!("the section has only {} bars", now / self.bar)));
            }
            let shares = bar.len() as Ticks;
            if !self.bar.is_multiple_of(shares) {
                return Err(line.error(format!("a bar does not divide among {shares} chords")));
            }
            for &word in bar {
                if word != TIE || now == 0 {
                    let misread = || line.unexpected("a chord such as Dm, Bb7 or G/B", word);
                    draft.chords.push((now, Chord::parse(word).ok_or_else(misread)?));
                }
                now += self.bar / shares;
            }
        }
        draft.chords_end = Some((now, *line));
        Ok(())
    }

    /// A line that starts with a part's name.
    fn staff<'f>(
        &self,
        line: &mut Line<'f>,
        section: &mut Section<'a>,
        draft: &mut Draft<'f>,
    ) -> Parsed<()> {
        let index = line.convert("a part, `chords` or `tempo`", |word| self.part_named(word))?;
        let room =
            Room { bar: self.bar, section: section.length, voices: self.parts[index].voices };
        let staff = &mut section.staves[index];
        staff.position = line.position();
        if line.eat("use") {
            let instrument = self.instruments.named(line)?;
            if instrument.drum() != staff.instrument.drum() {
                return Err(line.error("a part cannot change to or from a drum, or between drums"));
            }
            staff.instrument = instrument;
        } else if line.eat("tacet") {
            staff.music = Music::Tacet;
        } else if line.eat("chords") {
            staff.music = Music::Chords;
        } else if line.eat("follow") {
            let leader = line.convert("a part", |word| self.part_named(word))?;
            let transpose = interval(line)?;
            let delay =
                if line.eat("after") { line.convert("a length such as /8", delay)? } else { 0 };
            staff.music = Music::Follow { leader, delay, transpose };
        } else if line.eat("repeat") {
            let mut figure = Phrase::new();
            figure.extend(line, room)?;
            if figure.length == 0 {
                return Err(line.error("expected a bar or more to repeat"));
            }
            staff.music = Music::Phrase(figure);
        } else {
            let (phrase, last_line) = draft.phrases[index].get_or_insert((Phrase::new(), *line));
            *last_line = *line;
            phrase.extend(line, room)?;
        }
        Ok(())
    }

    /// `[SECTION... loop] SECTION...`
    fn form(&self, line: &mut Line) -> Parsed<Form> {
        let (mut opening, mut repeated) = (Vec::new(), Vec::new());
        while repeated.is_empty() || !line.is_done() {
            if opening.is_empty() && line.eat("loop") {
                opening = std::mem::take(&mut repeated);
            }
            repeated.push(line.convert("a section", |word| self.section_named(word))?);
        }
        Ok(Form { position: line.position(), opening, repeated })
    }
}

fn tempo(line: &mut Line) -> Parsed<u16> {
    line.number(20..=400)
}

fn decibels(line: &mut Line) -> Parsed<f32> {
    line.number(-48.0..=12.0)
}

fn bar_length(metre: &str) -> Option<Ticks> {
    let (beats, value) = metre.split_once('/')?;
    let beats = beats.parse().ok().filter(|beats: &Ticks| (1..=16).contains(beats))?;
    Some(beats * parse_value(value)?)
}

fn delay(word: &str) -> Option<Ticks> {
    parse_value(word.strip_prefix('/')?)
}

/// An optional `up N` or `down N`, in semitones.
fn interval(line: &mut Line) -> Parsed<i32> {
    if line.eat("up") {
        line.number(0..=48)
    } else if line.eat("down") {
        Ok(-line.number(0..=48)?)
    } else {
        Ok(0)
    }
}
