//! The window, the speaker, the clock and the folders: all that touches the computer we run on.

mod crash;
mod folders;
mod keys;
mod play;
mod speaker;
mod speaker_watchdog;
mod window;

pub(crate) use folders::data_folder;
pub(crate) use play::{PlayOptions, play};
pub(crate) use speaker::Speaker;

/// A seed for a game that was not given one.
pub(crate) fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64)
}
