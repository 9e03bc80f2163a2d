//! The first-person view: where each face of each square falls in the view box.
//!
//! Lengths are in squares. The eye is behind the party's square, so that its side walls show.

use super::geometry::{Point, Rect};
use super::grid::Span;
use super::raster::Texture;
use super::sprite::Bitmap;
use crate::content::art::Posture;
use crate::rules::ArtId;

pub(crate) const VIEW_SIZE: i32 = 336;
/// Rows of squares that can be seen, the party's own included.
pub(crate) const VIEW_DEPTH: i8 = 8;
/// Squares that can be seen to each side in the farthest row.
pub(crate) const VIEW_REACH: i8 = 4;
/// The width in pixels of the wall just ahead, which is the size that textures are made at.
pub(super) const SQUARE_PIXELS: i32 = 256;
pub(crate) const HORIZON: i32 = 184;

const EYE_TO_FAR_EDGE: f32 = 1.5;
const FOCAL_LENGTH: f32 = SQUARE_PIXELS as f32 * EYE_TO_FAR_EDGE;
const EYE_HEIGHT: f32 = 0.42;
const CEILING_HEIGHT: f32 = 0.8;
/// Whatever is nearer to the eye is outside the view box.
const NEAREST: f32 = 0.5;

/// The parts of a square, in the order that they are painted within a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Face {
    Floor,
    Ceiling,
    Far,
    /// The left and right sides show only on squares that are not to the other side of the party.
    Left,
    Right,
    /// Something that stands on the square.
    Prop,
}

/// One drawing on one face of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub art: ArtId,
    pub posture: Posture,
    pub face: Face,
    pub ahead: i8,
    /// Negative to the left.
    pub aside: i8,
    /// Underground, things fade into the dark with distance.
    pub gloomy: bool,
    /// The eye is half a square further on.
    pub midstride: bool,
}

impl Piece {
    pub fn new(art: ArtId, face: Face, ahead: i8, aside: i8) -> Self {
        Self {
            art,
            posture: Posture::default(),
            face,
            ahead,
            aside,
            gloomy: false,
            midstride: false,
        }
    }

    /// Sorts pieces so that nearer ones cover farther ones.
    pub(super) fn painting_order(&self) -> impl Ord + use<> {
        let stage = match self.face {
            Face::Floor | Face::Ceiling => 0,
            Face::Far => 1,
            Face::Left | Face::Right | Face::Prop => 2,
        };
        (stage > 0, -self.ahead, stage, -self.aside.abs(), self.face)
    }

    /// Renders the piece in the view box's coordinates.
    pub(super) fn project(&self, texture: &Texture) -> Bitmap {
        let tall = texture.area.height as f32 / SQUARE_PIXELS as f32;
        let mut bitmap = Bitmap::new(self.bounds(tall));
        match self.face {
            Face::Floor => self.project_level(texture, 0.0, tall, &mut bitmap),
            Face::Ceiling => self.project_level(texture, CEILING_HEIGHT, tall, &mut bitmap),
            _ => self.project_upright(texture, tall, &mut bitmap),
        }
        bitmap
    }

    /// On a floor or ceiling, a whole row of pixels is at one distance.
    fn project_level(&self, texture: &Texture, height: f32, tall: f32, bitmap: &mut Bitmap) {
        for row in Span::rows(bitmap.area) {
            let distance = (height - EYE_HEIGHT) / ray_rise(row.y);
            let Some(down) = texel_at((self.far() - distance) * tall, tall) else { continue };
            let light = self.light(distance);
            for (pixel, x) in bitmap.along_mut(row).iter_mut().zip(row.columns()) {
                *pixel = texel_at(ray_drift(x) * distance - self.left(), 1.0).and_then(|across| {
                    texture.colour(Point::new(across, down), Point::new(x, row.y), light)
                });
            }
        }
    }

