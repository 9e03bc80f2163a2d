//! Where a value lies in a foreign record, and how it is stored.

use std::ops::{Range, RangeInclusive};

use byteorder::{ByteOrder, LittleEndian};
use strum::{Display, VariantArray};

use crate::save::flaw::{Checked, Flaw};
use crate::text::{Line, Parsed, cp437};

/// No Turbo Pascal type is larger than a segment.
pub(super) const RECORD_LIMIT: usize = 65_535;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(super) enum NumberType {
    Byte,
    ShortInt,
    Word,
    Integer,
    LongInt,
    /// Three bytes.
    Triple,
    Real,
    /// Microsoft Binary Format, as a BASIC program's single.
    Mbf,
    /// Packed decimal, low pair first, of so many bytes.
    Bcd1,
    Bcd2,
    Bcd3,
    Bcd4,
}

#[derive(Clone, Copy, Debug, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(super) enum TextType {
    /// A length, then the characters.
    String,
    /// Characters alone, padded with spaces or ended by a zero.
    Chars,
}

impl TextType {
    /// The bytes before the first letter.
    pub fn prefix(self) -> usize {
        match self {
            Self::String => 1,
            Self::Chars => 0,
        }
    }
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

impl NumberType {
    pub fn size(self) -> usize {
        match self {
            Self::Byte | Self::ShortInt | Self::Bcd1 => 1,
            Self::Word | Self::Integer | Self::Bcd2 => 2,
            Self::Triple | Self::Bcd3 => 3,
            Self::LongInt | Self::Mbf | Self::Bcd4 => 4,
            Self::Real => 6,
        }
    }

    /// The number at `offset`, if the bytes reach so far.
    pub fn read(self, bytes: &[u8], offset: usize) -> Option<i64> {
        let bytes = bytes.get(offset..offset + self.size())?;
        Some(match self {
            Self::Byte | Self::Word | Self::Triple => {
                LittleEndian::read_uint(bytes, bytes.len()).cast_signed()
            }
            Self::ShortInt | Self::Integer | Self::LongInt => {
                LittleEndian::read_int(bytes, bytes.len())
            }
            Self::Real => real(bytes).round() as i64,
            Self::Mbf => single(bytes) as i64,
            Self::Bcd1 | Self::Bcd2 | Self::Bcd3 | Self::Bcd4 => bytes
                .iter()
                .rfold(0, |sum, pair| sum * 100 + i64::from((pair >> 4) * 10 + (pair & 15))),
        })
    }
}

impl NumberCell {
    pub fn parse(line: &mut Line, record: usize) -> Parsed<Self> {
        let typed = |line: &mut Line| line.keyword().map(|it: NumberType| (it, it.size()));
        Cell::parse(line, record, typed).map(Self)
    }

    /// The one so many places on, in a row of them.
    pub fn nth(&self, places: usize, record: usize) -> Option<Self> {
        let Cell { ref bytes, stored_as } = self.0;
        let start = bytes.start + places * bytes.len();
        let bytes = start..start + bytes.len();
        (bytes.end <= record).then_some(Self(Cell { bytes, stored_as }))
    }

    /// 0 in a record that is not there.
    pub fn read(&self, record: &[u8]) -> i64 {
        self.0.stored_as.read(record, self.0.bytes.start).unwrap_or(0)
    }
}

/// Three bytes of fraction with the sign in place of its leading 1, then an exponent or 0.
fn single(bytes: &[u8]) -> f64 {
    const SIGN: u32 = 1 << 23;
    let (rest, exponent) = (LittleEndian::read_u24(bytes), i32::from(bytes[3]));
    let size = if exponent == 0 { 0.0 } else { libm::ldexp((rest | SIGN).into(), exponent - 152) };
    if rest & SIGN == 0 { size } else { -size }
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
        self.0.stored_as.read(record.get(self.0.bytes.clone()).unwrap_or_default())
    }
}

impl TextType {
    pub fn read(self, bytes: &[u8]) -> Checked<String> {
        let codes = match (self, bytes) {
            (Self::String, [length, room @ ..]) => {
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
    fn microsoft_floats_are_cut_to_whole_numbers_and_packed_decimal_is_read_low_pair_first() {
        let floats = [[0, 0, 0x16, 0x87], [0, 0, 0, 0x40], [0, 0, 0xA0, 0x84]];
        assert_eq!(floats.map(|it| NumberType::Mbf.read(&it, 0).unwrap()), [75, 0, -10]);
        assert_eq!(NumberType::Bcd3.read(&[0x45, 0x23, 0x01], 0), Some(12_345));
    }

    #[test]
    fn six_byte_reals_are_read() {
        assert_eq!(real(&[0x81, 0, 0, 0, 0, 0]), 1.0);
        assert_eq!(real(&[0x84, 0, 0, 0, 0, 0xA0]), -10.0);
        assert_eq!(real(&[0, 1, 2, 3, 4, 5]), 0.0);
    }
}
