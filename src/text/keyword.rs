//! How the variants of enums, and the names of flags, are spelled in files.

use std::fmt::Display;

use bitflags::Flags;
use strum::VariantArray;

/// An enum whose variants are words in a file. Letter case, hyphens and spaces do not count.
pub(crate) trait Keyword: Copy + Display + VariantArray + 'static {
    fn from_word(word: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|variant| variant.is_spelled(word))
    }

    /// Compares while formatting, because content loading does this too often to allocate.
    fn is_spelled(self, word: &str) -> bool {
        use std::fmt::{Error, Result, Write};

        fn letters(text: &str) -> impl Iterator<Item = u8> {
            text.bytes().filter(|b| !b"- ".contains(b)).map(|b| b.to_ascii_lowercase())
        }
        struct Expect<I>(I);
        impl<I: Iterator<Item = u8>> Write for Expect<I> {
            fn write_str(&mut self, text: &str) -> Result {
                letters(text).all(|b| self.0.next() == Some(b)).then_some(()).ok_or(Error)
            }
        }
        let mut expected = Expect(letters(word));
        write!(expected, "{self}").is_ok() && expected.0.next().is_none()
    }

    /// The variant as a file spells it.
    fn spelling(self) -> String {
        self.to_string().to_lowercase().replace(' ', "-")
    }

    /// Every variant, as a list for an error message.
    fn spellings() -> String {
        Self::VARIANTS.iter().map(|variant| variant.spelling()).collect::<Vec<_>>().join(", ")
    }
}

impl<T: Copy + Display + VariantArray + 'static> Keyword for T {}

/// The flag that a word such as `needs-silver` names, in any letter case.
pub(crate) fn flag_from_word<F: Flags>(word: &str) -> Option<F> {
    F::from_name(&word.to_uppercase().replace('-', "_"))
}

/// The name of each flag that is set, as a file spells it.
pub(crate) fn flag_spellings(flags: impl Flags) -> Vec<String> {
    flags.iter_names().map(|(name, _)| name.to_lowercase().replace('_', "-")).collect()
}
