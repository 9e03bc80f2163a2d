//! Prepares a drawing for the screen: shapes become masks, masks tones, and tones dithered colours.
//!
//! Inner loops run along slices without branching, so that the compiler vectorises them. Snapshots
//! depend on the order of floating-point operations.

mod canvas;
mod coverage;
mod dither;
mod finish;
mod float;
mod mask;
mod pattern;
mod relief;
mod texel;
mod texture;
mod tones;

pub(super) use canvas::{render, render_changes};
pub(super) use dither::{dither_for, threshold};
pub(super) use texture::Texture;
