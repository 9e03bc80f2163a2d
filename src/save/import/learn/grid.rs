//! Where the names are in a file, and so how long its records are.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

use super::fields;
use crate::save::import::cell::{RECORD_LIMIT, TextType};
use crate::save::import::sheets::Sheets;
use crate::text::{FileError, Parsed, cp437};

/// A name may be in a file more than once: in an index, or in what a deleted character left.
const PLACES_PER_NAME: usize = 4;
const TRIAL_LIMIT: usize = 64;
/// No more records than this are consulted.
const WITNESS_LIMIT: usize = 256;
pub(super) const NAME_ROOM: usize = 40;

/// A place in a record, counted from the first letter of its name.
pub(super) type Distance = isize;

#[derive(Clone)]
pub(super) struct Grid<'a> {
    pub bytes: &'a [u8],
    /// Where each sheet's name is.
    pub anchors: Vec<usize>,
    pub record: usize,
    pub name_type: TextType,
}

impl<'a> Grid<'a> {
    pub fn find(path: &Path, bytes: &'a [u8], sheets: &Sheets) -> Parsed<Self> {
        let mut best = None;
        for anchors in trials(path, bytes, sheets)? {
            let found = Self::through(bytes, anchors, sheets);
            let matches = |it: &Option<(usize, Self)>| it.as_ref().map(|&(matches, _)| matches);
            if matches(&found) > matches(&best) {
                best = found;
            }
            if matches(&best) == Some(sheets.numbers.len()) {
                break;
            }
        }
        let cause = "the names are not spaced as those of fixed records would be";
        best.map(|(_, grid)| grid).ok_or_else(|| FileError::new(path, cause))
    }

    /// The grid that has the names at these places, and how many columns it accounts for.
    fn through(bytes: &'a [u8], anchors: Vec<usize>, sheets: &Sheets) -> Option<(usize, Self)> {
        let lengths = || sheets.names.iter().map(|(name, _)| name.chars().count());
        let spacing = spacing(&anchors);
        let longest = lengths().max()?;
        let is_counted = |(&at, length): (&usize, usize)| {
            let text = at.checked_sub(1).map(|start| TextType::String.read(&bytes[start..]));
            let is_padded = |count| bytes[at + length..].iter().take(count).all(|&it| it == b' ');
            text.is_some_and(|it| it.is_ok_and(|it| it.chars().count() == length))
                && usize::from(bytes[at - 1])
                    .checked_sub(length)
                    .is_some_and(|spare| spare < 3 && is_padded(spare))
        };
        let name_type = if anchors.iter().zip(lengths()).all(is_counted) {
            TextType::String
        } else {
            TextType::Chars
        };
        // The examples may not be neighbours, so there may be records between them.
        let sizes =
            (longest + 1..=spacing.min(RECORD_LIMIT)).filter(|&it| spacing.is_multiple_of(it));
        let grids: Vec<_> = sizes
            .map(|record| Self { bytes, anchors: anchors.clone(), record, name_type })
            .collect();
        let most = fields::count_matches(grids.last()?, sheets);
        let loosest = grids.last()?.clone();
        let tighter = grids
            .into_iter()
            .find(|it| it.has_names_between(&loosest) && fields::count_matches(it, sheets) == most);
        Some((most, tighter.unwrap_or(loosest)))
    }

    /// Whether the places that this adds to those of a looser grid hold names, where they hold anything.
    fn has_names_between(&self, loose: &Self) -> bool {
        let added =
            self.places().filter(|it| !it.abs_diff(self.anchors[0]).is_multiple_of(loose.record));
        let (first, last) = (self.anchors.iter().min(), self.anchors.iter().max());
        let between = added.filter(|it| first < Some(it) && Some(it) < last);
        let (named, other): (Vec<_>, Vec<_>) = between.partition(|&it| self.name_at(it).is_some());
        !named.is_empty() && other.into_iter().all(|at| self.is_blank(at))
    }

    /// Whether the name that would be at a place has no length, or begins with a zero or a space.
    pub fn is_blank(&self, at: usize) -> bool {
        matches!(self.bytes[at.saturating_sub(self.name_type.prefix())], 0 | b' ')
    }

    /// Where every record's name would be.
    pub fn places(&self) -> impl Iterator<Item = usize> + use<> {
        (self.anchors[0] % self.record..self.bytes.len()).step_by(self.record)
    }

