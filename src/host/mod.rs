//! The window, the speaker, the clock and the folders: all that touches the computer we run on.

pub(crate) mod console;
mod crash;
mod folders;
mod output;
mod play;
mod recording;
mod resume_timer;
mod signals;
mod speaker;
mod window;

pub(crate) use folders::data_folder;
pub(crate) use output::Output;
pub(crate) use play::{PlayOptions, play};
pub(crate) use recording::RecordingFile;
pub(crate) use speaker::Speaker;
pub(crate) use window::shed_input_method;

/// A seed for a game that was not given one.
pub(crate) fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64)
}
