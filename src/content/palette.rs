//! The 16 colours by role, and the JASC palettes that give them their values.

use strum::{Display, VariantArray};

use crate::text::{Parsed, TextFile};

/// A palette entry. Those from `Slate` to `Moss` belong to the place: its palette may tint them
/// and darkness dims them. The rest keep their values, so that text is always readable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, VariantArray)]
pub(crate) enum Colour {
    #[default]
    Black,
    Slate,
    Stone,
    Ash,
    Bark,
    Wood,
    Tan,
    Moss,
    Grey,
    Blue,
    Green,
    Cyan,
    Red,
    Purple,
    Yellow,
    White,
}

impl Colour {
    pub fn is_scenery(self) -> bool {
        (Self::Slate as u8..=Self::Moss as u8).contains(&(self as u8))
    }
}

/// Red, green and blue for each [`Colour`], at eight bits a channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Palette(pub [[u8; 3]; 16]);

impl Palette {
    pub fn parse(file: &TextFile) -> Parsed<Self> {
        let mut lines = file.lines();
        let mut next = || lines.next().ok_or_else(|| file.error("ends before its 16th colour"));
        for header in ["JASC-PAL", "0100", "16"] {
            next()?.expect(header)?;
        }
        let mut palette = Self::default();
        for colour in &mut palette.0 {
            let mut line = next()?;
            for channel in colour {
                *channel = line.number(0..=u8::MAX)?;
            }
            line.finish()?;
        }
        lines.next().map_or(Ok(palette), |line| Err(line.error("more than 16 colours")))
    }

    /// The whole palette at `percent` of its brightness.
    pub fn faded(self, percent: u8) -> Self {
        Self(self.0.map(|colour| scaled(colour, percent)))
    }

    /// The palette with its text colours taken from `other`.
    pub fn with_text_of(mut self, other: Self) -> Self {
        self.0[Colour::Grey as usize..].copy_from_slice(&other.0[Colour::Grey as usize..]);
        self
    }

    /// The palette as a monitor of one colour shows it. `shades` runs from dark to light.
    pub fn in_shades_of(self, shades: Self) -> Self {
        // The weights by which a VGA's BIOS sums colours to grey.
        let brightness = |[r, g, b]: [u8; 3]| {
            (30 * usize::from(r) + 59 * usize::from(g) + 11 * usize::from(b)) / 100
        };
        Self(self.0.map(|colour| shades.0[brightness(colour) / 16]))
    }

    /// The palette with the place's colours at `percent` of their brightness.
    pub fn dimmed(mut self, percent: u8) -> Self {
        for (colour, channels) in Colour::VARIANTS.iter().zip(&mut self.0) {
            if colour.is_scenery() {
                *channels = scaled(*channels, percent);
            }
        }
        self
    }
}

fn scaled(colour: [u8; 3], percent: u8) -> [u8; 3] {
    colour.map(|value| (u16::from(value) * u16::from(percent) / 100) as u8)
}
