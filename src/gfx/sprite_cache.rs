//! Makes sprites from drawings, and keeps those that were lately used.

use super::cache::Cache;
use super::geometry::Rect;
use super::grid::Span;
use super::page::Figure;
use super::perspective::{Piece, SQUARE_PIXELS};
use super::raster::{Texture, dither_for, render, render_changes};
use super::sprite::{Bitmap, Sprite};
use crate::content::art::{ArtKind, Gallery, Posture};
use crate::rules::ArtId;

/// Enough for the busiest town, and the fights in it.
const SPRITE_BYTES: usize = 16 << 20;
const TEXTURE_BYTES: usize = 16 << 20;
const FIGURE_PIXELS: i32 = 152;
const ITEM_PIXELS: i32 = 64;
/// Figures no wider than this are often wanted again mirrored, or as silhouettes.
const TOKEN_PIXELS: i32 = 64;

/// What a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Subject {
    Figure(Figure),
    /// Only what its pose changes.
    Patch(Figure),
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
pub(super) struct SpriteCache {
    sprites: Cache<Subject, Sprite>,
    textures: Cache<(ArtId, Posture, Format), Texture>,
}

impl SpriteCache {
    pub fn new() -> Self {
        Self { sprites: Cache::new(SPRITE_BYTES), textures: Cache::new(TEXTURE_BYTES) }
    }

    /// The sprite is shifted to where the figure starts within its first byte.
    pub fn figure(&mut self, gallery: &Gallery, figure: Figure) -> &Sprite {
        let area = Rect { x: figure.area.x & 7, y: 0, ..figure.area };
        let (dx, dy) = (area.x - figure.area.x, -figure.area.y);
        let window = figure.window.map(|it| Rect { x: it.x + dx, y: it.y + dy, ..it });
        let (figure, format) = (Figure { area, window, ..figure }, Format::of(area));
        self.sprites.get_or_make(Subject::Figure(figure), || {
            let render = || texture(gallery, figure.art, figure.posture, format);
            let texture = if area.width <= TOKEN_PIXELS {
                self.textures.get_or_make((figure.art, figure.posture, format), render)
            } else {
                &render()
            };
            Sprite::new(&place(figure, texture))
        })
    }

    /// To be laid over the figure at rest.
    pub fn patch(&mut self, gallery: &Gallery, figure: Figure) -> &Sprite {
        let area = Rect { x: figure.area.x & 7, y: 0, ..figure.area };
        self.sprites.get_or_make(Subject::Patch(Figure { area, ..figure }), || {
            let [still, posed] = [Posture::default(), figure.posture]
                .map(|it| gallery.posed(figure.art, it).unwrap_or_default());
            let patch = render_changes(
                &still,
                &posed,
                area.width,
                area.height,
                dither_for(&posed, area.width),
            );
            Sprite::new(&patch.bitmap().moved(area.x, 0))
        })
    }

    /// The sprite's origin is the corner of the view box.
    pub fn piece(&mut self, gallery: &Gallery, piece: Piece) -> &Sprite {
        self.sprites.get_or_make(Subject::Piece(piece), || {
            let render = || texture(gallery, piece.art, piece.posture, Format::Square);
            Sprite::new(&piece.project(
                self.textures.get_or_make((piece.art, piece.posture, Format::Square), render),
            ))
        })
    }
}

impl Format {
    fn of(area: Rect) -> Self {
        Self::Pixels(area.width, area.height)
    }
}

/// A drawing that does not parse is blank; `roms check` says why.
fn texture(gallery: &Gallery, art: ArtId, posture: Posture, format: Format) -> Texture {
    let Ok(drawing) = gallery.posed(art, posture) else { return Texture::default() };
    let kind = gallery.kind(art);
    match format {
        Format::Pixels(width, height) => {
            render(&drawing, width, height, kind.is_outlined(), dither_for(&drawing, width))
        }
        // A wall or prop spans its square, and a person or monster stands in the middle of it.
        Format::Square => {
            let width = match kind {
                ArtKind::Walls | ArtKind::Props => SQUARE_PIXELS,
                ArtKind::Icons => ITEM_PIXELS,
                _ => FIGURE_PIXELS,
            };
            let height = (width as f32 * drawing.size.y / drawing.size.x).ceil() as i32;
            let dither = dither_for(&drawing, SQUARE_PIXELS);
            let is_outlined = kind.is_outlined() || kind == ArtKind::Icons;
            render(&drawing, width, height.clamp(1, 2 * SQUARE_PIXELS), is_outlined, dither)
                .shifted((SQUARE_PIXELS - width) / 2)
        }
    }
}

fn place(Figure { area, mirrored, silhouette, window, .. }: Figure, texture: &Texture) -> Bitmap {
    let mut bitmap = texture.bitmap();
    if mirrored {
        Span::rows(bitmap.area).for_each(|row| bitmap.along_mut(row).reverse());
    }
    if let Some(colour) = silhouette {
        bitmap.values_mut().iter_mut().flatten().for_each(|pixel| *pixel = colour);
    }
    let mut bitmap = bitmap.moved(area.x, area.y);
    if let Some(window) = window {
        bitmap.area.points().filter(|&at| !window.contains(at)).for_each(|at| bitmap.set(at, None));
    }
    bitmap
}

/// A figure's pixels.
pub(crate) fn bitmap(gallery: &Gallery, figure: Figure) -> Bitmap {
    place(figure, &texture(gallery, figure.art, figure.posture, Format::of(figure.area)))
}