    /// On anything upright, a whole column of pixels is at one distance.
    fn project_upright(&self, texture: &Texture, tall: f32, bitmap: &mut Bitmap) {
        let columns: Vec<_> = (bitmap.area.x..bitmap.area.right())
            .map(|x| {
                let (across, distance) = self.hit_upright(ray_drift(x));
                Some((x, texel_at(across, 1.0)?, distance, self.light(distance)))
            })
            .collect();
        for row in Span::rows(bitmap.area) {
            let rise = ray_rise(row.y);
            for (pixel, column) in bitmap.along_mut(row).iter_mut().zip(&columns) {
                *pixel = column.and_then(|(x, across, distance, light)| {
                    let down = texel_at(tall - EYE_HEIGHT - rise * distance, tall)?;
                    texture.colour(Point::new(across, down), Point::new(x, row.y), light)
                });
            }
        }
    }

    fn left(&self) -> f32 {
        f32::from(self.aside) - 0.5
    }

    fn far(&self) -> f32 {
        EYE_TO_FAR_EDGE + f32::from(self.ahead) - if self.midstride { 0.5 } else { 0.0 }
    }

    /// Where a ray meets an upright face: how far across its drawing, and how far from the eye.
    fn hit_upright(&self, drift: f32) -> (f32, f32) {
        let (left, far) = (self.left(), self.far());
        match self.face {
            Face::Left => (1.0 - (far - left / drift), left / drift),
            Face::Right => (far - (left + 1.0) / drift, (left + 1.0) / drift),
            Face::Prop => (drift * (far - 0.5) - left, far - 0.5),
            _ => (drift * far - left, far),
        }
    }

    /// The part of the view box that the face can touch.
    fn bounds(&self, tall: f32) -> Rect {
        let (left, far) = (self.left(), self.far());
        let (right, near) = (left + 1.0, (far - 1.0).max(NEAREST));
        let (sides, heights, distances) = match self.face {
            Face::Far => ([left, right], [0.0, tall], [far; 2]),
            Face::Prop => ([left, right], [0.0, tall], [far - 0.5; 2]),
            Face::Left => ([left; 2], [0.0, tall], [near, far]),
            Face::Right => ([right; 2], [0.0, tall], [near, far]),
            Face::Floor => ([left, right], [0.0; 2], [near, far]),
            Face::Ceiling => ([left, right], [CEILING_HEIGHT; 2], [near, far]),
        };
        let extent = |[low, high]: [f32; 2]| {
            let seen =
                |length: f32| distances.map(|distance| (length * FOCAL_LENGTH / distance) as i32);
            (seen(low)[0].min(seen(low)[1]) - 1, seen(high)[0].max(seen(high)[1]) + 1)
        };
        let ((west, east), (low, high)) =
            (extent(sides), extent(heights.map(|height| height - EYE_HEIGHT)));
        let area = Rect::new(VIEW_SIZE / 2 + west, HORIZON - high, east - west, high - low);
        area.intersection(Rect::new(0, 0, VIEW_SIZE, VIEW_SIZE))
    }

    fn light(&self, distance: f32) -> f32 {
        let fading = if self.gloomy { 0.2 } else { 0.035 };
        let slant = if matches!(self.face, Face::Left | Face::Right) { 0.84 } else { 1.0 };
        slant * (1.0 - fading * (distance - EYE_TO_FAR_EDGE).max(0.0)).max(0.0)
    }
}

/// How far to the right the ray through a column of the view box goes for each square ahead.
fn ray_drift(x: i32) -> f32 {
    ((x - VIEW_SIZE / 2) as f32 + 0.5) * (1.0 / FOCAL_LENGTH)
}

/// How far up the ray through a row of the view box goes for each square ahead.
fn ray_rise(y: i32) -> f32 {
    ((HORIZON - y) as f32 - 0.5) * (1.0 / FOCAL_LENGTH)
}

/// The texel that is `offset` along a side of a drawing, unless that is beyond its `length`.
fn texel_at(offset: f32, length: f32) -> Option<i32> {
    (0.0..length).contains(&offset).then_some((offset * SQUARE_PIXELS as f32) as i32)
}
