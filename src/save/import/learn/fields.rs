//! Which bytes hold each column of the sheets.

use std::collections::BTreeSet;
use std::ops::Range;

use strum::VariantArray;

use super::grid::{Distance, Grid};
use crate::rules::{Attribute, Skill};
use crate::save::import::cell::NumberType;
use crate::save::import::sheets::{Column, Sheets};
use crate::text::Keyword;

/// No more places than this are weighed for one field.
const SPOT_LIMIT: usize = 200;
/// A code for a race or a class is below this, or else a letter or a digit.
const CODE_LIMIT: i64 = 32;
/// Some character has one no higher than this.
const LOW_CODE: i64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub distance: Distance,
    pub stored_as: NumberType,
}

/// What is known of one field.
pub(super) struct Finding {
    pub field: String,
    /// The likeliest first. Each is at another distance.
    pub spots: Vec<Spot>,
    /// A wider or narrower type that would fit the examples as well, at the first of them.
    pub other_type: Option<NumberType>,
}

impl Spot {
    pub fn read(self, grid: &Grid, anchor: usize) -> Option<i64> {
        self.stored_as.read(grid.bytes, anchor.checked_add_signed(self.distance)?)
    }

    pub fn span(self) -> Range<Distance> {
        self.distance..self.distance + self.stored_as.size().cast_signed()
    }
}

fn overlaps(one: &Range<Distance>, other: &Range<Distance>) -> bool {
    one.start < other.end && other.start < one.end
}

/// What the longest name takes.
pub(super) fn name_span(grid: &Grid, sheets: &Sheets) -> Range<Distance> {
    let longest = sheets.names.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(1);
    -grid.name_type.prefix().cast_signed()..longest.cast_signed()
}

/// How many of the columns of numbers are somewhere in the records.
pub(super) fn count_matches(grid: &Grid, sheets: &Sheets) -> usize {
    sheets.numbers.iter().filter(|column| number_spots(grid, column).next().is_some()).count()
}

/// After the name first, and then ever further before it.
fn distances(grid: &Grid) -> impl Iterator<Item = Distance> + use<> {
    (0..grid.reach().end).chain((grid.reach().start..0).rev())
}

fn examples<'a, T>(
    grid: &'a Grid,
    column: &'a Column<T>,
) -> impl Iterator<Item = (usize, &'a T)> + Clone {
    grid.anchors.iter().zip(&column.values).filter_map(|(&at, it)| Some((at, it.as_ref()?)))
}

fn number_spots<'a>(grid: &'a Grid, column: &'a Column<i64>) -> impl Iterator<Item = Spot> {
    let spots = distances(grid).flat_map(|distance| {
        NumberType::VARIANTS.iter().map(move |&stored_as| Spot { distance, stored_as })
    });
    let is_telling = examples(grid, column).any(|(_, &it)| it != 0);
    spots.filter(move |spot| {
        is_telling && examples(grid, column).all(|(at, &it)| spot.read(grid, at) == Some(it))
    })
}

/// Bytes that are the same in two examples just where the words are.
fn code_spots<'a>(grid: &'a Grid, column: &'a Column<String>) -> impl Iterator<Item = Spot> {
    let spots = distances(grid).map(|distance| Spot { distance, stored_as: NumberType::Byte });
    let is_telling = BTreeSet::from_iter(column.values.iter().flatten()).len() > 1;
    spots.filter(move |spot| {
        let all = examples(grid, column).map(|(at, word)| (spot.read(grid, at), word));
        is_telling
            && all
                .clone()
                .all(|(code, word)| all.clone().all(|other| (code == other.0) == (word == other.1)))
    })
}

fn is_always_small(field: &str) -> bool {
    let is_ours = Attribute::from_word(field).is_some() || Skill::from_word(field).is_some();
    is_ours || field.ends_with("level")
}

/// The lower, the likelier. Whole numbers come before floats and packed decimal, which small
/// numbers often resemble, and a figure that can grow large is given all the room that it has.
fn type_rank(field: &str, stored_as: NumberType) -> impl Ord + use<> {
    use NumberType::{Byte, Integer, LongInt, Mbf, Real, ShortInt, Triple, Word};
    let order: &[_] = match field {
        "experience" | "money" => &[LongInt, Real, Mbf, Triple, Word, Integer, Byte],
        _ if field.ends_with("points") => &[Integer, Word, Byte, ShortInt, LongInt, Real, Mbf],
        _ => &[Byte, ShortInt, Word, Integer, LongInt, Real, Mbf],
    };
    order.iter().position(|&it| it == stored_as).unwrap_or(usize::MAX)
}

fn is_letter(code: i64) -> bool {
    u8::try_from(code).is_ok_and(|it| it.is_ascii_alphanumeric())
}

/// In the order in which they are settled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holds {
    Number,
    Code,
}

/// A column, and the spots that it may still have.
struct Candidate<'a> {
    holds: Holds,
    field: &'a str,
    spots: Vec<Spot>,
}

impl<'a> Candidate<'a> {
    fn new(holds: Holds, field: &'a str, spots: impl Iterator<Item = Spot>) -> Self {
        Self { holds, field, spots: spots.take(SPOT_LIMIT).collect() }
    }

    fn place_count(&self) -> usize {
        BTreeSet::from_iter(self.spots.iter().map(|it| it.distance)).len()
    }

    /// Numbers before words, and of each the field with fewest places first.
    fn turn(&self) -> impl Ord + use<> {
        (self.holds, self.place_count(), !self.field.starts_with("max-"))
    }
}

