//! Writes sound to a WAV file as it is made.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::text::{FileError, Parsed};

/// The format counts bytes in 32 bits, and the header needs a few.
const SAMPLE_LIMIT: u64 = (u32::MAX as u64 - 64) / 2;

/// A mono 16-bit WAV file.
pub(crate) struct WavFile {
    path: PathBuf,
    writer: WavWriter<BufWriter<File>>,
}

impl WavFile {
    /// `path` is only for errors.
    pub fn new(path: &Path, file: File, sample_rate: u32) -> Parsed<Self> {
        let sample_format = SampleFormat::Int;
        let spec = WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format };
        let writer = WavWriter::new(BufWriter::new(file), spec)
            .map_err(|error| FileError::new(path, error))?;
        Ok(Self { path: path.to_owned(), writer })
    }

    pub fn write(&mut self, samples: &[i16]) -> Parsed<()> {
        if u64::from(self.writer.len()) + samples.len() as u64 > SAMPLE_LIMIT {
            return Err(FileError::new(&self.path, "longer than the 4 GiB that a WAV file holds"));
        }
        let mut batch = self.writer.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|&sample| batch.write_sample(sample));
        batch.flush().map_err(|error| FileError::new(&self.path, error))
    }

    /// Completes the header. Dropping the file does so too, but cannot report a failure.
    pub fn finish(self) -> Parsed<()> {
        self.writer.finalize().map_err(|error| FileError::new(&self.path, error))
    }
}
