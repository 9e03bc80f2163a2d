//! Instruments: settings for a channel's two operators, or for a drum.

use std::collections::BTreeMap;

use crate::hardware::opl::registers::{ADDITIVE, Character, Drum};
use crate::hardware::opl::{DOUBLED_MULTIPLES, Waveform};
use crate::sound::note::Note;
use crate::text::{Line, Parsed, TextFile};

#[derive(Clone, Copy, Debug, strum::Display, strum::VariantArray)]
enum Directive {
    Modulator,
    Carrier,
    Feedback,
    Additive,
    Transpose,
    Drum,
}

#[derive(Clone, Copy, Debug, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Setting {
    Multiple,
    Level,
    Wave,
    Hold,
    Vibrato,
    Tremolo,
    ScaleRate,
    ScaleLevel,
}

/// The values of one operator's five registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Patch {
    pub character: u8,
    pub level: u8,
    pub attack_decay: u8,
    pub sustain_release: u8,
    pub waveform: Waveform,
}

impl Patch {
    /// Reads `ATTACK DECAY SUSTAIN RELEASE` and then any settings.
    fn parse(line: &mut Line) -> Parsed<Self> {
        let mut pair = || Ok(line.number(0..=15u8)? << 4 | line.number(0..=15u8)?);
        let (attack_decay, sustain_release) = (pair()?, pair()?);
        let (mut switches, mut multiple) = (Character::empty(), 1);
        let (mut level, mut scaling, mut waveform) = (0, 0, Waveform::Sine);
        while !line.is_done() {
            match line.keyword()? {
                Setting::Multiple => multiple = parse_multiple(line)?,
                Setting::Level => level = line.number(0..=63)?,
                Setting::Wave => waveform = line.keyword()?,
                Setting::Hold => switches |= Character::HOLD,
                Setting::Vibrato => switches |= Character::VIBRATO,
                Setting::Tremolo => switches |= Character::TREMOLO,
                Setting::ScaleRate => switches |= Character::SCALE_RATE,
                Setting::ScaleLevel => {
                    let code =
                        |word| ["0", "3", "1.5", "6"].iter().position(|&known| known == word);
                    scaling = line.convert("0, 1.5, 3 or 6 dB an octave", code)? as u8;
                }
            }
        }
        let (character, level) = (switches.bits() | multiple, scaling << 6 | level);
        Ok(Self { character, level, attack_decay, sustain_release, waveform })
    }
}

fn parse_multiple(line: &mut Line) -> Parsed<u8> {
    line.convert("a multiple: 0.5, 1 to 10, 12 or 15", |word| {
        let doubled = word.parse::<f32>().ok()? * 2.0;
        (0..)
            .zip(DOUBLED_MULTIPLES)
            .find(|&(_, known)| f32::from(known) == doubled)
            .map(|(code, _)| code)
    })
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Instrument {
    /// If it is not given, its attack of 0 keeps it silent.
    pub modulator: Patch,
    pub carrier: Patch,
    feedback: u8,
    pub is_additive: bool,
    /// Semitones that make up for a carrier's multiple, so that notes sound as written.
    pub transpose: i32,
    /// Which drum it is, and the pitch of a plain stroke.
    pub drum: Option<(Drum, Note)>,
}

impl Instrument {
    /// The value of the channel's own register.
    pub fn connection(&self) -> u8 {
        self.feedback << 1 | if self.is_additive { ADDITIVE } else { 0 }
    }

    pub fn drum(&self) -> Option<Drum> {
        self.drum.map(|(drum, _)| drum)
    }

    fn set(&mut self, line: &mut Line) -> Parsed<()> {
        match line.keyword()? {
            Directive::Modulator => self.modulator = Patch::parse(line)?,
            Directive::Carrier => self.carrier = Patch::parse(line)?,
            Directive::Feedback => self.feedback = line.number(0..=7)?,
            Directive::Additive => self.is_additive = true,
            Directive::Transpose => self.transpose = line.number(-48..=48)?,
            Directive::Drum => {
                self.drum = Some((line.keyword()?, line.convert("a note", Note::parse)?));
            }
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
pub(in crate::sound) struct Instruments(BTreeMap<String, Instrument>);

impl Instruments {
    pub fn parse(file: &TextFile) -> Parsed<Self> {
        let mut instruments = BTreeMap::new();
        let mut lines = file.lines().peekable();
        while let Some(mut heading) = lines.next() {
            heading.expect("instrument")?;
            let name = heading.name("the instrument's name")?;
            heading.finish()?;
            let mut instrument = Instrument::default();
            while let Some(mut line) = lines.next_if(|&(mut line)| !line.eat("instrument")) {
                while !line.is_done() {
                    instrument.set(&mut line)?;
                }
            }
            if instrument.carrier.attack_decay >> 4 == 0 {
                return Err(
                    heading.error(format!("`{name}` needs a carrier with an attack above 0"))
                );
            }
            if instruments.insert(name.clone(), instrument).is_some() {
                return Err(heading.error(format!("`{name}` is an instrument already")));
            }
        }
        Ok(Self(instruments))
    }

    /// The instrument that the next word names.
    pub(super) fn named(&self, line: &mut Line) -> Parsed<&Instrument> {
        line.convert("a name from instruments.txt", |word| self.0.get(&word.to_lowercase()))
    }
}
