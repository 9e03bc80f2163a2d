//! Reads an art file, expanding its blocks into a flat list of shapes.

use std::collections::BTreeMap;

use strum::{Display, VariantArray};

use super::drawing::{Drawing, Seat, Shape};
use super::effort;
use super::geometry::{Transform, Vector, noise};
use super::motion::{Change, Placement, WHOLE};
use super::shape::{COORDINATES, Figure, Ramps, optional, point, read_shape, size};
use crate::text::{Keyword, Line, Parsed, TextFile};

const SHAPE_LIMIT: usize = 20_000;
/// Of points and finishes, which are what a shape's memory goes on.
const DETAIL_LIMIT: usize = 1_000_000;
/// Over ten times the most that a built-in drawing takes.
const COAT_LIMIT: f32 = 200.0;
/// So that a rendered pixel can name its ramp in a byte.
const RAMP_LIMIT: usize = u8::MAX as usize;
const NESTING_LIMIT: usize = 16;
/// Where a hand goes on a drawing in `arms`.
const ARMS_GRIP: Vector = Vector::new(24.0, 32.0);

#[derive(Clone, Copy, Display, VariantArray)]
enum Directive {
    Size,
    Palette,
    Dither,
    Ramp,
    Part,
    Use,
    Group,
    Mirror,
    Repeat,
    Scatter,
    Limb,
    Grip,
    Pose,
    Cycle,
    Seat,
    End,
}

/// How a drawing is to be bent and armed as it is read.
#[derive(Default)]
pub(super) struct Rig<'a> {
    pub changes: Vec<&'a Change>,
    /// In place of what is drawn at the grip.
    pub held: Option<&'a [Shape]>,
}

struct Parser<'r, I> {
    rig: &'r Rig<'r>,
    limbs: Vec<String>,
    lines: I,
    drawing: Drawing,
    ramps: Ramps,
    parts: BTreeMap<String, Vec<Shape>>,
    depth: usize,
    /// Counted as they are made, so that nested copies cannot run away.
    copies: usize,
    details: usize,
}

pub(super) fn parse(
    file: &TextFile,
    ramps: &Ramps,
    default_size: Vector,
    rig: &Rig,
) -> Parsed<Drawing> {
    let drawing = Drawing { size: default_size, ..Drawing::default() };
    let mut parser = Parser {
        rig,
        limbs: Vec::new(),
        lines: file.lines(),
        drawing,
        ramps: ramps.clone(),
        parts: BTreeMap::new(),
        depth: 0,
        copies: 0,
        details: 0,
    };
    let (shapes, size) = (parser.block(None)?, parser.drawing.size);
    if rig.effort(WHOLE, &shapes) > DETAIL_LIMIT {
        return Err(file.error(too_detailed()));
    }
    parser.drawing.shapes = rig.bend(WHOLE, shapes, Vector::new(size.x / 2.0, size.y));
    if parser.drawing.shapes.is_empty() && rig.changes.is_empty() && rig.held.is_none() {
        return Err(file.error("draws nothing"));
    }
    if parser.drawing.ramps().len() > RAMP_LIMIT {
        return Err(file.error(format!("paints with more than {RAMP_LIMIT} ramps, counting black")));
    }
    let coats = effort::coats(&parser.drawing);
    if coats > COAT_LIMIT {
        return Err(file.error(format!(
            "too slow to draw: its shapes and finishes cover the canvas {coats:.0} times over, \
             and the limit is {COAT_LIMIT}"
        )));
    }
    Ok(parser.drawing)
}

impl Rig<'_> {
    fn changes_to(&self, limb: &str) -> impl Iterator<Item = &Change> {
        self.changes.iter().copied().filter(move |it| it.limb == limb)
    }

    /// The points and finishes that bending a limb would copy.
    fn effort(&self, limb: &str, shapes: &[Shape]) -> usize {
        self.changes_to(limb).count() * shapes.iter().map(details).sum::<usize>()
    }

    /// `None` if it neither shows nor hides the limb.
    fn shows(&self, limb: &str) -> Option<bool> {
        self.changes_to(limb).filter_map(|it| it.is_shown).last()
    }

    fn bend(&self, limb: &str, mut shapes: Vec<Shape>, joint: Vector) -> Vec<Shape> {
        if self.shows(limb) == Some(false) {
            return Vec::new();
        }
        for change in self.changes_to(limb) {
            let transform = change.placement.about(joint);
            shapes =
                shapes.iter().map(|it| it.transformed(&transform).shaded(change.shade)).collect();
        }
        shapes
    }
}

fn details(shape: &Shape) -> usize {
    shape.points.len() + shape.finishes.len()
}

fn too_detailed() -> String {
    format!("more than {DETAIL_LIMIT} points and finishes")
}

