//! Pascal's strings, enumerations and sets, with flag words and counted arrays.

use std::collections::BTreeSet;

use bitflags::Flags;
use serde::{Deserialize, Serialize};

#[cfg(test)]
use super::Shape;
use super::field::{Field, take};
use crate::save::flaw::{Checked, Flaw, each, ensure, within};
use crate::text::{Keyword, cp437, flag_from_word, flag_spellings};

/// Reads a count, and the room for `most` things of `size` bytes that follows it. What lies in
/// the unused room is ignored, because Pascal leaves there whatever was in memory.
fn counted<'a>(bytes: &mut &'a [u8], most: usize, size: usize) -> Checked<&'a [u8]> {
    let count = usize::from(u8::read(bytes)?);
    check_length(count, most)?;
    Ok(&take(bytes, most * size)?[..count * size])
}

fn check_length(length: usize, most: usize) -> Checked<()> {
    ensure(length <= most, format_args!("a length of {length} is too long: {most} fit here"))
}

/// A `string[N]` in code page 437.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(in crate::save) struct Text<const N: usize>(String);

impl<const N: usize> Text<N> {
    /// As much of `text` as fits, with `?` for what the code page lacks.
    pub fn fitting(text: &str) -> Self {
        let spelled = |letter| if cp437::encode(letter).is_some() { letter } else { '?' };
        Self(text.chars().take(N).map(spelled).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// For a keyword whose place among its fellows may change.
    pub fn keyword<E: Keyword>(&self) -> Checked<E> {
        Ordinal::try_from(self.0.clone()).map(|Ordinal(keyword)| keyword)
    }
}

impl<const N: usize> TryFrom<String> for Text<N> {
    type Error = Flaw;

    fn try_from(text: String) -> Checked<Self> {
        check_length(text.chars().count(), N)?;
        match text.chars().find(|&letter| cp437::encode(letter).is_none()) {
            Some(letter) => Err(Flaw::new(format_args!("{letter:?} is not in code page 437"))),
            None => Ok(Self(text)),
        }
    }
}

impl<const N: usize> Field for Text<N> {
    const SIZE: usize = 1 + N;

    fn read(bytes: &mut &[u8]) -> Checked<Self> {
        counted(bytes, N, 1)?.iter().copied().map(cp437::decode).collect::<String>().try_into()
    }

    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + Self::SIZE;
        out.push(self.0.chars().count() as u8);
        out.extend(self.0.chars().filter_map(cp437::encode));
        out.resize(end, 0);
    }

    #[cfg(test)]
    fn shape() -> Shape {
        Shape::plain(format!("string[{N}]"))
    }
}

/// A count, and room for `N` of `T`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub(in crate::save) struct List<T, const N: usize>(Vec<T>);

impl<T, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const N: usize> List<T, N> {
    /// The first `N` of `items`.
    pub fn fitting(items: impl Iterator<Item = T>) -> Self {
        Self(items.take(N).collect())
    }

    pub fn as_slice(&self) -> &[T] {
        &self.0
    }
}

impl<T, const N: usize> TryFrom<Vec<T>> for List<T, N> {
    type Error = Flaw;

    fn try_from(items: Vec<T>) -> Checked<Self> {
        check_length(items.len(), N).map(|()| Self(items))
    }
}

impl<T: Field, const N: usize> Field for List<T, N> {
    const SIZE: usize = 1 + N * T::SIZE;

    fn read(bytes: &mut &[u8]) -> Checked<Self> {
        each(counted(bytes, N, T::SIZE)?.chunks(T::SIZE), |mut item| T::read(&mut item)).map(Self)
    }

    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + Self::SIZE;
        out.push(self.0.len() as u8);
        self.0.iter().for_each(|item| item.write(out));
        out.resize(end, 0);
    }

    #[cfg(test)]
    fn shape() -> Shape {
        T::shape().list(N)
    }
}

/// A variant of an enum: its place in the declaration in a file, and its name in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String", bound = "E: Keyword")]
pub(in crate::save) struct Ordinal<E>(pub E);

impl<E: Keyword> TryFrom<String> for Ordinal<E> {
    type Error = Flaw;

    fn try_from(word: String) -> Checked<Self> {
        E::from_word(&word).map(Self).ok_or_else(|| {
            Flaw::new(format_args!("expected one of {}, found {word:?}", E::spellings()))
        })
    }
}

