//! Reads the line of an art file that draws one shape.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use strum::{Display, VariantArray};

use super::drawing::{Finish, Form, Paint, Ramp, Shape, ShapeFlags};
use super::geometry::{Ends, Knot, Vector, ellipse, spline};
use crate::content::Colour;
use crate::text::{Keyword, Line, Parsed};

pub(super) const COORDINATES: RangeInclusive<f32> = -2000.0..=2000.0;
pub(super) const TONE_CHANGES: RangeInclusive<f32> = -200.0..=200.0;
/// Before a curve through them multiplies them.
const KNOT_LIMIT: usize = 100_000;
const WIDTHS: RangeInclusive<f32> = 0.0..=500.0;

#[derive(Clone, Copy, Display, VariantArray)]
pub(super) enum Figure {
    Rect,
    Oval,
    Poly,
    Blob,
    Line,
    Curve,
}

#[derive(Clone, Copy, Display, VariantArray)]
enum Modifier {
    Width,
    Round,
    Bevel,
    Fade,
    Glow,
    Grain,
    Bricks,
    Tiles,
    Cobbles,
    Veil,
    Edge,
    Cast,
    Clip,
    Soft,
    Large,
    Small,
}

/// The ramps that have names.
#[derive(Clone, Debug, Default)]
pub(super) struct Ramps(BTreeMap<String, Ramp>);

impl Ramps {
    /// Reads `NAME COLOUR-COLOUR-...`.
    pub fn define(&mut self, line: &mut Line) -> Parsed<()> {
        let name = line.name("a name")?;
        let ramp = self.read(line)?;
        self.0.insert(name, ramp);
        Ok(())
    }

    fn read(&self, line: &mut Line) -> Parsed<Ramp> {
        line.convert("a ramp's name, or up to 8 colours joined by `-`", |word| {
            self.0.get(&word.to_lowercase()).copied().or_else(|| {
                Ramp::new(&word.split('-').map(Colour::from_word).collect::<Option<Vec<_>>>()?)
            })
        })
    }
}

pub(super) fn read_shape(figure: Figure, line: &mut Line, ramps: &Ramps) -> Parsed<Shape> {
    let (points, form) = read_figure(figure, line)?;
    let paint = if line.eat("erase") {
        Paint::Erase
    } else if line.eat("shade") {
        Paint::Shade(line.number(TONE_CHANGES)?)
    } else {
        Paint::Tone(ramps.read(line)?, optional(line, TONE_CHANGES).unwrap_or(55.0))
    };
    let mut shape = Shape {
        points,
        form,
        paint,
        finishes: Vec::new(),
        flags: ShapeFlags::empty(),
        opacity: 1.0,
    };
    while !line.is_done() {
        modify(&mut shape, line)?;
    }
    Ok(shape)
}

fn read_figure(figure: Figure, line: &mut Line) -> Parsed<(Vec<Vector>, Form)> {
    const THIN: Form = Form::Stroke(1.0, 1.0);
    let knots: Vec<_> = std::iter::from_fn(|| line.take(knot)).take(KNOT_LIMIT + 1).collect();
    if knots.len() > KNOT_LIMIT {
        return Err(line.error(format!("more than {KNOT_LIMIT} points in one shape")));
    }
    let points: Vec<_> = knots.iter().map(|knot| knot.at).collect();
    Ok(match (figure, &points[..]) {
        (Figure::Rect, &[corner, size]) => {
            let corners = [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)];
            (corners.map(|(x, y)| corner + Vector::new(x, y)).to_vec(), Form::Filled)
        }
        (Figure::Oval, &[centre, radii]) => (ellipse(centre, radii), Form::Filled),
        (Figure::Poly, [_, _, _, ..]) => (points, Form::Filled),
        (Figure::Blob, [_, _, _, ..]) => (spline(&knots, Ends::Joined), Form::Filled),
        (Figure::Line, [_, ..]) => (points, THIN),
        (Figure::Curve, [_, _, ..]) => (spline(&knots, Ends::Loose), THIN),
        _ => {
            return Err(
                line.error(format!("the wrong number of x,y points for a {}", figure.spelling()))
            );
        }
    })
}

fn modify(shape: &mut Shape, line: &mut Line) -> Parsed<()> {
    let strength = |line: &mut Line| optional(line, TONE_CHANGES).unwrap_or(40.0);
    match line.keyword()? {
        Modifier::Width => {
            let start = line.number(WIDTHS)?;
            if matches!(shape.form, Form::Filled) {
                shape.points.extend(shape.points.first().copied());
            }
            shape.form = Form::Stroke(start, optional(line, WIDTHS).unwrap_or(start));
        }
        Modifier::Round => {
            shape.finishes.push(Finish::Round { strength: strength(line), rim: None })
        }
        Modifier::Bevel => {
            shape
                .finishes
                .push(Finish::Round { rim: Some(line.number(WIDTHS)?), strength: strength(line) });
        }
        Modifier::Fade => {
            let by = line.number(TONE_CHANGES)?;
            shape.finishes.push(Finish::Fade { by, from: point(line)?, to: point(line)? });
        }
        Modifier::Glow => shape.finishes.push(Finish::Glow { by: line.number(TONE_CHANGES)? }),
        Modifier::Grain => {
            let by = line.number(TONE_CHANGES)?;
            shape.finishes.push(Finish::Grain {
                by,
                size: line.take(extent).unwrap_or(Vector::new(1.5, 1.5)),
            });
        }
        Modifier::Bricks => {
            shape.finishes.push(Finish::Blocks { size: size(line)?, staggered: true })
        }
        Modifier::Tiles => {
            shape.finishes.push(Finish::Blocks { size: size(line)?, staggered: false })
        }
        Modifier::Cobbles => shape.finishes.push(Finish::Cobbles { size: size(line)? }),
        Modifier::Veil => shape.opacity = line.number(0.0..=100.0)? / 100.0,
        Modifier::Edge => shape.flags |= ShapeFlags::EDGE,
        Modifier::Cast => shape.flags |= ShapeFlags::CAST,
        Modifier::Clip => shape.flags |= ShapeFlags::CLIP,
        Modifier::Soft => shape.flags |= ShapeFlags::SOFT,
        Modifier::Large => shape.flags |= ShapeFlags::LARGE,
        Modifier::Small => shape.flags |= ShapeFlags::SMALL,
    }
    Ok(())
}

pub(super) fn optional(line: &mut Line, range: RangeInclusive<f32>) -> Option<f32> {
    line.take(|word| word.parse().ok().filter(|number| range.contains(number)))
}

pub(super) fn point(line: &mut Line) -> Parsed<Vector> {
    line.convert("a point such as 12,30", pair)
}

pub(super) fn size(line: &mut Line) -> Parsed<Vector> {
    line.convert("a width and height such as 16,8", extent)
}

pub(super) fn pair(word: &str) -> Option<Vector> {
    let (x, y) = word.split_once(',')?;
    let number = |text: &str| text.parse().ok().filter(|number| COORDINATES.contains(number));
    Some(Vector::new(number(x)?, number(y)?))
}

fn extent(word: &str) -> Option<Vector> {
    pair(word).filter(|size| size.x.min(size.y) >= 0.1)
}

fn knot(word: &str) -> Option<Knot> {
    let bare = word.strip_suffix('!');
    Some(Knot { at: pair(bare.unwrap_or(word))?, sharp: bare.is_some() })
}
