//! Which pixels a shape covers, and how deep inside it each lies.

use crate::content::art::{Form, Shape, Vector};
use crate::gfx::{Grid, Point, Rect};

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
        let clamp = |value: f32| (value.floor() as i32).clamp(low, high - 1);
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
            (x.round() as i32).clamp(area.x, area.right())
        }));
        crossings.sort_unstable();
        for span in crossings.chunks_exact(2) {
            (span[0]..span[1]).for_each(|x| mask.set(Point::new(x, y), true));
        }
    }
}

fn stroke(mask: &mut Mask, points: &[Vector], start_radius: f32, end_radius: f32) {
    let next = points.iter().skip(1).chain(points.last());
    let pieces: Vec<_> = points.iter().zip(next).map(|(&a, &b)| (a, b, (b - a).length())).collect();
    let total = pieces.iter().map(|piece| piece.2).sum::<f32>().max(f32::EPSILON);
    let mut travelled = 0.0;
    for (a, b, length) in pieces {
        for pixel in bounds(&[a, b], start_radius.max(end_radius), mask.area).points() {
            let along = centre_of(pixel).progress(a, b);
            let radius =
                start_radius + (end_radius - start_radius) * (travelled + along * length) / total;
            // A line is never thinner than a pixel, or it would break up on an icon.
            if (centre_of(pixel) - (a + (b - a) * along)).length() <= radius.max(0.5) {
                mask.set(pixel, true);
            }
        }
        mask.set(Point::new(a.x.floor() as i32, a.y.floor() as i32), true);
        travelled += length;
    }
}

/// Each pixel's distance from the nearest one outside the mask, by two chamfer sweeps.
pub(super) fn depths(mask: &Mask) -> Grid<f32> {
    const BEHIND: [(i32, i32, f32); 4] = [(-1, 0, 1.0), (0, -1, 1.0), (-1, -1, 1.4), (1, -1, 1.4)];
    let mut depths = Grid::from_fn(mask.area, |at| if mask.get(at) { f32::MAX } else { 0.0 });
    let inside: Vec<_> = mask.area.points().filter(|&at| mask.get(at)).collect();
    let mut relax = |at: Point, way: i32| {
        let through = BEHIND.map(|(dx, dy, step)| depths.get(at.moved(dx * way, dy * way)) + step);
        depths.set(at, through.into_iter().fold(depths.get(at), f32::min));
    };
    inside.iter().for_each(|&at| relax(at, 1));
    inside.iter().rev().for_each(|&at| relax(at, -1));
    depths
}
