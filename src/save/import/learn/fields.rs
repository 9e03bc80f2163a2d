//! Which bytes hold each column of the sheets.

use std::collections::BTreeSet;
use std::ops::Range;

use strum::VariantArray;

use super::grid::{Distance, Grid};
use crate::rules::{Attribute, Skill};
use crate::save::import::cell::{NumberType, TextType};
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
    -Distance::from(grid.name_type == TextType::String)..longest.cast_signed()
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

/// The characters for whom a spot gives something unlike the examples.
fn oddities(grid: &Grid, everyone: &[usize], spot: Spot, is_code: bool) -> usize {
    let most = grid.anchors.iter().filter_map(|&at| spot.read(grid, at)).max().unwrap_or(0);
    let leeway = if spot.stored_as.size() > 2 { 100_000 } else { 20 };
    let is_usual = |number: i64| match is_code {
        true => number < CODE_LIMIT || is_letter(number),
        false => (-10..=most.saturating_mul(leeway).max(30)).contains(&number),
    };
    everyone.iter().filter_map(|&at| spot.read(grid, at)).filter(|&it| !is_usual(it)).count()
}

fn is_letter(code: i64) -> bool {
    u8::try_from(code).is_ok_and(|it| it.is_ascii_alphanumeric())
}

/// A few examples fit many bytes by chance. Real codes count from about 0 or are letters, and are
/// no copy of the byte next door, as the halves of an attribute's pair are.
fn is_like_a_code(grid: &Grid, everyone: &[usize], spot: Spot) -> bool {
    let column = |shift| {
        let spot = Spot { distance: spot.distance + shift, ..spot };
        Vec::from_iter(everyone.iter().filter_map(|&at| spot.read(grid, at)))
    };
    let codes = column(0);
    let is_low = codes.iter().any(|&it| it <= LOW_CODE) && codes.iter().all(|&it| it < CODE_LIMIT);
    (is_low || codes.iter().all(|&it| is_letter(it))) && column(-1) != codes && column(1) != codes
}

/// Numbers before words, and of each the field with fewest places first. Each keeps the rest from
/// its bytes, and all must fit in one record.
pub(super) fn find(grid: &Grid, sheets: &Sheets) -> Vec<Finding> {
    let everyone =
        Vec::from_iter(grid.witnesses().into_iter().map(|(at, _)| at).chain(grid.anchors.clone()));
    let numbers = sheets
        .numbers
        .iter()
        .map(|it| (false, &it.field, Vec::from_iter(number_spots(grid, it).take(SPOT_LIMIT))));
    let codes = sheets
        .words
        .iter()
        .map(|it| (true, &it.field, Vec::from_iter(code_spots(grid, it).take(SPOT_LIMIT))));
    let mut open: Vec<_> = numbers.chain(codes).collect();
    let places = |spots: &[Spot]| BTreeSet::from_iter(spots.iter().map(|it| it.distance));
    let sure: Vec<_> = open
        .iter()
        .filter(|(is_code, _, spots)| !is_code && places(spots).len() == 1)
        .map(|(.., spots)| spots[0].distance)
        .collect();
    let (mut taken, mut coded, mut findings) =
        (vec![name_span(grid, sheets)], Vec::new(), Vec::new());
    while !open.is_empty() {
        let (start, end) = (
            taken.iter().map(|it| it.start).min().unwrap_or(0),
            taken.iter().map(|it| it.end).max().unwrap_or(0),
        );
        for (.., spots) in &mut open {
            spots.retain(|it| {
                let (span, swallows) = (it.span(), |other: &Distance| {
                    *other != it.distance && it.span().contains(other)
                });
                span.end.max(end).abs_diff(span.start.min(start)) <= grid.record
                    && !taken.iter().any(|other| overlaps(&span, other))
                    && !sure.iter().any(swallows)
            });
        }
        let next = (0..open.len())
            .min_by_key(|&it| {
                (open[it].0, places(&open[it].2).len(), !open[it].1.starts_with("max-"))
            })
            .unwrap_or(0);
        let (is_code, field, mut spots) = open.remove(next);
        // Race and class tend to be side by side.
        let others = open
            .iter()
            .filter(|it| it.0)
            .flat_map(|it| &it.2)
            .filter(|&&it| is_like_a_code(grid, &everyone, it));
        let partners = Vec::from_iter(others.map(|it| it.distance).chain(coded.iter().copied()));
        let doubts = |it: &Spot| {
            (
                !is_like_a_code(grid, &everyone, *it),
                partners.iter().all(|other| other.abs_diff(it.distance) != 1),
            )
        };
        let oddness = |spot: &Spot| oddities(grid, &everyone, *spot, is_code);
        // Of a pair, the first is as a rule the lasting one.
        spots.sort_by_cached_key(|it| {
            (
                oddness(it),
                type_rank(field, it.stored_as),
                is_code.then(|| doubts(it)),
                it.distance < 0,
                it.distance,
            )
        });
        let least = spots.first().map(oddness);
        spots.retain(|it| Some(oddness(it)) == least);
        let best = spots.first().copied();
        let is_rival = |it: &&Spot| {
            best.is_some_and(|best| {
                it.distance == best.distance && it.stored_as.size() != best.stored_as.size()
            })
        };
        let other_type =
            spots.iter().find(is_rival).map(|it| it.stored_as).filter(|_| !is_always_small(field));
        let mut seen = BTreeSet::new();
        spots.retain(|it| seen.insert(it.distance));
        taken.extend(best.map(Spot::span));
        coded.extend(best.filter(|_| is_code).map(|it| it.distance));
        findings.push(Finding { field: field.clone(), spots, other_type });
    }
    findings
}
