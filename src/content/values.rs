//! Reads the values that many kinds of record have.

use std::ops::RangeInclusive;

use bitflags::Flags;
use enum_map::{Enum, EnumMap};

use crate::rules::{Dice, Habitat, Id, Names};
use crate::text::{Line, Parsed, flag_from_word, flag_spellings};

const DEPTH_LIMIT: u8 = 99;
const LEVEL_LIMIT: u8 = 99;
const WEIGHT_LIMIT: u16 = 999;

/// Reads the key of something. `what` names its kind, as in "an item".
pub(super) fn reference<T>(names: &Names<T>, what: &str, line: &mut Line) -> Parsed<Id<T>> {
    line.convert(format_args!("the key of {what}"), |key| names.by_key(key))
}

/// Reads the rest of a line as names of flags, such as `needs-silver`.
pub(super) fn flags<F: Flags>(line: &mut Line) -> Parsed<F> {
    flags_before(&[], line)
}

/// Reads names of flags as far as one of the `stops`, or else the end of the line.
pub(super) fn flags_before<F: Flags>(stops: &[&str], line: &mut Line) -> Parsed<F> {
    let mut flags = F::empty();
    while line.peek().is_some_and(|word| !stops.iter().any(|stop| stop.eq_ignore_ascii_case(word)))
    {
        flags.insert(flag(line)?);
    }
    Ok(flags)
}

pub(super) fn flag<F: Flags>(line: &mut Line) -> Parsed<F> {
    line.take(flag_from_word).map(Ok).unwrap_or_else(|| {
        line.convert(format_args!("one of {}", flag_spellings(F::all()).join(", ")), |_| None)
    })
}

pub(super) fn level(line: &mut Line) -> Parsed<u8> {
    line.number(1..=LEVEL_LIMIT)
}

pub(super) fn depth(line: &mut Line) -> Parsed<u8> {
    line.number(1..=DEPTH_LIMIT)
}

/// Reads how likely a thing is to be drawn, against its rivals.
pub(super) fn weight(line: &mut Line) -> Parsed<u16> {
    line.number(1..=WEIGHT_LIMIT)
}

/// Reads `FIRST LAST WEIGHT DICE`.
pub(super) fn habitat(line: &mut Line) -> Parsed<Habitat> {
    Ok(Habitat { depths: depths(line)?, weight: weight(line)?, numbers: dice(line)? })
}

/// Reads the first and the last of some floors.
pub(super) fn depths(line: &mut Line) -> Parsed<RangeInclusive<u8>> {
    let first = depth(line)?;
    Ok(first..=line.number(first..=DEPTH_LIMIT)?)
}

pub(super) fn percentage(word: &str) -> Option<u8> {
    word.strip_suffix('%')?.parse().ok().filter(|percent| *percent <= 100)
}

pub(super) fn dice(line: &mut Line) -> Parsed<Dice> {
    line.parse("a number, or dice such as 2d6+1")
}

/// Reads a value for each variant of `K`, in order.
pub(super) fn row<K: Enum, V>(
    line: &mut Line,
    mut read: impl FnMut(&mut Line) -> Parsed<V>,
) -> Parsed<EnumMap<K, V>> {
    EnumMap::try_from_fn(|_| read(line))
}
