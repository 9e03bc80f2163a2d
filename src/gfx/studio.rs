//! Makes sprites from drawings when they are first needed, and keeps them.

use std::collections::HashMap;

use super::perspective::SQUARE_PIXELS;
use super::raster::{Texture, dither_for, render};
use super::sprite::{Bitmap, Sprite};
use super::{Figure, Grid, Piece, Point, Rect};
use crate::content::art::{ArtKind, Drawing, Gallery};
use crate::rules::ArtId;

/// Several places' worth, at a few megabytes. Beyond it a cache starts afresh.
const FIGURE_LIMIT: usize = 400;
const PIECE_LIMIT: usize = 2000;
const TEXTURE_LIMIT: usize = 16;
const FIGURE_PIXELS: i32 = 152;

#[derive(Debug, Default)]
pub(super) struct Studio {
    figures: HashMap<Figure, Sprite>,
    pieces: HashMap<Piece, Sprite>,
    textures: HashMap<ArtId, Texture>,
}

fn make_room<K: Eq + std::hash::Hash, V>(cache: &mut HashMap<K, V>, key: &K, limit: usize) {
    if cache.len() >= limit && !cache.contains_key(key) {
        cache.clear();
    }
}

impl Studio {
    /// The sprite for a figure, shifted to where the figure starts within its first byte.
    pub fn figure(&mut self, gallery: &Gallery, figure: Figure) -> &Sprite {
        let key = Figure { area: Rect { x: figure.area.x & 7, y: 0, ..figure.area }, ..figure };
        make_room(&mut self.figures, &key, FIGURE_LIMIT);
        self.figures.entry(key).or_insert_with(|| Sprite::new(&bitmap(gallery, key)))
    }

    pub fn piece(&mut self, gallery: &Gallery, piece: Piece) -> &Sprite {
        make_room(&mut self.pieces, &piece, PIECE_LIMIT);
        self.pieces.entry(piece).or_insert_with(|| {
            let Ok(drawing) = gallery.drawing(piece.art) else { return Sprite::default() };
            make_room(&mut self.textures, &piece.art, TEXTURE_LIMIT);
            let texture = self
                .textures
                .entry(piece.art)
                .or_insert_with(|| texture(drawing, gallery.kind(piece.art)));
            Sprite::new(&piece.project(texture, dither_for(drawing, SQUARE_PIXELS)))
        })
    }
}

/// A wall or prop spans its square, and a person or monster stands in the middle of it.
fn texture(drawing: &Drawing, kind: ArtKind) -> Texture {
    let width =
        if matches!(kind, ArtKind::Walls | ArtKind::Props) { SQUARE_PIXELS } else { FIGURE_PIXELS };
    let height = (width as f32 * drawing.size.y / drawing.size.x).ceil() as i32;
    render(drawing, width, height.clamp(1, 2 * SQUARE_PIXELS), kind.is_outlined())
        .moved((SQUARE_PIXELS - width) / 2, 0)
}

/// A figure's pixels. A drawing that does not parse has none; `roms check` says why.
pub(crate) fn bitmap(gallery: &Gallery, figure: Figure) -> Bitmap {
    let Figure { art, area, mirrored, silhouette } = figure;
    let Ok(drawing) = gallery.drawing(art) else { return Grid::new(area) };
    let texture = render(drawing, area.width, area.height, gallery.kind(art).is_outlined());
    let dither = dither_for(drawing, area.width);
    Grid::from_fn(area, |at| {
        let within = Point::new(
            if mirrored { area.right() - 1 - at.x } else { at.x - area.x },
            at.y - area.y,
        );
        texture
            .get(within)
            .map(|texel| silhouette.unwrap_or_else(|| texel.colour(within, 1.0, dither)))
    })
}
