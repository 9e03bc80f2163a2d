//! Estimates the work of rendering a drawing, so that one which would hang the game is refused.
//!
//! The unit is a coat: one pass over every pixel of the canvas, at whatever size that is drawn.

use super::drawing::{Drawing, Form, Shape, ShapeFlags};
use super::geometry::Vector;

/// Shapes are worked out this far beyond the canvas, as a share of it.
const OVERHANG: f32 = 0.125;
/// The coats that it takes to follow an edge from the top of the canvas to the bottom.
const EDGE: f32 = 0.02;

pub(super) fn coats(drawing: &Drawing) -> f32 {
    drawing.shapes.iter().map(|shape| coats_of(shape, drawing.size)).sum()
}

fn coats_of(shape: &Shape, canvas: Vector) -> f32 {
    let to_shares = Vector::new(1.0 / canvas.x, 1.0 / canvas.y);
    let points: Vec<_> = shape.points.iter().map(|point| point.stretch(to_shares)).collect();
    let margin = match shape.form {
        Form::Filled => 0.0,
        Form::Stroke(start, end) => start.max(end) * to_shares.x / 2.0,
    };
    let outline = points.windows(2).map(|ends| {
        let Vector { x: width, y: height } = extent(ends, margin);
        // A stroke tests the pixels within its width of each stretch.
        height * EDGE + (width * height).min((width + height) * 2.0 * margin)
    });
    let passes = 1 + shape.finishes.len() + usize::from(shape.flags.contains(ShapeFlags::SOFT));
    let whole = extent(&points, margin);
    outline.sum::<f32>() + passes as f32 * (whole.x + EDGE) * whole.y
}

/// The size of as much of the box round `points` as is worked out.
fn extent(points: &[Vector], margin: f32) -> Vector {
    let (least, most) = Vector::extremes(points);
    let length = |from: f32, to: f32| {
        ((to + margin).min(1.0 + OVERHANG) - (from - margin).max(-OVERHANG)).max(0.0)
    };
    Vector::new(length(least.x, most.x), length(least.y, most.y))
}
