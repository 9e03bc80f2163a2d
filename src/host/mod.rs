//! The window, the speaker, the clock and the folders: all that touches the computer we run on.

mod speaker;

pub(crate) use speaker::Speaker;
