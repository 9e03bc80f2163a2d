//! The music and sample files of the period: VGM, DRO, IMF and VOC.

mod banks;
mod dro;
mod error;
mod imf;
mod reader;
mod vgm;
mod voc;

use std::fs::File;
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::Arc;

use error::FormatError;
use flate2::read::GzDecoder;

use super::Sound;
use super::effect::Effect;
use crate::text::{FileError, Parsed, read_limited};

/// Of a file, and of what a gzipped one unpacks to.
const SIZE_LIMIT: u64 = 16 << 20;
const GZIP_SIGNATURE: &[u8] = &[0x1F, 0x8B, 0x08];

pub(crate) fn is_extension(extension: &str) -> bool {
    ["vgm", "vgz", "dro", "imf", "wlf", "voc"].contains(&extension)
}

/// Reads a file from disk. `imf_rate` overrides the ticks a second that its extension implies.
pub(crate) fn read(path: &Path, imf_rate: Option<NonZeroU16>) -> Parsed<Sound> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    parse(path, &read_limited(path, file, SIZE_LIMIT)?, imf_rate)
}

pub(super) fn parse(path: &Path, bytes: &[u8], imf_rate: Option<NonZeroU16>) -> Parsed<Sound> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let sound = if bytes.starts_with(GZIP_SIGNATURE) {
        let unpacked = read_limited(path, GzDecoder::new(bytes), SIZE_LIMIT)
            .map_err(|error| FileError::new(path, format!("while unpacking: {}", error.cause())))?;
        decode(&unpacked, &extension, imf_rate)
    } else {
        decode(bytes, &extension, imf_rate)
    };
    sound.map_err(|error| FileError::new(path, error))
}

/// IMF alone has no signature, so it is what is left, provided that there is a rate for it.
fn decode(
    bytes: &[u8],
    extension: &str,
    imf_rate: Option<NonZeroU16>,
) -> Result<Sound, FormatError> {
    let signatures = [vgm::SIGNATURE, dro::SIGNATURE, voc::SIGNATURE];
    if imf_rate.is_some() && signatures.iter().any(|it| bytes.starts_with(it)) {
        return Err(FormatError::NotImf);
    }
    let imf_rate = imf_rate.or(imf::usual_rate(extension));
    let song = |log| Sound::Song(Arc::new(log));
    let sound = if bytes.starts_with(vgm::SIGNATURE) {
        song(vgm::parse(bytes)?)
    } else if bytes.starts_with(dro::SIGNATURE) {
        song(dro::parse(bytes)?)
    } else if bytes.starts_with(voc::SIGNATURE) {
        Sound::Effect(Effect::Recording(Arc::new(voc::parse(bytes)?)))
    } else {
        song(imf::parse(bytes, imf_rate.ok_or(FormatError::UnknownFormat)?)?)
    };
    if sound.length() == 0 { Err(FormatError::Empty) } else { Ok(sound) }
}

#[cfg(test)]
mod tests;
