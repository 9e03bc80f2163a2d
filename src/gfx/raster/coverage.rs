//! Which pixels a shape covers.

use super::float::{floor, max, min};
use super::mask::{Boundary, Mask};
use crate::content::art::{Form, Shape, Vector};
use crate::gfx::geometry::{Point, Rect};
use crate::gfx::grid::{Grid, Span};

/// A line is never thinner than a pixel, or it would break up on an icon.
const LEAST_RADIUS: f32 = 0.5;

/// The middle of a row or column of pixels.
pub(super) fn centre(pixel: i32) -> f32 {
    pixel as f32 + 0.5
}

/// The pixels within `limit` that `shape` covers once stretched by `scale`.
pub(super) fn cover(shape: &Shape, scale: Vector, limit: Rect) -> Mask {
    let points: Vec<_> = shape.points.iter().map(|point| point.stretch(scale)).collect();
    match shape.form {
        Form::Filled => fill(&points, limit),
        Form::Stroke(start, end) => {
            stroke(&points, [start, end].map(|width| width * scale.x / 2.0), limit)
        }
    }
}

fn fill(points: &[Vector], limit: Rect) -> Mask {
    let first_row_below = |point: &Vector| {
        let row = floor(point.y);
        (row + i32::from(centre(row) < point.y)).max(limit.y).min(limit.bottom())
    };
    let rows: Vec<_> = points.iter().map(first_row_below).collect();
    let corners = points.iter().zip(rows.iter().copied());
    let mut crossings = Vec::with_capacity(2 * limit.height as usize);
    for ((a, a_row), (b, b_row)) in corners.clone().zip(corners.cycle().skip(1)) {
        crossings.extend((a_row.min(b_row)..a_row.max(b_row)).map(|y| {
            let x = a.x + (b.x - a.x) * (centre(y) - a.y) / (b.y - a.y);
            Boundary::new(floor(x + 0.5).max(limit.x).min(limit.right()), y)
        }));
    }
    Mask::from_crossings(crossings)
}

fn stroke(points: &[Vector], [start_radius, end_radius]: [f32; 2], limit: Rect) -> Mask {
    let widest = start_radius.max(end_radius);
    let mut covered = Grid::<bool>::new(bounds(points, widest, limit));
    let next = points.iter().skip(1).chain(points.last());
    let segments = points.iter().zip(next).map(|(&a, &b)| (a, b, (b - a).length()));
    let total = segments.clone().map(|(.., length)| length).sum::<f32>().max(f32::EPSILON);
    let mut travelled = 0.0;
    for (a, b, length) in segments {
        let radius_at = |along: f32| {
            let growth = (end_radius - start_radius) * (travelled + along * length) / total;
            max(start_radius + growth, LEAST_RADIUS)
        };
        let reach = max(radius_at(0.0), radius_at(1.0));
        let area = bounds(&[a, b], widest, covered.area);
        for span in Span::rows(area).filter_map(|row| near(row, [a, b], reach).within(area)) {
            for (is_covered, x) in covered.along_mut(span).iter_mut().zip(span.columns()) {
                *is_covered = *is_covered || {
                    let pixel = Vector::new(centre(x), centre(span.y));
                    let along = pixel.progress(a, b);
                    (pixel - (a + (b - a) * along)).length() <= radius_at(along)
                };
            }
        }
        covered.set(Point::new(floor(a.x), floor(a.y)), true);
        travelled += length;
    }
    Mask::from_spans(covered.spans(|is_covered| is_covered))
}

/// A stretch of `row` outside which no pixel's centre is within `reach` of a segment.
fn near(row: Span, [a, b]: [Vector; 2], reach: f32) -> Span {
    /// More than rounding can amount to.
    const SLACK: f32 = 0.05;
    let (y, reach) = (centre(row.y), reach + SLACK);
    let rise = max(max(min(a.y, b.y) - y, y - max(a.y, b.y)), 0.0);
    let half_chord = max(reach * reach - rise * rise, 0.0).sqrt();
    let x_at = |y: f32| a.x + (b.x - a.x) * min(max((y - a.y) / (b.y - a.y), 0.0), 1.0);
    let [one, other] = if a.y == b.y { [a.x, b.x] } else { [y - reach, y + reach].map(x_at) };
    let [left, right] = [min(one, other) - half_chord, max(one, other) + half_chord];
    Span { left: floor(left + 0.5), right: floor(right + 0.5), ..row }
}

fn bounds(points: &[Vector], margin: f32, limit: Rect) -> Rect {
    let (least, most) = Vector::extremes(points);
    let [x, y] = [least.x, least.y].map(|it| floor(it - margin));
    let [right, bottom] = [most.x, most.y].map(|it| floor(it + margin) + 1);
    Rect::new(x, y, right - x, bottom - y).intersection(limit)
}