impl<'a, I: Iterator<Item = Line<'a>>> Parser<'_, I> {
    /// Reads up to the `end` of the block that `opener` began, or of the file.
    fn block(&mut self, opener: Option<&Line>) -> Parsed<Vec<Shape>> {
        let mut shapes = Vec::new();
        while let Some(mut line) = self.lines.next() {
            if let Some(figure) = line.take(Figure::from_word) {
                let shape = read_shape(figure, &mut line, &self.ramps)?;
                self.count_details(details(&shape), &line)?;
                shapes.push(shape);
                continue;
            }
            match line.convert("a shape or a directive", Directive::from_word)? {
                Directive::Size => self.drawing.size = size(&mut line)?,
                Directive::Palette => self.drawing.palette = Some(line.name("a palette")?),
                Directive::Dither => self.drawing.dither = Some(line.number(0.0..=100.0)? / 100.0),
                Directive::Ramp => self.ramps.define(&mut line)?,
                Directive::Part => {
                    let name = line.name("a name")?;
                    let part = self.inner_block(&line)?;
                    self.parts.insert(name, part);
                }
                Directive::Use => {
                    let find = |word: &str| self.parts.get(&word.to_lowercase()).cloned();
                    let part = line.convert("a part that is defined above", find)?;
                    shapes.extend(self.copy(&part, &[placement(&mut line)?], &line)?);
                }
                Directive::Group => {
                    shapes.extend(self.copied_block(&[placement(&mut line)?], &line)?)
                }
                Directive::Mirror => {
                    let axis =
                        optional(&mut line, COORDINATES).unwrap_or(self.drawing.size.x / 2.0);
                    let flip = Transform {
                        scale: Vector::new(-1.0, 1.0),
                        pivot: Vector::new(axis, 0.0),
                        ..Transform::NONE
                    };
                    shapes.extend(self.copied_block(&[Transform::NONE, flip], &line)?);
                }
                Directive::Repeat => shapes.extend(self.copied_block(&repeats(&mut line)?, &line)?),
                Directive::Scatter => {
                    shapes.extend(self.copied_block(&scatterings(&mut line)?, &line)?)
                }
                Directive::Limb => shapes.extend(self.limb(&mut line)?),
                Directive::Grip => shapes.extend(self.grip(&mut line)?),
                Directive::Pose => self.drawing.motion.read_pose(&mut line, &self.limbs)?,
                Directive::Cycle => self.drawing.motion.read_cycle(&mut line)?,
                Directive::Seat => self.drawing.seats.push(seat(&mut line)?),
                Directive::End if opener.is_some() => return line.finish().map(|()| shapes),
                Directive::End => return Err(line.error("`end` with no block to close")),
            }
            line.finish()?;
        }
        opener.map_or(Ok(shapes), |line| Err(line.error("this block has no `end`")))
    }

    /// Reads `NAME [about X,Y] [hidden]` and its block.
    fn limb(&mut self, line: &mut Line) -> Parsed<Vec<Shape>> {
        let name = line.name("the limb's name")?;
        let joint = line.eat("about").then(|| point(line)).transpose()?;
        let (is_shown, shapes) = (!line.eat("hidden"), self.inner_block(line)?);
        let middle = || {
            let points: Vec<_> = shapes.iter().flat_map(|it| &it.points).copied().collect();
            let (least, most) = Vector::extremes(&points);
            (least + most) * 0.5
        };
        let joint = joint.unwrap_or_else(middle);
        self.count_details(self.rig.effort(&name, &shapes), line)?;
        let is_drawn = self.rig.shows(&name).unwrap_or(is_shown);
        let shapes = if is_drawn { self.rig.bend(&name, shapes, joint) } else { Vec::new() };
        self.limbs.push(name);
        Ok(shapes)
    }

    /// Reads `X,Y PLACEMENT`, and the block that draws the figure's own weapon.
    fn grip(&mut self, line: &mut Line) -> Parsed<Vec<Shape>> {
        let (hand, placement, own) =
            (point(line)?, Placement::read_rest(line)?, self.inner_block(line)?);
        let Some(held) = self.rig.held else { return Ok(own) };
        let angled = placement.about(ARMS_GRIP);
        self.copy(held, &[Transform { shift: angled.shift + hand - ARMS_GRIP, ..angled }], line)
    }

    fn inner_block(&mut self, opener: &Line) -> Parsed<Vec<Shape>> {
        if self.depth == NESTING_LIMIT {
            return Err(opener.error(format!("blocks are nested more than {NESTING_LIMIT} deep")));
        }
        self.depth += 1;
        let shapes = self.block(Some(opener));
        self.depth -= 1;
        shapes
    }

    fn copied_block(&mut self, places: &[Transform], opener: &Line) -> Parsed<Vec<Shape>> {
        let shapes = self.inner_block(opener)?;
        self.copy(&shapes, places, opener)
    }

    fn copy(&mut self, shapes: &[Shape], places: &[Transform], line: &Line) -> Parsed<Vec<Shape>> {
        self.copies += shapes.len() * places.len();
        if self.copies > SHAPE_LIMIT {
            return Err(line.error(format!("more than {SHAPE_LIMIT} shapes")));
        }
        self.count_details(
            shapes.iter().map(details).sum::<usize>().saturating_mul(places.len()),
            line,
        )?;
        Ok(places
            .iter()
            .flat_map(|place| shapes.iter().map(|shape| shape.transformed(place)))
            .collect())
    }

    fn count_details(&mut self, more: usize, line: &Line) -> Parsed<()> {
        self.details = self.details.saturating_add(more);
        if self.details > DETAIL_LIMIT { Err(line.error(too_detailed())) } else { Ok(()) }
    }
}

