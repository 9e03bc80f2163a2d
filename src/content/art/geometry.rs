//! Points, transforms and curves. Only exactly rounded operations and `libm` are used, so that a
//! drawing gives the same pixels on every platform.

use std::array;
use std::ops::{Add, Mul, Sub};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector {
    pub x: f32,
    pub y: f32,
}

impl Vector {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn stretch(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y)
    }

    /// How far `self` lies along the way from `from` to `to`, from 0 to 1.
    pub fn progress(self, from: Self, to: Self) -> f32 {
        let way = to - from;
        ((self - from).dot(way) / way.dot(way).max(f32::EPSILON)).clamp(0.0, 1.0)
    }

    /// The top left and bottom right corners of the box that holds `points`.
    pub fn extremes(points: &[Self]) -> (Self, Self) {
        let nothing = (Self::new(f32::MAX, f32::MAX), Self::new(f32::MIN, f32::MIN));
        points.iter().fold(nothing, |(least, most), &Self { x, y }| {
            (Self::new(least.x.min(x), least.y.min(y)), Self::new(most.x.max(x), most.y.max(y)))
        })
    }

    pub(super) fn at_angle(degrees: f32) -> Self {
        let (y, x) = libm::sincosf(degrees.to_radians());
        Self { x, y }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Scales, then turns clockwise, both about a pivot; then moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transform {
    pub scale: Vector,
    pub turn: Vector,
    pub pivot: Vector,
    pub shift: Vector,
}

impl Transform {
    pub const NONE: Self = Self {
        scale: Vector::new(1.0, 1.0),
        turn: Vector::new(1.0, 0.0),
        pivot: Vector::new(0.0, 0.0),
        shift: Vector::new(0.0, 0.0),
    };

    pub fn apply(&self, point: Vector) -> Vector {
        let Vector { x, y } = (point - self.pivot).stretch(self.scale);
        self.turn * x + Vector::new(-self.turn.y, self.turn.x) * y + self.pivot + self.shift
    }

    /// The factor for widths, which have no direction.
    pub fn magnification(&self) -> f32 {
        (self.scale.x * self.scale.y).abs().sqrt()
    }
}

/// A point on a smooth curve.
#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    pub at: Vector,
    pub sharp: bool,
}

pub(super) fn ellipse(centre: Vector, radii: Vector) -> Vec<Vector> {
    static CIRCLE: LazyLock<[Vector; 48]> =
        LazyLock::new(|| array::from_fn(|step| Vector::at_angle(step as f32 * 7.5)));
    CIRCLE.iter().map(|point| centre + point.stretch(radii)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ends {
    Joined,
    Loose,
}

/// A Catmull-Rom spline through the knots, as short straight pieces.
pub(super) fn spline(knots: &[Knot], ends: Ends) -> Vec<Vector> {
    const PIECES: u8 = 6;
    let (count, closed) = (knots.len() as isize, ends == Ends::Joined);
    let knot =
        |i: isize| knots[if closed { i.rem_euclid(count) } else { i.clamp(0, count - 1) } as usize];
    let tangent = |i| (knot(i + 1).at - knot(i - 1).at) * if knot(i).sharp { 0.0 } else { 0.5 };
    let spans = if closed { count } else { count - 1 };
    let mut points = Vec::with_capacity(knots.len() * usize::from(PIECES) + 1);
    for i in 0..spans {
        let (from, to, leaving, arriving) =
            (knot(i).at, knot(i + 1).at, tangent(i), tangent(i + 1));
        points.extend((0..PIECES).map(|piece| {
            let t = f32::from(piece) / f32::from(PIECES);
            let ease = t * t * (3.0 - 2.0 * t);
            let bend = (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t));
            from * (1.0 - ease) + to * ease + bend
        }));
    }
    points.push(knot(spans).at);
    points
}

/// A number from 0 to 1 that looks random but depends only on its arguments.
pub(crate) fn noise(x: i32, y: i32, seed: u32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9E37_79B1)
        ^ (y as u32).wrapping_mul(0x85EB_CA77)
        ^ seed.wrapping_mul(0xC2B2_AE3D);
    for _ in 0..2 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D).wrapping_add(0x297A_2D39);
    }
    f32::from((bits >> 16) as u16) / f32::from(u16::MAX)
}
