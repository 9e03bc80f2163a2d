//! Makes sprites from drawings, and keeps those that were lately used.

use super::cache::Cache;
use super::perspective::SQUARE_PIXELS;
use super::raster::{Texture, dither_for, render};
use super::sprite::{Bitmap, Sprite};
use super::{Figure, Grid, Piece, Point, Rect};
use crate::content::art::{ArtKind, Gallery};
use crate::rules::ArtId;

/// Enough for the busiest town, and the fights in it.
const SPRITE_BYTES: usize = 4 << 20;
const TEXTURE_BYTES: usize = 3 << 20;
const FIGURE_PIXELS: i32 = 152;
/// Figures no wider than this are often wanted again mirrored, or as silhouettes.
const TOKEN_PIXELS: i32 = 64;

/// Work, counted and not timed. The unit is a pixel put in perspective, which takes about 10 ns.
pub(crate) type Effort = u64;
const EFFORT_TO_PARSE: Effort = 30_000;
const EFFORT_TO_RENDER_PIXEL: Effort = 6;

/// What a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Motif {
    Figure(Figure),
    Piece(Piece),
}

/// The size that a drawing is rendered at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Format {
    Pixels(i32, i32),
    /// To be put in perspective on a square.
    Square,
}

#[derive(Debug)]
pub(super) struct Studio {
    sprites: Cache<Motif, Sprite>,
    textures: Cache<(ArtId, Format), Texture>,
    /// All that has been spent so far.
    pub effort: Effort,
}

impl Studio {
    pub fn new() -> Self {
        Self { sprites: Cache::new(SPRITE_BYTES), textures: Cache::new(TEXTURE_BYTES), effort: 0 }
    }

    /// A figure's sprite is shifted to where the figure starts within its first byte.
    pub fn sprite(&mut self, gallery: &Gallery, mut motif: Motif) -> &Sprite {
        if let Motif::Figure(Figure { area, .. }) = &mut motif {
            (area.x, area.y) = (area.x & 7, 0);
        }
        let (art, format) = match motif {
            Motif::Figure(Figure { art, area, .. }) => (art, Format::of(area)),
            Motif::Piece(piece) => (piece.art, Format::Square),
        };
        self.sprites.get_or_make(motif, || {
            let mut fresh = || {
                let texture = texture(gallery, art, format);
                self.effort += EFFORT_TO_PARSE + EFFORT_TO_RENDER_PIXEL * pixels(texture.area);
                texture
            };
            let texture = match format {
                Format::Pixels(width, _) if width > TOKEN_PIXELS => &fresh(),
                _ => self.textures.get_or_make((art, format), fresh),
            };
            let bitmap = match motif {
                Motif::Figure(figure) => pose(figure, texture),
                Motif::Piece(piece) => piece.project(texture),
            };
            self.effort += pixels(bitmap.area);
            Sprite::new(&bitmap)
        })
    }
}

impl Format {
    fn of(area: Rect) -> Self {
        Self::Pixels(area.width, area.height)
    }
}

fn pixels(area: Rect) -> Effort {
    (area.width * area.height).unsigned_abs().into()
}

/// A drawing that does not parse is blank; `roms check` says why.
fn texture(gallery: &Gallery, art: ArtId, format: Format) -> Texture {
    let Ok(drawing) = gallery.drawing(art) else { return Texture::default() };
    let kind = gallery.kind(art);
    match format {
        Format::Pixels(width, height) => {
            render(&drawing, width, height, kind.is_outlined(), dither_for(&drawing, width))
        }
        // A wall or prop spans its square, and a person or monster stands in the middle of it.
        Format::Square => {
            let is_scenery = matches!(kind, ArtKind::Walls | ArtKind::Props);
            let width = if is_scenery { SQUARE_PIXELS } else { FIGURE_PIXELS };
            let height = (width as f32 * drawing.size.y / drawing.size.x).ceil() as i32;
            let dither = dither_for(&drawing, SQUARE_PIXELS);
            render(&drawing, width, height.clamp(1, 2 * SQUARE_PIXELS), kind.is_outlined(), dither)
                .shifted((SQUARE_PIXELS - width) / 2)
        }
    }
}

fn pose(Figure { area, mirrored, silhouette, .. }: Figure, texture: &Texture) -> Bitmap {
    Grid::from_fn(area, |at| {
        let within = Point::new(
            if mirrored { area.right() - 1 - at.x } else { at.x - area.x },
            at.y - area.y,
        );
        texture.colour(within, within, 1.0).map(|colour| silhouette.unwrap_or(colour))
    })
}

/// A figure's pixels.
pub(crate) fn bitmap(gallery: &Gallery, figure: Figure) -> Bitmap {
    pose(figure, &texture(gallery, figure.art, Format::of(figure.area)))
}
