//! Text, sprites and the first-person view, which reach the screen only through the VGA's ports
//! and memory window.

mod cache;
mod display;
mod driver;
mod geometry;
mod grid;
mod page;
mod perspective;
mod raster;
mod sprite;
mod sprite_cache;

pub(crate) use display::Display;
pub(crate) use geometry::{GLYPH_HEIGHT, GLYPH_WIDTH, Point, Rect};
pub(crate) use page::{Figure, Page};
pub(crate) use perspective::{Face, HORIZON, Piece, VIEW_DEPTH, VIEW_REACH, VIEW_SIZE};
pub(crate) use sprite_cache::bitmap;
