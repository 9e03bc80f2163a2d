//! Small pieces of English.

/// As in "a, b and c".
pub(crate) fn listed(words: impl IntoIterator<Item = String>, joiner: &str) -> String {
    match &words.into_iter().collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {joiner} {last}", first.join(", ")),
        few => few.concat(),
    }
}
