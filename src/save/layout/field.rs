//! Values of a fixed size, packed as Turbo Pascal 7 packs them, and records made of those.

use byteorder::{ByteOrder, LittleEndian};

use crate::save::flaw::{Checked, Flaw, each, exactly, within};

pub(in crate::save) trait Field: Sized {
    const SIZE: usize;

    /// Takes [`Self::SIZE`] bytes from the front.
    fn read(bytes: &mut &[u8]) -> Checked<Self>;

    fn write(&self, out: &mut Vec<u8>);

    /// Puts a value that was made in memory through the checks that reading does.
    fn reread(&self) -> Checked<Self> {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        Self::read(&mut bytes.as_slice())
    }

    #[cfg(test)]
    fn shape() -> super::Shape;
}

pub(super) fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Checked<&'a [u8]> {
    bytes.split_off(..count).ok_or_else(|| Flaw::new("the file is cut short"))
}

impl Field for u8 {
    const SIZE: usize = 1;

    fn read(bytes: &mut &[u8]) -> Checked<Self> {
        Ok(take(bytes, 1)?[0])
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    #[cfg(test)]
    fn shape() -> super::Shape {
        super::Shape::plain("Byte")
    }
}

impl Field for i8 {
    const SIZE: usize = 1;

    fn read(bytes: &mut &[u8]) -> Checked<Self> {
        u8::read(bytes).map(u8::cast_signed)
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.push(self.cast_unsigned());
    }

    #[cfg(test)]
    fn shape() -> super::Shape {
        super::Shape::plain("ShortInt")
    }
}

impl Field for bool {
    const SIZE: usize = 1;

    fn read(bytes: &mut &[u8]) -> Checked<Self> {
        Ok(within(u8::read(bytes)?, 0..=1)? == 1)
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }

    #[cfg(test)]
    fn shape() -> super::Shape {
        super::Shape::plain("Boolean")
    }
}

macro_rules! integer {
    ($rust:ty, $pascal:literal, $read:ident, $write:ident) => {
        impl Field for $rust {
            const SIZE: usize = size_of::<Self>();

            fn read(bytes: &mut &[u8]) -> Checked<Self> {
                take(bytes, Self::SIZE).map(LittleEndian::$read)
            }

            fn write(&self, out: &mut Vec<u8>) {
                let mut bytes = [0; Self::SIZE];
                LittleEndian::$write(&mut bytes, *self);
                out.extend(bytes);
            }

            #[cfg(test)]
            fn shape() -> super::Shape {
                super::Shape::plain($pascal)
            }
        }
    };
}

integer!(u16, "Word", read_u16, write_u16);
integer!(i16, "Integer", read_i16, write_i16);
integer!(i32, "LongInt", read_i32, write_i32);
// Turbo Pascal has no unsigned type of this size, so amounts are limited to `LONG_INT_MAX`.
integer!(u32, "LongInt", read_u32, write_u32);

integer!(u64, "set of 0..63", read_u64, write_u64);

pub(super) const LONG_INT_MAX: u32 = i32::MAX.unsigned_abs();

impl<T: Field, const N: usize> Field for [T; N] {
    const SIZE: usize = N * T::SIZE;

    fn read(bytes: &mut &[u8]) -> Checked<Self> {
        exactly(each(0..N, |_| T::read(bytes))?)
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|element| element.write(out));
    }

    #[cfg(test)]
    fn shape() -> super::Shape {
        T::shape().array(N)
    }
}

/// Declares records. A field is `name: Type`, then any range that it must lie in, in brackets.
///
/// The bytes, the JSON, the range checks, the Pascal declarations and the tables in
/// `docs/modders/formats.md` all follow from this one description.
macro_rules! records {
    ($(
        $(#[$attribute:meta])*
        $record:ident {
            $($(#[doc = $doc:literal])* $field:ident: $type:ty $([$range:expr])?,)+
        }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(in crate::save) struct $record {
            $($(#[doc = $doc])* pub $field: $type,)+
        }

        impl $crate::save::layout::Field for $record {
            const SIZE: usize = 0 $(+ <$type>::SIZE)+;

            fn read(bytes: &mut &[u8]) -> $crate::save::flaw::Checked<Self> {
                use $crate::save::flaw::Blame;
                Ok(Self {$(
                    $field: <$type>::read(bytes)
                        $(.and_then(|value| $crate::save::flaw::within(value, $range)))?
                        .field(stringify!($field))?,
                )+})
            }

            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)+
            }

            #[cfg(test)]
            fn shape() -> $crate::save::layout::Shape {
                use $crate::save::layout::shape::{Member, Shape};
                Shape::record(stringify!($record), vec![$(Member {
                    name: stringify!($field),
                    size: <$type>::SIZE,
                    shape: <$type>::shape()$(.within($range))?,
                    meaning: concat!($($doc),*),
                }),+])
            }
        }
    )+};
}

pub(super) use records;

/// Turbo Pascal has no integer of 64 bits. The low half comes first.
pub(in crate::save) fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> u32::BITS) as u32]
}

pub(in crate::save) fn whole([low, high]: [u32; 2]) -> u64 {
    u64::from(high) << u32::BITS | u64::from(low)
}
