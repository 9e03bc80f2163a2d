//! A cache that is bounded by bytes, and forgets what has gone longest unused.

use std::hash::Hash;

use lru::LruCache;

/// Something that knows how much of the heap it holds.
pub(super) trait HeapSize {
    fn heap_size(&self) -> usize;
}

#[derive(Debug)]
pub(super) struct Cache<K: Eq + Hash, V> {
    entries: LruCache<K, V>,
    bytes: usize,
    limit: usize,
}

impl<K: Eq + Hash, V: HeapSize> Cache<K, V> {
    pub fn new(limit: usize) -> Self {
        Self { entries: LruCache::unbounded(), bytes: 0, limit }
    }

    /// A new value is kept whatever its size, so the limit may be passed by that much.
    pub fn get_or_make(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        while self.bytes > self.limit
            && let Some((_, oldest)) = self.entries.pop_lru()
        {
            self.bytes -= Self::entry_size(&oldest);
        }
        self.entries.get_or_insert(key, || {
            let value = make();
            self.bytes += Self::entry_size(&value);
            value
        })
    }

    fn entry_size(value: &V) -> usize {
        size_of::<(K, V)>() + value.heap_size()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const LIMIT: usize = 10_000;
    const HEAVIEST: usize = 2000;

    impl HeapSize for usize {
        fn heap_size(&self) -> usize {
            *self
        }
    }

    proptest! {
        #[test]
        fn it_stays_in_bounds_and_keeps_what_is_in_use(
            sizes in prop::collection::vec(1..HEAVIEST, 0..60),
        ) {
            let mut cache = Cache::new(LIMIT);
            cache.get_or_make(0, || 7);
            for size in sizes {
                prop_assert_eq!(*cache.get_or_make(size, || size), size);
                let held: usize = cache.entries.iter().map(|(_, size)| size).sum();
                prop_assert!(held <= LIMIT + HEAVIEST);
                prop_assert_eq!(*cache.get_or_make(0, || 8), 7);
            }
        }
    }
}
