//! Where a value lies in a foreign record, and how Turbo Pascal stored it.

use std::ops::{Range, RangeInclusive};

use byteorder::{ByteOrder, LittleEndian};
use strum::{Display, VariantArray};

use crate::save::flaw::{Checked, Flaw};
use crate::text::{Line, Parsed, cp437};

/// No Turbo Pascal type is larger than a segment.
pub(super) const RECORD_LIMIT: usize = 65_535;

#[derive(Clone, Copy, Debug, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum NumberType {
    Byte,
    ShortInt,
    Word,
    Integer,
    LongInt,
    Real,
}

#[derive(Clone, Copy, Debug, PartialEq, Display, VariantArray)]
enum TextType {
    /// A length, then the characters.
    String,
    /// Characters alone, padded with spaces or ended by a zero.
    Chars,
}

#[derive(Clone, Debug)]
struct Cell<T> {
    bytes: Range<usize>,
    stored_as: T,
}

#[derive(Clone, Debug)]
pub(super) struct NumberCell(Cell<NumberType>);

#[derive(Clone, Debug)]
pub(super) struct TextCell(Cell<TextType>);

/// A decimal number, or a hexadecimal one after `0x` or `$`.
pub(super) fn integer(word: &str) -> Option<i64> {
    match ["0x", "0X", "$"].iter().find_map(|prefix| word.strip_prefix(prefix)) {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => word.parse().ok(),
    }
}

pub(super) fn size(line: &mut Line, range: RangeInclusive<usize>) -> Parsed<usize> {
    line.convert(format_args!("a number from {} to {}", range.start(), range.end()), |word| {
        integer(word)?.try_into().ok().filter(|size| range.contains(size))
    })
}

impl<T> Cell<T> {
    /// Reads an offset, then lets `typed` read the type and tell its size.
    fn parse(
        line: &mut Line,
        record: usize,
        typed: impl FnOnce(&mut Line) -> Parsed<(T, usize)>,
    ) -> Parsed<Self> {
        let start = size(line, 0..=RECORD_LIMIT)?;
        let (stored_as, length) = typed(line)?;
        if start + length > record {
            let cause = format!("{length} bytes at {start} run past the record's {record}");
            return Err(line.error(cause));
        }
        Ok(Self { bytes: start..start + length, stored_as })
    }
}

impl NumberCell {
    pub fn parse(line: &mut Line, record: usize) -> Parsed<Self> {
        let typed = |line: &mut Line| {
            let stored_as = line.keyword()?;
            let length = match stored_as {
                NumberType::Byte | NumberType::ShortInt => 1,
                NumberType::Word | NumberType::Integer => 2,
                NumberType::LongInt => 4,
                NumberType::Real => 6,
            };
            Ok((stored_as, length))
        };
        Cell::parse(line, record, typed).map(Self)
    }

    pub fn read(&self, record: &[u8]) -> i64 {
        let bytes = &record[self.0.bytes.clone()];
        match self.0.stored_as {
            NumberType::Byte | NumberType::Word => {
                LittleEndian::read_uint(bytes, bytes.len()).cast_signed()
            }
            NumberType::ShortInt | NumberType::Integer | NumberType::LongInt => {
                LittleEndian::read_int(bytes, bytes.len())
            }
            NumberType::Real => real(bytes).round() as i64,
        }
    }
}

/// The six-byte `Real`: an exponent biased by 129, or 0 for zero; 39 bits of fraction; a sign.
fn real(bytes: &[u8]) -> f64 {
    const SIGN: u64 = 1 << 39;
    let (exponent, rest) = (i32::from(bytes[0]), LittleEndian::read_uint(&bytes[1..], 5));
    // The leading 1 is not stored, and belongs just where the sign is.
    let size = if exponent == 0 { 0.0 } else { libm::ldexp((rest | SIGN) as f64, exponent - 168) };
    if rest & SIGN == 0 { size } else { -size }
}

impl TextCell {
    pub fn parse(line: &mut Line, record: usize) -> Parsed<Self> {
        let typed = |line: &mut Line| {
            let stored_as = line.keyword()?;
            Ok((stored_as, size(line, 1..=255)? + usize::from(stored_as == TextType::String)))
        };
        Cell::parse(line, record, typed).map(Self)
    }

    pub fn read(&self, record: &[u8]) -> Checked<String> {
        let codes = match (self.0.stored_as, &record[self.0.bytes.clone()]) {
            (TextType::String, [length, room @ ..]) => {
                let cause = || format!("a length of {length} in a string of {}", room.len());
                room.get(..usize::from(*length)).ok_or_else(|| Flaw::new(cause()))?
            }
            (_, codes) => codes,
        };
        let letters = codes.iter().copied().take_while(|&code| code != 0).map(cp437::decode);
        Ok(letters.collect::<String>().trim().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn six_byte_reals_are_read() {
        assert_eq!(real(&[0x81, 0, 0, 0, 0, 0]), 1.0);
        assert_eq!(real(&[0x84, 0, 0, 0, 0, 0xA0]), -10.0);
        assert_eq!(real(&[0, 1, 2, 3, 4, 5]), 0.0);
    }
}
