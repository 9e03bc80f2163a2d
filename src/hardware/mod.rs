//! The emulated devices. They know nothing of the game.

pub(crate) mod dsp;
pub(crate) mod keyboard;
pub(crate) mod opl;
pub(crate) mod vga;