impl<E: Keyword> From<Ordinal<E>> for String {
    fn from(ordinal: Ordinal<E>) -> Self {
        ordinal.0.spelling()
    }
}

impl<E: Keyword + PartialEq> Field for Ordinal<E> {
    const SIZE: usize = 1;

    fn read(bytes: &mut &[u8]) -> Checked<Self> {
        let place = within(u8::read(bytes)?.into(), 0..=E::VARIANTS.len() - 1)?;
        Ok(Self(E::VARIANTS[place]))
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.push(E::VARIANTS.iter().take_while(|&&variant| variant != self.0).count() as u8);
    }

    #[cfg(test)]
    fn shape() -> Shape {
        Shape::enumeration::<E>()
    }
}

/// A word of flags, or a Pascal set of more: a list of their names in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>", bound = "F: Flags + Copy")]
pub(in crate::save) struct Bits<F>(pub F);

impl<F: Flags> TryFrom<Vec<String>> for Bits<F> {
    type Error = Flaw;

    fn try_from(names: Vec<String>) -> Checked<Self> {
        names.iter().try_fold(Self(F::empty()), |Self(flags), name| {
            let flag = flag_from_word(name);
            let unknown = || Flaw::new(format_args!("there is no flag {name:?}"));
            Ok(Self(flags.union(flag.ok_or_else(unknown)?)))
        })
    }
}

impl<F: Flags> From<Bits<F>> for Vec<String> {
    fn from(bits: Bits<F>) -> Self {
        flag_spellings(bits.0)
    }
}

impl<F: Flags<Bits: Field + Into<u64>>> Field for Bits<F> {
    const SIZE: usize = F::Bits::SIZE;

    fn read(bytes: &mut &[u8]) -> Checked<Self> {
        let word = F::Bits::read(bytes)?;
        let unknown = || Flaw::new(format_args!("{:#06x} has an unknown flag set", word.into()));
        F::from_bits(word).map(Self).ok_or_else(unknown)
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.0.bits().write(out);
    }

    #[cfg(test)]
    fn shape() -> Shape {
        Shape::flags::<F>()
    }
}

/// A `set of 0..N - 1`, where `N` is a multiple of eight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeSet<u8>", into = "BTreeSet<u8>")]
pub(in crate::save) struct Set<const N: usize>([u8; LARGEST_SET]);

/// In bytes.
const LARGEST_SET: usize = 32;

impl<const N: usize> Set<N> {
    /// Those of `members` that are below `N`.
    pub fn fitting(members: impl Iterator<Item = u8>) -> Self {
        let mut set = Self::default();
        for member in members.map(usize::from).filter(|&member| member < N) {
            set.0[member / 8] |= 1 << (member % 8);
        }
        set
    }

    pub fn iter(&self) -> impl Iterator<Item = u8> {
        let occupied = (0..).zip(&self.0).filter(|&(_, &byte)| byte != 0);
        occupied.flat_map(|(place, &byte)| {
            (0..8).filter(move |bit| byte >> bit & 1 != 0).map(move |bit| 8 * place + bit)
        })
    }

    fn of_bytes(bytes: &[u8]) -> Self {
        let mut set = Self::default();
        set.0[..Self::SIZE].copy_from_slice(bytes);
        set
    }
}

impl From<u32> for Set<32> {
    fn from(bits: u32) -> Self {
        Self::of_bytes(&bits.to_le_bytes())
    }
}

impl From<&Set<32>> for u32 {
    fn from(&Set([a, b, c, d, ..]): &Set<32>) -> Self {
        Self::from_le_bytes([a, b, c, d])
    }
}

impl<const N: usize> From<Set<N>> for BTreeSet<u8> {
    fn from(set: Set<N>) -> Self {
        set.iter().collect()
    }
}

impl<const N: usize> TryFrom<BTreeSet<u8>> for Set<N> {
    type Error = Flaw;

    fn try_from(members: BTreeSet<u8>) -> Checked<Self> {
        let highest = members.last().copied().unwrap_or_default();
        within(highest.into(), 0..=N - 1).map(|_| Self::fitting(members.into_iter()))
    }
}

impl<const N: usize> Field for Set<N> {
    const SIZE: usize = N / 8;

    fn read(bytes: &mut &[u8]) -> Checked<Self> {
        take(bytes, Self::SIZE).map(Self::of_bytes)
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.extend(&self.0[..Self::SIZE]);
    }

    #[cfg(test)]
    fn shape() -> Shape {
        Shape::plain(format!("set of 0..{}", N - 1))
    }
}
