//! The first-person view: where each face of each square falls in the view box.
//!
//! Lengths are in squares. The eye is behind the party's square, so that its side walls show.

use super::raster::Texture;
use super::sprite::Bitmap;
use super::{Grid, Point, Rect};
use crate::content::art::Vector;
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
    pub face: Face,
    pub ahead: i8,
    /// Negative to the left.
    pub aside: i8,
    /// Underground, things fade into the dark with distance.
    pub gloomy: bool,
}

impl Piece {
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
        let spot = |at: Point| {
            let ray =
                Vector::new((at.x - VIEW_SIZE / 2) as f32 + 0.5, (HORIZON - at.y) as f32 - 0.5)
                    * (1.0 / FOCAL_LENGTH);
            let (across, down, distance) = self.hit(ray, tall);
            let inside =
                (0.0..1.0).contains(&across) && (0.0..tall).contains(&down) && distance > 0.0;
            let texel = Point::new(
                (across * SQUARE_PIXELS as f32) as i32,
                (down * SQUARE_PIXELS as f32) as i32,
            );
            if inside { texture.colour(texel, at, self.light(distance)) } else { None }
        };
        Grid::from_fn(self.bounds(tall), spot)
    }

    fn far(&self) -> f32 {
        EYE_TO_FAR_EDGE + f32::from(self.ahead)
    }

    /// Where a ray meets the face: across and down its drawing, and how far from the eye.
    fn hit(&self, ray: Vector, tall: f32) -> (f32, f32, f32) {
        let (left, far) = (f32::from(self.aside) - 0.5, self.far());
        let upright =
            |across, distance: f32| (across, tall - EYE_HEIGHT - ray.y * distance, distance);
        let level = |distance: f32| (ray.x * distance - left, (far - distance) * tall, distance);
        match self.face {
            Face::Far => upright(ray.x * far - left, far),
            Face::Prop => upright(ray.x * (far - 0.5) - left, far - 0.5),
            Face::Left => upright(1.0 - (far - left / ray.x), left / ray.x),
            Face::Right => upright(far - (left + 1.0) / ray.x, (left + 1.0) / ray.x),
            Face::Floor => level(-EYE_HEIGHT / ray.y),
            Face::Ceiling => level((CEILING_HEIGHT - EYE_HEIGHT) / ray.y),
        }
    }

    /// The part of the view box that the face can touch.
    fn bounds(&self, tall: f32) -> Rect {
        let (left, far) = (f32::from(self.aside) - 0.5, self.far());
        let (right, near) = (left + 1.0, far - 1.0);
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