fn placement(line: &mut Line) -> Parsed<Transform> {
    Ok(Placement::read_rest(line)?.about(Vector::default()))
}

/// Reads `X,Y SIZE [mirrored] [POSE]`.
fn seat(line: &mut Line) -> Parsed<Seat> {
    let (foot, size, mirrored) = (point(line)?, line.number(4.0..=112.0)?, line.eat("mirrored"));
    Ok(Seat { foot, size, mirrored, pose: line.next_word().map(str::to_lowercase) })
}

fn repeats(line: &mut Line) -> Parsed<Vec<Transform>> {
    let (count, step) = (line.number(1..=1000u16)?, point(line)?);
    Ok((0..count).map(|copy| Transform { shift: step * copy.into(), ..Transform::NONE }).collect())
}

/// Places from top to bottom, so that nearer copies overlap farther ones.
fn scatterings(line: &mut Line) -> Parsed<Vec<Transform>> {
    let (count, corner, area) = (line.number(1..=1000)?, point(line)?, size(line)?);
    let seed = (corner.x + 31.0 * corner.y + 977.0 * area.length()).to_bits();
    let mut places: Vec<_> = (0..count)
        .map(|copy| Transform {
            shift: corner + Vector::new(noise(copy, 0, seed), noise(copy, 1, seed)).stretch(area),
            scale: Transform::NONE.scale * (0.75 + 0.5 * noise(copy, 2, seed)),
            ..Transform::NONE
        })
        .collect();
    places.sort_by(|a, b| a.shift.y.total_cmp(&b.shift.y));
    Ok(places)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Parsed<Drawing> {
        parse(
            &TextFile::decode("art.txt", text.as_bytes())?,
            &Ramps::default(),
            Vector::new(48.0, 48.0),
            &Rig::default(),
        )
    }

    #[test]
    fn blocks_copy_and_place_their_shapes() {
        let drawing =
            read("part spot\nline 1,2 red\nend\nmirror\nuse spot move 3,0 scale 2\nend").unwrap();
        let points: Vec<_> = drawing.shapes.iter().map(|shape| shape.points[0]).collect();
        assert_eq!(points, [Vector::new(5.0, 4.0), Vector::new(43.0, 4.0)]);
    }

    #[test]
    fn a_drawing_that_would_cost_too_much_is_refused() {
        let copied =
            |shape: &str| read(&format!("repeat 10 0,0\nrepeat 999 0,0\n{shape}\nend\nend"));
        for (drawing, cause) in [
            (copied("oval 24,24 24,24 red bevel 4"), "too slow to draw"),
            (copied("line 0,0 red width 500"), "too slow to draw"),
            (read(&format!("rect 0,0 48,48 red{}", " round".repeat(999))), "too slow to draw"),
            (read(&format!("poly{} red", " 0,0 1,48".repeat(20_000))), "too slow to draw"),
            (copied(&format!("poly{} red", " 1,1".repeat(999))), "more than 1000000 points"),
        ] {
            assert!(drawing.unwrap_err().cause().starts_with(cause), "{cause}");
        }
        assert_eq!(copied("oval 24,24 1,1 red bevel 1").unwrap().shapes.len(), 9990);
    }

    #[test]
    fn bending_limbs_counts_towards_the_limit() {
        let text = format!(
            "limb arm\nrepeat 999 0,0\noval 1,1 1,1 red\nend\nend\n{}",
            "pose wave arm turn 1\n".repeat(30)
        );
        let motion = read(&text).unwrap().motion;
        let rig = Rig { changes: motion.changes(motion.find("wave")).iter().collect(), held: None };
        let file = TextFile::decode("art.txt", text.as_bytes()).unwrap();
        let error = parse(&file, &Ramps::default(), Vector::new(48.0, 48.0), &rig).unwrap_err();
        assert_eq!(error.to_string(), "art.txt:1: more than 1000000 points and finishes");
    }

    #[test]
    fn mistakes_name_their_line() {
        let cases = [
            ("\nrect 0,0 red", "art.txt:2: the wrong number of x,y points for a rect"),
            ("group\nline 0,0 red", "art.txt:1: this block has no `end`"),
            (
                "repeat 999 1,1\nrepeat 999 1,1\nline 0,0 red\nend\nend",
                "art.txt:1: more than 20000 shapes",
            ),
        ];
        for (text, message) in cases {
            assert_eq!(read(text).unwrap_err().to_string(), message);
        }
    }
}
