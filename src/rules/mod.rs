//! The rules core.

/// A drawing. The rules only carry it from the content to the screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ArtId(pub usize);
