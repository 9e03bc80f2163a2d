//! `freedom audio`: lists, renders and plays music and effects.

use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::common::Common;
use super::console::{Outcome, print};
use crate::content::Files;
use crate::host::{Output, Speaker};
use crate::save::FileKind;
use crate::sound::{Bank, Resampler, SAMPLE_RATE, Sound, Stream, Synth, WavFile, period};
use crate::text::{FileError, Parsed};

const SECONDS_LIMIT: f64 = 3600.0;
/// Samples rendered between writes.
const BUFFER: usize = 8192;

#[derive(Subcommand)]
pub(super) enum Audio {
    /// Write a music file, or one of the game's own sounds, as a mono 16-bit WAV
    Render {
        #[command(flatten)]
        selection: Selection,
        /// The WAV file to write, or - for standard output
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Samples a second, from 4000 to 192000
        #[arg(long, value_name = "HZ", default_value = "49716", value_parser = parse_rate)]
        rate: NonZeroU32,
    },
    /// Play a music file, or one of the game's own sounds
    Play(Selection),
    /// Name the game's songs and effects
    List,
}

#[derive(Args)]
pub(super) struct Selection {
    /// A VGM, VGZ, DRO, IMF, WLF or VOC file, or a name from `audio list`
    #[arg(value_name = "FILE|NAME")]
    source: PathBuf,
    /// Stop after this long, repeating music as needed [default: one pass]
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<f64>,
    /// Ticks a second of an IMF file [default: 560, or 700 for .wlf]
    #[arg(long, value_name = "HZ")]
    imf_rate: Option<NonZeroU16>,
}

impl Audio {
    pub fn run(self, common: &Common) -> Outcome {
        match self {
            Self::Render { selection, output, rate } => {
                let sound = selection.load(common)?;
                let mut guard = common.guard()?;
                guard.protect(&selection.source);
                let output = Output::for_binary(output, FileKind::Other, &guard)?;
                let samples = selection.samples(&sound, rate.get());
                let stream = if selection.is_file() { sound.unmixed() } else { as_in_game(sound) };
                output.write_seeking(|file| {
                    write_wav(WavFile::new(output.name(), file, rate.get())?, stream, rate, samples)
                })?;
            }
            Self::Play(selection) => {
                let sound = selection.load(common)?;
                let samples = selection.samples(&sound, SAMPLE_RATE);
                Speaker::play(sound, samples)?;
            }
            Self::List => {
                let bank = load_bank(common)?;
                let songs = bank.song_names().map(|name| format!("song {name}\n"));
                let effects = bank.effect_names().map(|name| format!("effect {name}\n"));
                print(&songs.chain(effects).collect::<String>())?;
            }
        }
        Ok(())
    }
}

impl Selection {
    /// A name has no extension and no folder, so a missing file is reported as that.
    fn is_file(&self) -> bool {
        let path = &self.source;
        path.is_file() || path.extension().is_some() || path.components().count() > 1
    }

    fn load(&self, common: &Common) -> Parsed<Sound> {
        if self.is_file() {
            return period::read(&self.source, self.imf_rate);
        }
        if self.imf_rate.is_some() {
            return Err(FileError::new(
                &self.source,
                "not an IMF file, so --imf-rate cannot apply",
            ));
        }
        let cause = "no such file, and no such name in `freedom audio list`";
        let sound = load_bank(common)?.find(&self.source.to_string_lossy().to_lowercase());
        sound.ok_or_else(|| FileError::new(&self.source, cause))
    }

    fn samples(&self, sound: &Sound, rate: u32) -> u64 {
        match self.seconds {
            Some(seconds) => (seconds * f64::from(rate)).round() as u64,
            None => sound.length() * u64::from(rate) / u64::from(SAMPLE_RATE),
        }
    }
}

fn load_bank(common: &Common) -> Parsed<Bank> {
    Bank::load(&Files::open(common.roms.as_deref())?)
}

fn as_in_game(sound: Sound) -> Stream {
    let mut synth = Synth::playing(sound);
    Box::new(move |out| synth.render(out))
}

fn write_wav(mut wav: WavFile, mut stream: Stream, rate: NonZeroU32, samples: u64) -> Parsed<()> {
    if rate.get() != SAMPLE_RATE {
        let mut resampler = Resampler::new(stream, rate);
        stream = Box::new(move |out| resampler.render(out));
    }
    let mut buffer = [0; BUFFER];
    for done in (0..samples).step_by(BUFFER) {
        let buffer = &mut buffer[..(samples - done).min(BUFFER as u64) as usize];
        stream(buffer);
        wav.write(buffer)?;
    }
    wav.finish()
}

fn parse_rate(text: &str) -> Result<NonZeroU32, &'static str> {
    let rate = text.parse().ok().filter(|rate: &NonZeroU32| (4000..=192_000).contains(&rate.get()));
    rate.ok_or("expected a whole number from 4000 to 192000")
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= SECONDS_LIMIT);
    seconds.ok_or_else(|| format!("expected a number above 0 and at most {SECONDS_LIMIT}"))
}
