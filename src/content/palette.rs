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
    /// Painting programs save up to 256 colours, of which the first 16 count.
    pub fn parse(file: &TextFile) -> Parsed<Self> {
        let mut lines = file.lines();
        let mut next = || lines.next().ok_or_else(|| file.error("ends before its last colour"));
        for header in ["JASC-PAL", "0100"] {
            next()?.expect(header)?;
        }
        let (count, mut palette) = (next()?.whole(|line| line.number(16..=256))?, Self::default());
        for index in 0..count {
            let (mut line, mut colour) = (next()?, [0; 3]);
            for channel in &mut colour {
                *channel = line.number(0..=u8::MAX)?;
            }
            let _opacity = line.take(|word| word.parse::<u8>().ok());
            line.finish()?;
            palette.0.get_mut(index).into_iter().for_each(|entry| *entry = colour);
        }
        lines
            .next()
            .map_or(Ok(palette), |line| Err(line.error(format!("more than {count} colours"))))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn further_colours_and_opacities_are_passed_over() {
        let read = |count: usize, line: &str| {
            let text = format!(
                "JASC-PAL\n0100\n{count}\n{}{}",
                line.repeat(16),
                "9 9 9\n".repeat(count - 16)
            );
            Palette::parse(&TextFile::decode("a.pal", text.as_bytes()).unwrap()).unwrap()
        };
        assert_eq!([read(256, "1 2 3\n"), read(16, "1 2 3 255\n")], [Palette([[1, 2, 3]; 16]); 2]);
    }
}
