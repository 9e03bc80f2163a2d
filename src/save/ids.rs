//! The numbers in a file, as ids that the content has.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use super::flaw::{Checked, Flaw, each, ensure};
use crate::rules::{Id, Names};

/// No content has this id.
const NOTHING: u16 = 0;

/// The thing that has this id. `what` names its kind, as in "item".
pub(super) fn known<T>(names: &Names<T>, what: &str, number: u16) -> Checked<Id<T>> {
    names.by_number(number).ok_or_else(|| Flaw::unknown_id(what, number))
}

pub(super) fn known_if_any<T>(names: &Names<T>, what: &str, number: u16) -> Checked<Option<Id<T>>> {
    (number != NOTHING).then(|| known(names, what, number)).transpose()
}

pub(super) fn number_if_any<T>(id: Option<Id<T>>) -> u16 {
    id.map_or(NOTHING, Id::number)
}

pub(super) fn all_known<T, C: FromIterator<Id<T>>>(
    names: &Names<T>,
    what: &str,
    numbers: &[u16],
) -> Checked<C> {
    check_distinct(numbers)?;
    each(numbers, |&number| known(names, what, number)).map(C::from_iter)
}

pub(super) fn numbers<'a, T: 'a>(ids: impl IntoIterator<Item = &'a Id<T>>) -> Vec<u16> {
    ids.into_iter().map(|id| id.number()).collect()
}

pub(super) fn check_distinct(
    numbers: impl IntoIterator<Item: Copy + Ord + Display>,
) -> Checked<()> {
    let mut seen = BTreeSet::new();
    each(numbers, |it| ensure(seen.insert(it), format_args!("{it} is there twice"))).map(drop)
}

pub(super) fn insert_once<K: Ord, V>(
    entries: &mut BTreeMap<K, V>,
    key: K,
    value: V,
) -> Checked<()> {
    ensure(entries.insert(key, value).is_none(), "an earlier record is for the same place")
}
