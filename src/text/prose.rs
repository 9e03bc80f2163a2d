//! Small pieces of English.

/// As in "a, b and c".
pub(crate) fn listed(words: impl IntoIterator<Item = String>, joiner: &str) -> String {
    match &words.into_iter().collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {joiner} {last}", first.join(", ")),
        few => few.concat(),
    }
}

/// As in "1 square" and "2 squares".
pub(crate) fn counted(count: impl Into<i64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// A predicate that begins with its verb, as in "is cursed", in the plural if `subject` is.
pub(crate) fn agreeing(subject: &str, predicate: &str) -> String {
    let head = subject.split(" of ").next().unwrap_or(subject).to_lowercase();
    let is_plural = head.ends_with('s') && !["ss", "us", "is"].iter().any(|it| head.ends_with(it));
    let (verb, rest) = predicate.split_at(predicate.find([' ', ',']).unwrap_or(predicate.len()));
    match verb {
        _ if !is_plural => predicate.into(),
        "is" => format!("are{rest}"),
        _ => format!("{}{rest}", verb.strip_suffix('s').unwrap_or(verb)),
    }
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verb_agrees_with_the_head_of_its_subject() {
        assert_eq!(agreeing("Arrows", "is gone"), "are gone");
        assert_eq!(agreeing("Boots of Speed", "bursts"), "burst");
        assert_eq!(agreeing("Bag of Tricks", "is gone"), "is gone");
        assert_eq!(agreeing("Magic Compass", "glows"), "glows");
    }
}
