//! Which pixels a shape covers, and how deep inside it each lies.

use crate::content::art::{Form, Shape, Vector};
use crate::gfx::{Grid, Point, Rect, Span};

pub(super) type Mask = Grid<bool>;

pub(super) fn centre_of(pixel: Point) -> Vector {
    Vector::new(pixel.x as f32 + 0.5, pixel.y as f32 + 0.5)
}

/// The pixels within `limit` that `shape` covers once stretched by `scale`.
pub(super) fn cover(shape: &Shape, scale: Vector, limit: Rect) -> Mask {
    let points: Vec<_> = shape.points.iter().map(|point| point.stretch(scale)).collect();
    match shape.form {
        Form::Filled => {
            let mut mask = Mask::new(bounds(&points, 0.0, limit));
            fill(&mut mask, &points);
            mask
        }
        Form::Stroke(start, end) => {
            let [start, end] = [start, end].map(|width| width * scale.x / 2.0);
            let mut mask = Mask::new(bounds(&points, start.max(end), limit));
            stroke(&mut mask, &points, start, end);
            mask
        }
    }
}

fn bounds(points: &[Vector], margin: f32, limit: Rect) -> Rect {
    let range = |axis: fn(&Vector) -> f32, low: i32, high: i32| {
        let clamp = |value: f32| floor(value).clamp(low, high - 1);
        let least = clamp(points.iter().map(axis).fold(f32::MAX, f32::min) - margin);
        (least, clamp(points.iter().map(axis).fold(f32::MIN, f32::max) + margin) - least + 1)
    };
    let (x, width) = range(|point| point.x, limit.x, limit.right());
    let (y, height) = range(|point| point.y, limit.y, limit.bottom());
    Rect::new(x, y, width, height)
}

fn fill(mask: &mut Mask, points: &[Vector]) {
    let area = mask.area;
    let mut crossings = Vec::new();
    for y in area.y..area.bottom() {
        let level = y as f32 + 0.5;
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        crossings.clear();
        crossings.extend(edges.filter(|(a, b)| (a.y <= level) != (b.y <= level)).map(|(a, b)| {
            let x = a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y);
            floor(x + 0.5).clamp(area.x, area.right())
        }));
        crossings.sort_unstable();
        for span in crossings.chunks_exact(2) {
            mask.along_mut(Span {
                start: Point::new(span[0], y),
                length: (span[1] - span[0]) as usize,
            })
            .fill(true);
        }
    }
}

fn stroke(mask: &mut Mask, points: &[Vector], start_radius: f32, end_radius: f32) {
    let next = points.iter().skip(1).chain(points.last());
    let pieces: Vec<_> = points.iter().zip(next).map(|(&a, &b)| (a, b, (b - a).length())).collect();
    let total = pieces.iter().map(|piece| piece.2).sum::<f32>().max(f32::EPSILON);
    let mut travelled = 0.0;
    for (a, b, length) in pieces {
        bounds(&[a, b], start_radius.max(end_radius), mask.area).points().for_each(|pixel| {
            let along = centre_of(pixel).progress(a, b);
            let radius =
                start_radius + (end_radius - start_radius) * (travelled + along * length) / total;
            // A line is never thinner than a pixel, or it would break up on an icon.
            if (centre_of(pixel) - (a + (b - a) * along)).length() <= radius.max(0.5) {
                mask.set(pixel, true);
            }
        });
        mask.set(Point::new(floor(a.x), floor(a.y)), true);
        travelled += length;
    }
}

/// The same as `f32::floor`, which without SSE4 is a slow library call.
pub(super) fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(whole as f32 > value))
}

/// The mask's unbroken stretches within `area`.
pub(super) fn spans(mask: &Mask, area: Rect) -> Vec<Span> {
    let mut spans = Vec::new();
    for row in Span::rows(area.intersection(mask.area)) {
        let mut start = row.start;
        for run in mask.along(row).chunk_by(|a, b| a == b) {
            spans.extend(run[0].then_some(Span { start, length: run.len() }));
            start.x += run.len() as i32;
        }
    }
    spans
}

/// Each pixel's distance from the nearest one outside the mask, by two chamfer sweeps.
pub(super) fn depths(mask: &Mask) -> Grid<f32> {
    const DIAGONAL: f32 = 1.4;
    let least = |a: f32, b: f32| if a < b { a } else { b };
    let spans = spans(mask, mask.area);
    // With a margin, every pixel of the mask has all its neighbours.
    let mut depths = Grid::new(mask.area.inset(-1, -1));
    spans.iter().for_each(|&span| depths.along_mut(span).fill(f32::MAX));
    let mut before = Vec::new();
    for (span, dy) in
        spans.iter().map(|&span| (span, -1)).chain(spans.iter().rev().map(|&span| (span, 1)))
    {
        depths
            .along(Span { start: span.start.moved(-1, dy), length: span.length + 2 })
            .clone_into(&mut before);
        let mut beside = 0.0;
        let relax = |(depth, row): (&mut f32, &[f32])| {
            let from_row = least(least(row[0], row[2]) + DIAGONAL, row[1] + 1.0);
            *depth = least(least(*depth, from_row), beside + 1.0);
            beside = *depth;
        };
        let pixels = depths.along_mut(span).iter_mut().zip(before.windows(3));
        if dy < 0 { pixels.for_each(relax) } else { pixels.rev().for_each(relax) }
    }
    depths
}
