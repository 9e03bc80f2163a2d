//! Reads a score: its settings and parts, then its sections, then the order to play them in.

use super::instrument::Instruments;
use super::model::{Form, Music, Part, Score, Section, Staff};
use super::phrase::parse_value;
use super::section::{RESERVED, SectionBuilder, interval, tempo};
use super::time::{Ticks, WHOLE_NOTE};
use crate::hardware::opl::registers::{CHANNELS, Drum, Rhythm};
use crate::sound::note::Note;
use crate::text::{Line, Parsed, TextFile};

const SECTION_LIMIT: usize = 64;
const BAR_LIMIT: Ticks = 128;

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
            Directive::Section => {
                let is_inside = |&(mut line): &Line| !line.eat("section") && !line.eat("play");
                parser.section(&mut line, std::iter::from_fn(|| lines.next_if(is_inside)))?;
            }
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
        if RESERVED.contains(&name.as_str()) || self.parts.iter().any(|part| part.name == name) {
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
        self.add_part(part).map_err(|cause| line.error(cause))
    }

    /// Adds a part, if the chip has room for it.
    fn add_part(&mut self, mut part: Part<'a>) -> Result<(), String> {
        if let Some(drum) = part.instrument.drum() {
            let is_taken = self.parts.iter().any(|other| other.instrument.drum() == Some(drum));
            if is_taken || part.voices > 1 {
                return Err(format!("the chip has only one {drum}"));
            }
            part.first_channel = drum.slot().channel;
            self.mode |= Rhythm::DRUMS;
        }
        self.parts.push(part);
        let beside_drums = Drum::FIRST_CHANNEL;
        let available = if self.mode.contains(Rhythm::DRUMS) { beside_drums } else { CHANNELS };
        if usize::from(self.melodic_channels()) > available {
            return Err(format!("the chip has {CHANNELS} voices, or {beside_drums} beside drums"));
        }
        Ok(())
    }

    fn melodic_channels(&self) -> u8 {
        let melodic = self.parts.iter().filter(|part| part.instrument.drum().is_none());
        melodic.map(|part| part.voices).sum()
    }

    fn section_named(&self, word: &str) -> Option<usize> {
        let name = word.to_lowercase();
        self.sections.iter().position(|section| section.name == name)
    }

    fn section<'f>(
        &mut self,
        heading: &mut Line,
        body: impl Iterator<Item = Line<'f>>,
    ) -> Parsed<()> {
        let mut builder =
            SectionBuilder::new(self.heading(heading)?, self.instruments, &self.parts, self.bar);
        heading.finish()?;
        for line in body {
            builder.read(line)?;
        }
        self.sections.push(builder.finish()?);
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

fn decibels(line: &mut Line) -> Parsed<f32> {
    line.number(-48.0..=12.0)
}

fn bar_length(metre: &str) -> Option<Ticks> {
    let (beats, value) = metre.split_once('/')?;
    let beats = beats.parse().ok().filter(|beats: &Ticks| (1..=16).contains(beats))?;
    Some(beats * parse_value(value).filter(|&beat| beat <= WHOLE_NOTE / 2)?)
}
