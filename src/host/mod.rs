//! The window, the speaker, the clock and the folders: all that touches the computer we run on.

mod folders;
mod speaker;
mod speaker_watchdog;

pub(crate) use folders::data_folder;
pub(crate) use speaker::Speaker;