/// Settles one column after another. Each keeps the rest from its bytes.
struct Survey<'a> {
    grid: &'a Grid<'a>,
    /// Where the names are, with a sheet or without.
    everyone: Vec<usize>,
    open: Vec<Candidate<'a>>,
    /// Where the numbers are that had only one place from the start.
    sure: Vec<Distance>,
    taken: Vec<Range<Distance>>,
    /// Where the codes are that have been settled.
    codes: Vec<Distance>,
}

pub(super) fn find(grid: &Grid, sheets: &Sheets) -> Vec<Finding> {
    let numbers = sheets
        .numbers
        .iter()
        .map(|it| Candidate::new(Holds::Number, &it.field, number_spots(grid, it)));
    let codes =
        sheets.words.iter().map(|it| Candidate::new(Holds::Code, &it.field, code_spots(grid, it)));
    let open: Vec<_> = numbers.chain(codes).collect();
    let sure = open.iter().filter(|it| it.holds == Holds::Number && it.place_count() == 1);
    let witnesses = grid.witnesses().into_iter().map(|(at, _)| at);
    let mut survey = Survey {
        grid,
        everyone: witnesses.chain(grid.anchors.iter().copied()).collect(),
        sure: sure.map(|it| it.spots[0].distance).collect(),
        open,
        taken: vec![name_span(grid, sheets)],
        codes: Vec::new(),
    };
    std::iter::from_fn(|| survey.settle_next()).collect()
}

impl Survey<'_> {
    fn settle_next(&mut self) -> Option<Finding> {
        self.prune();
        let next = (0..self.open.len()).min_by_key(|&it| self.open[it].turn())?;
        let candidate = self.open.remove(next);
        let mut spots = self.likeliest(&candidate);
        let best = spots.first().copied();
        let is_rival = |it: &&Spot| {
            best.is_some_and(|best| {
                it.distance == best.distance && it.stored_as.size() != best.stored_as.size()
            })
        };
        let other_type = spots
            .iter()
            .find(is_rival)
            .map(|it| it.stored_as)
            .filter(|_| !is_always_small(candidate.field));
        let mut seen = BTreeSet::new();
        spots.retain(|it| seen.insert(it.distance));
        self.taken.extend(best.map(Spot::span));
        self.codes.extend(best.filter(|_| candidate.holds == Holds::Code).map(|it| it.distance));
        Some(Finding { field: candidate.field.into(), spots, other_type })
    }

    /// Drops the spots that overlap another field, or would not fit in one record with the rest.
    fn prune(&mut self) {
        let start = self.taken.iter().map(|it| it.start).min().unwrap_or(0);
        let end = self.taken.iter().map(|it| it.end).max().unwrap_or(0);
        let is_free = |spot: &Spot| {
            let span = spot.span();
            span.end.max(end).abs_diff(span.start.min(start)) <= self.grid.record
                && !self.taken.iter().any(|other| overlaps(&span, other))
                && !self.sure.iter().any(|other| *other != spot.distance && span.contains(other))
        };
        self.open.iter_mut().for_each(|it| it.spots.retain(is_free));
    }

    /// The spots that give fewest odd figures, the best first.
    fn likeliest(&self, &Candidate { holds, field, ref spots }: &Candidate) -> Vec<Spot> {
        // Race and class tend to be side by side.
        let others = self.open.iter().filter(|it| it.holds == Holds::Code).flat_map(|it| &it.spots);
        let others = others.filter(|&&it| self.is_like_a_code(it)).map(|it| it.distance);
        let partners = Vec::from_iter(others.chain(self.codes.iter().copied()));
        let doubts = |it: Spot| {
            (
                !self.is_like_a_code(it),
                partners.iter().all(|other| other.abs_diff(it.distance) != 1),
            )
        };
        let least = spots.iter().map(|&it| self.oddities(it, holds)).min();
        let mut spots = Vec::from_iter(
            spots.iter().copied().filter(|&it| Some(self.oddities(it, holds)) == least),
        );
        // Of a pair, the first is as a rule the lasting one.
        spots.sort_by_cached_key(|&it| {
            (
                type_rank(field, it.stored_as),
                (holds == Holds::Code).then(|| doubts(it)),
                it.distance < 0,
                it.distance,
            )
        });
        spots
    }

    fn read_all(&self, spot: Spot) -> impl Iterator<Item = i64> {
        self.everyone.iter().filter_map(move |&at| spot.read(self.grid, at))
    }

    /// The characters for whom a spot gives something unlike the examples.
    fn oddities(&self, spot: Spot, holds: Holds) -> usize {
        let most =
            self.grid.anchors.iter().filter_map(|&at| spot.read(self.grid, at)).max().unwrap_or(0);
        let leeway = if spot.stored_as.size() > 2 { 100_000 } else { 20 };
        let is_usual = |number: i64| match holds {
            Holds::Code => number < CODE_LIMIT || is_letter(number),
            Holds::Number => (-10..=most.saturating_mul(leeway).max(30)).contains(&number),
        };
        self.read_all(spot).filter(|&it| !is_usual(it)).count()
    }

    /// A few examples fit many bytes by chance. Real codes count from about 0 or are letters, and are
    /// no copy of the byte next door, as the halves of an attribute's pair are.
    fn is_like_a_code(&self, spot: Spot) -> bool {
        let column =
            |shift| Vec::from_iter(self.read_all(Spot { distance: spot.distance + shift, ..spot }));
        let codes = column(0);
        let is_low =
            codes.iter().any(|&it| it <= LOW_CODE) && codes.iter().all(|&it| it < CODE_LIMIT);
        (is_low || codes.iter().all(|&it| is_letter(it)))
            && column(-1) != codes
            && column(1) != codes
    }
}
