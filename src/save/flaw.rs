//! What is wrong with a file's contents, and in which field.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

pub(super) type Checked<T> = Result<T, Flaw>;

/// It displays as `party[2].level: cause`, which is also the way to the field in the JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Flaw {
    path: String,
    cause: String,
    is_unknown_id: bool,
}

impl Flaw {
    pub fn new(cause: impl Display) -> Self {
        Self { path: String::new(), cause: cause.to_string(), is_unknown_id: false }
    }

    /// `what` names the kind of thing, as in "item".
    pub fn unknown_id(what: &str, number: u16) -> Self {
        Self { is_unknown_id: true, ..Self::new(format_args!("unknown {what} id {number}")) }
    }

    pub fn is_unknown_id(&self) -> bool {
        self.is_unknown_id
    }

    /// Adds a remark in brackets.
    pub fn noting(self, remark: impl Display) -> Self {
        Self { cause: format!("{} ({remark})", self.cause), ..self }
    }
}

impl Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.trim_start_matches('.') {
            "" => f.write_str(&self.cause),
            path => write!(f, "{path}: {}", self.cause),
        }
    }
}

/// Adds to the front of a flaw's path, as the flaw passes up through the records that hold it.
pub(super) trait Blame {
    fn field(self, name: &str) -> Self;
    fn element(self, index: usize) -> Self;
}

impl<T> Blame for Checked<T> {
    fn field(self, name: &str) -> Self {
        self.map_err(|flaw| Flaw { path: format!(".{name}{}", flaw.path), ..flaw })
    }

    fn element(self, index: usize) -> Self {
        self.map_err(|flaw| Flaw { path: format!("[{index}]{}", flaw.path), ..flaw })
    }
}

pub(super) fn ensure(holds: bool, cause: impl Display) -> Checked<()> {
    if holds { Ok(()) } else { Err(Flaw::new(cause)) }
}

pub(super) fn within<T: PartialOrd + Display>(value: T, range: RangeInclusive<T>) -> Checked<T> {
    let (least, most) = (range.start(), range.end());
    ensure(range.contains(&value), format_args!("{value} is not from {least} to {most}"))?;
    Ok(value)
}

/// Converts each of `items`, blaming the first that fails by its index.
pub(super) fn each<T, U>(
    items: impl IntoIterator<Item = T>,
    mut convert: impl FnMut(T) -> Checked<U>,
) -> Checked<Vec<U>> {
    items.into_iter().enumerate().map(|(index, item)| convert(item).element(index)).collect()
}

pub(super) fn exactly<T, const N: usize>(items: Vec<T>) -> Checked<[T; N]> {
    let count = items.len();
    items.try_into().map_err(|_| Flaw::new(format_args!("expected {N} of these, found {count}")))
}
