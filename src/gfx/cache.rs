//! A cache that is bounded by bytes, and forgets what has gone longest unused.

use std::collections::HashMap;
use std::hash::Hash;

/// Something that knows how much of the heap it holds.
pub(super) trait Weigh {
    fn bytes(&self) -> usize;
}

#[derive(Debug)]
struct Entry<V> {
    value: V,
    last_use: u64,
}

#[derive(Debug)]
pub(super) struct Cache<K, V> {
    entries: HashMap<K, Entry<V>>,
    bytes: usize,
    limit: usize,
    uses: u64,
}

impl<K: Copy + Eq + Hash, V: Weigh> Cache<K, V> {
    pub fn new(limit: usize) -> Self {
        Self { entries: HashMap::new(), bytes: 0, limit, uses: 0 }
    }

    pub fn get_or_make(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        if self.bytes > self.limit {
            self.trim();
        }
        let entry = self.entries.entry(key).or_insert_with(|| {
            let value = make();
            self.bytes += Self::weight(&value);
            Entry { value, last_use: 0 }
        });
        self.uses += 1;
        entry.last_use = self.uses;
        &entry.value
    }

    fn weight(value: &V) -> usize {
        size_of::<(K, Entry<V>)>() + value.bytes()
    }

    /// Frees an eighth of the limit at once, so that the sorting is seldom needed.
    fn trim(&mut self) {
        let mut by_age: Vec<_> =
            self.entries.iter().map(|(&key, entry)| (entry.last_use, key)).collect();
        by_age.sort_unstable_by_key(|&(last_use, _)| last_use);
        for (_, key) in by_age {
            if self.bytes <= self.limit - self.limit / 8 {
                break;
            }
            self.bytes -= self.entries.remove(&key).map_or(0, |entry| Self::weight(&entry.value));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const LIMIT: usize = 10_000;
    const HEAVIEST: usize = 2000;

    impl Weigh for usize {
        fn bytes(&self) -> usize {
            *self
        }
    }

    proptest! {
        #[test]
        fn it_stays_in_bounds_and_keeps_what_is_in_use(
            weights in prop::collection::vec(1..HEAVIEST, 0..60),
        ) {
            let mut cache = Cache::new(LIMIT);
            cache.get_or_make(0, || 7);
            for weight in weights {
                prop_assert_eq!(*cache.get_or_make(weight, || weight), weight);
                let held: usize = cache.entries.values().map(|entry| entry.value).sum();
                prop_assert!(held <= LIMIT + HEAVIEST);
                prop_assert_eq!(*cache.get_or_make(0, || 8), 7);
            }
        }
    }
}
