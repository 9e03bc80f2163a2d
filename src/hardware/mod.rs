//! The emulated devices. They know nothing of the game.

pub(crate) mod vga;
