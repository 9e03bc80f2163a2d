//! Things with stable ids, which saves hold, and keys, which content uses.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Index;

/// The id of a `T`. Only [`Names`] makes one, so it always refers to something.
pub(crate) struct Id<T>(u16, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub fn number(self) -> u16 {
        self.0
    }
}

// Deriving these would demand the same traits of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> std::hash::Hash for Id<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> std::fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// The ids and keys of one kind of thing. They are gathered before the things are read, so that
/// content may refer to what comes later.
#[derive(Debug)]
pub(crate) struct Names<T> {
    ids: BTreeMap<String, Id<T>>,
    keys: BTreeMap<u16, String>,
}

impl<T> Clone for Names<T> {
    fn clone(&self) -> Self {
        Self { ids: self.ids.clone(), keys: self.keys.clone() }
    }
}

impl<T> Names<T> {
    pub fn new() -> Self {
        Self { ids: BTreeMap::new(), keys: BTreeMap::new() }
    }

    /// Gives `None` if the number or the key is taken.
    pub fn declare(&mut self, number: u16, key: String) -> Option<Id<T>> {
        if self.keys.contains_key(&number) || self.ids.contains_key(&key) {
            return None;
        }
        let id = Id(number, PhantomData);
        self.keys.insert(number, key.clone());
        self.ids.insert(key, id);
        Some(id)
    }

    pub fn by_key(&self, key: &str) -> Option<Id<T>> {
        self.ids.get(&key.to_lowercase()).copied()
    }

    pub fn by_number(&self, number: u16) -> Option<Id<T>> {
        self.keys.contains_key(&number).then_some(Id(number, PhantomData))
    }

    pub fn key(&self, id: Id<T>) -> &str {
        &self.keys[&id.0]
    }
}

#[derive(Debug)]
pub(crate) struct Catalog<T> {
    pub names: Names<T>,
    entries: Vec<(Id<T>, T)>,
    /// For each id's number, its place in `entries`. The rules look things up at every step.
    places: Vec<u16>,
}

impl<T> Catalog<T> {
    /// `entries` must hold one thing for each name.
    pub fn new(names: Names<T>, entries: BTreeMap<Id<T>, T>) -> Self {
        debug_assert_eq!(names.keys.len(), entries.len());
        let mut places = Vec::new();
        for (id, place) in entries.keys().zip(0..=u16::MAX) {
            places.resize(usize::from(id.0) + 1, place);
        }
        Self { names, entries: entries.into_iter().collect(), places }
    }

    /// In order of id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id<T>, &T)> {
        self.entries.iter().map(|(id, entry)| (*id, entry))
    }
}

impl<T> Index<Id<T>> for Catalog<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.entries[usize::from(self.places[usize::from(id.0)])].1
    }
}
