//! What can be wrong with a period file.

use crate::sound::log::TooLong;

/// Why a file cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum FormatError {
    #[error("not a VGM, VGZ, DRO, IMF, WLF or VOC file")]
    UnknownFormat,
    #[error("not an IMF file, so --imf-rate cannot apply")]
    NotImf,
    #[error("cut off at byte {at}, inside {what}")]
    CutOff { at: usize, what: &'static str },
    #[error("written for {0}, and only a single OPL2 (YM3812) is emulated")]
    OtherChip(&'static str),
    #[error("byte {at}: {cause}")]
    Invalid { at: usize, cause: String },
    #[error("holds nothing to play")]
    Empty,
    #[error(transparent)]
    TooLong(#[from] TooLong),
}