    /// The text at a place, if it looks like a name.
    pub fn name_at(&self, at: usize) -> Option<String> {
        let letters = self
            .bytes
            .get(at..)?
            .iter()
            .take(NAME_ROOM.min(self.record))
            .take_while(|&&it| it >= b' ');
        let name = match self.name_type {
            TextType::String => {
                TextType::String.read(self.bytes.get(at.checked_sub(1)?..)?).ok()?
            }
            TextType::Chars => {
                letters.map(|&it| cp437::decode(it)).collect::<String>().trim_end().into()
            }
        };
        let is_wordy = name.chars().take(3).filter(|it| it.is_alphabetic()).count() >= 2;
        let is_plain = self.name_type == TextType::Chars
            || name.chars().all(|it| it.is_alphabetic() || it.is_ascii_graphic() || it == ' ');
        (name.starts_with(char::is_alphabetic) && is_wordy && is_plain && name.len() <= NAME_ROOM)
            .then_some(name)
    }

    /// The names of the characters in the file that have no sheet, with where they are.
    pub fn witnesses(&self) -> Vec<(usize, String)> {
        let others = self.places().filter(|it| !self.anchors.contains(it));
        others.filter_map(|at| Some((at, self.name_at(at)?))).take(WITNESS_LIMIT).collect()
    }

    /// All that could be in the same record as its name, in every example.
    pub fn reach(&self) -> Range<Distance> {
        let [first, last] = [self.anchors.iter().min(), self.anchors.iter().max()]
            .map(|it| it.copied().unwrap_or(0));
        -(first.min(self.record - 1).cast_signed())
            ..(self.bytes.len() - last).min(self.record).cast_signed()
    }

    /// How far into a record its name is, given that the record takes in all of `used`. It is best
    /// that the records end with the file, and next best that they begin with it.
    pub fn name_offset(&self, used: &Range<Distance>) -> usize {
        let (anchor, least) = (self.anchors[0], used.start.unsigned_abs());
        let fits = |&offset: &usize| {
            offset >= least
                && self.reach().contains(&-offset.cast_signed())
                && offset.cast_signed() + used.end <= self.record.cast_signed()
        };
        let flush = (self.record - (self.bytes.len() - anchor) % self.record) % self.record;
        [flush, anchor % self.record].into_iter().find(fits).unwrap_or(least)
    }
}

/// Each is a place for every sheet's name. Those that leave the most room for a record come first.
fn trials(path: &Path, bytes: &[u8], sheets: &Sheets) -> Parsed<Vec<Vec<usize>>> {
    let mut trials = vec![Vec::new()];
    for (name, position) in &sheets.names {
        let places = places_of(name, bytes);
        if places.is_empty() {
            return Err(
                position.error(format!("`{name}` is not in {}, as plain text", path.display()))
            );
        }
        let longer = trials.iter().flat_map(|so_far: &Vec<usize>| {
            places
                .iter()
                .filter(|it| !so_far.contains(it))
                .map(move |&it| [&so_far[..], &[it]].concat())
        });
        trials = longer.collect();
        if trials.is_empty() {
            return Err(position
                .error(format!("`{name}` is on more sheets than it is in {}", path.display())));
        }
        trials.sort_by_cached_key(|it| Reverse(spacing(it)));
        trials.truncate(TRIAL_LIMIT);
    }
    Ok(trials)
}

/// The largest step that leads from any of these places to any other.
fn spacing(places: &[usize]) -> usize {
    places.iter().map(|it| it.abs_diff(places[0])).fold(0, gcd)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Where a name is, in any letter case. The places where it is a whole word come first.
fn places_of(name: &str, bytes: &[u8]) -> Vec<usize> {
    let codes: Vec<_> = name.chars().filter_map(cp437::encode).collect();
    let fold = |&code: &u8| cp437::decode(code).to_lowercase().next();
    let found = bytes
        .windows(codes.len())
        .enumerate()
        .filter(|(_, it)| it.iter().map(fold).eq(codes.iter().map(fold)));
    let mut places: Vec<_> = found.map(|(at, _)| at).take(TRIAL_LIMIT).collect();
    let is_whole = |at: usize| {
        let is_counted = at.checked_sub(1).is_some_and(|it| usize::from(bytes[it]) == codes.len());
        is_counted || bytes.get(at + codes.len()).is_none_or(|it| !it.is_ascii_alphabetic())
    };
    places.sort_by_key(|&at| !is_whole(at));
    places.truncate(PLACES_PER_NAME);
    places
}
