//! An unofficial remake of *The Search for Freedom* on emulated PC hardware, with a second game:
//! The Depths, a generated dungeon.
//!
//! A [`Machine`] plays either with no window, from [`Key`]s or a [`Script`]. [`SaveFile`] reads and
//! writes its saves. [`Vga`], [`Opl2`] and [`Dsp`] are its devices, and know nothing of the game.
//!
//! The default feature, `desktop`, is the `freedom` command with its window and speaker. Without it
//! the API is the same, and needs no ALSA, X11 or C compiler.

#![forbid(unsafe_code)]
// Every layer has items that only the command calls. The default build finds what is truly unused.
#![cfg_attr(not(feature = "desktop"), allow(dead_code, unused_imports))]

#[cfg(feature = "desktop")]
mod bot;
#[cfg(feature = "browser")]
mod browser;
#[cfg(feature = "desktop")]
mod cli;
mod content;
mod game;
mod gfx;
mod hardware;
#[cfg(feature = "desktop")]
mod host;
mod machine;
mod rules;
mod save;
mod screens;
mod script;
mod sound;
#[cfg(test)]
mod tests;
mod text;

#[cfg(feature = "desktop")]
#[doc(hidden)]
pub use cli::command_line;
pub use hardware::dsp::Dsp;
pub use hardware::keyboard::{Key, UnknownKey};
pub use hardware::opl::Opl2;
pub use hardware::vga::{Frame, Vga};
pub use machine::{Machine, Setup};
pub use save::SaveFile;
pub use script::Script;
pub use text::FileError;
