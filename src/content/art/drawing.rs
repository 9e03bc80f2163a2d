//! What an art file describes: shapes, each with a paint. `docs/modders/art.md` gives the language.

use bitflags::bitflags;

use super::geometry::{Transform, Vector};
use super::motion::Motion;
use crate::content::Colour;

/// Up to eight colours from dark to light. A tone between two of them is dithered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ramp {
    /// The lightest is repeated to the end.
    colours: [Colour; Self::LONGEST],
    steps: u8,
}

impl Ramp {
    const LONGEST: usize = 8;
    pub const BLACK: Self = Self { colours: [Colour::Black; Self::LONGEST], steps: 0 };

    pub fn new(list: &[Colour]) -> Option<Self> {
        let mut colours = [*list.last()?; Self::LONGEST];
        colours.get_mut(..list.len())?.copy_from_slice(list);
        Some(Self { colours, steps: list.len() as u8 - 1 })
    }

    /// How many there are from the darkest colour to the lightest.
    pub fn steps(&self) -> f32 {
        self.steps.into()
    }

    /// The colour so many steps from the darkest, or else the lightest.
    pub fn colour(&self, step: u8) -> Colour {
        self.colours[usize::from(step).min(Self::LONGEST - 1)]
    }
}

/// A picture that can be rendered at any size.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    pub size: Vector,
    pub palette: Option<String>,
    /// How much of the way between two colours is dithered, from 0 to 1.
    pub dither: Option<f32>,
    pub shapes: Vec<Shape>,
    pub motion: Motion,
    pub seats: Vec<Seat>,
}

/// A place in a picture for one of the party.
#[derive(Clone, Debug)]
pub(crate) struct Seat {
    /// The middle of the foot of the member's icon.
    pub foot: Vector,
    pub size: f32,
    pub mirrored: bool,
    pub pose: Option<String>,
}

impl Drawing {
    /// Black, and every other ramp that is painted with.
    pub fn ramps(&self) -> Vec<Ramp> {
        let mut ramps = vec![Ramp::BLACK];
        for shape in &self.shapes {
            if let Paint::Tone(ramp, _) = shape.paint
                && !ramps.contains(&ramp)
            {
                ramps.push(ramp);
            }
        }
        ramps
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shape {
    pub points: Vec<Vector>,
    pub form: Form,
    pub paint: Paint,
    pub finishes: Vec<Finish>,
    pub flags: ShapeFlags,
    /// The share of pixels that the shape covers, from 0 to 1.
    pub opacity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Filled,
    /// A line through the points, tapering between two widths.
    Stroke(f32, f32),
}

/// Tones run from 0, a ramp's darkest colour, to 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paint {
    Tone(Ramp, f32),
    /// Adds to the tone of what is there already.
    Shade(f32),
    Erase,
}

/// Something that varies the tone across a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Finish {
    /// Lit from the upper left as if it bulged, or only its rim of the given width did.
    Round {
        strength: f32,
        rim: Option<f32>,
    },
    Fade {
        by: f32,
        from: Vector,
        to: Vector,
    },
    Glow {
        by: f32,
    },
    Grain {
        by: f32,
        size: Vector,
    },
    Blocks {
        size: Vector,
        staggered: bool,
    },
    Cobbles {
        size: Vector,
    },
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct ShapeFlags: u8 {
        /// A black line where it lies over other shapes.
        const EDGE = 1;
        /// A shadow on the shapes beneath.
        const CAST = 1 << 1;
        /// Kept inside the last shape that was not itself clipped.
        const CLIP = 1 << 2;
        /// Thins out towards its rim.
        const SOFT = 1 << 3;
        /// Drawn only at twice the drawing's size or more.
        const LARGE = 1 << 4;
        /// Drawn only below that.
        const SMALL = 1 << 5;
    }
}

impl Shape {
    pub(super) fn shaded(mut self, by: f32) -> Self {
        if let Paint::Tone(_, tone) | Paint::Shade(tone) = &mut self.paint {
            *tone += by;
        }
        self
    }

    /// The top left and bottom right corners of all that it covers.
    pub fn extremes(&self) -> (Vector, Vector) {
        let reach = match self.form {
            Form::Filled => 0.0,
            Form::Stroke(start, end) => start.max(end) / 2.0,
        };
        let ((least, most), margin) = (Vector::extremes(&self.points), Vector::new(reach, reach));
        (least - margin, most + margin)
    }

    pub(super) fn transformed(&self, transform: &Transform) -> Self {
        let mut shape = self.clone();
        shape.points.iter_mut().for_each(|point| *point = transform.apply(*point));
        if let Form::Stroke(start, end) = &mut shape.form {
            *start *= transform.magnification();
            *end *= transform.magnification();
        }
        for finish in &mut shape.finishes {
            if let Finish::Fade { from, to, .. } = finish {
                (*from, *to) = (transform.apply(*from), transform.apply(*to));
            }
        }
        shape
    }
}
