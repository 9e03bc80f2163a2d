//! The 8x16 font.

use crate::text::{Parsed, TextFile, cp437};

const GLYPHS_PER_BLOCK: usize = 8;

/// Rows from the top, with the leftmost pixel in the high bit.
pub(crate) type Glyph = [u8; 16];

#[derive(Clone, Debug)]
pub(crate) struct Font(Box<[Glyph; 256]>);

impl Font {
    pub fn parse(file: &TextFile) -> Parsed<Self> {
        let mut font = Self(Box::new([Glyph::default(); 256]));
        let mut lines = file.lines();
        while let Some(mut heading) = lines.next() {
            heading.expect("glyphs")?;
            let first = usize::from(heading.hex::<u8>("a code in hex")?);
            if first % GLYPHS_PER_BLOCK != 0 {
                return Err(heading.error("a block starts at a multiple of 8"));
            }
            for row in 0..Glyph::default().len() {
                let mut line =
                    lines.next().ok_or_else(|| heading.error("a block needs 16 rows"))?;
                for glyph in &mut font.0[first..first + GLYPHS_PER_BLOCK] {
                    glyph[row] = line.convert("eight pixels, each `.` or `X`", pixels)?;
                }
                line.finish()?;
            }
        }
        Ok(font)
    }

    /// A character that code page 437 lacks shows as the nearest that it has.
    pub fn glyph(&self, character: char) -> &Glyph {
        let plain = match character {
            '‘' | '’' => b'\'',
            '“' | '”' => b'"',
            '–' | '—' => b'-',
            _ => b'?',
        };
        &self.0[usize::from(cp437::encode(character).unwrap_or(plain))]
    }
}

fn pixels(word: &str) -> Option<u8> {
    <[u8; 8]>::try_from(word.as_bytes()).ok()?.iter().try_fold(0, |row, pixel| match pixel {
        b'.' => Some(row << 1),
        b'X' | b'x' => Some(row << 1 | 1),
        _ => None,
    })
}
