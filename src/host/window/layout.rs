//! What a key stands for as a command, on layouts where it types something else.

use minifb::Key as Raw;

/// Latin letters and their accents end here, and Greek begins.
const FIRST_OF_OTHER_SCRIPTS: char = '\u{370}';

/// The digits that need Shift, as on French and Czech keyboards, each after what its key types
/// without. X11 needs this: minifb names keys there by what they type, and these not at all.
#[derive(Debug, Default)]
pub(super) struct DigitRow(Vec<(char, char)>);

impl DigitRow {
    /// From what each key types without Shift and with it.
    pub fn new(keys: impl IntoIterator<Item = (char, char)>) -> Self {
        let needs_shift =
            |(plain, shifted): &(char, char)| !plain.is_ascii_digit() && shifted.is_ascii_digit();
        Self(keys.into_iter().filter(needs_shift).collect())
    }

    /// The command for a character, given the key that typed it if minifb could name that.
    pub fn command(&self, typed: char, key: Option<Raw>, is_shifted: bool) -> char {
        let listed = self.0.iter().find(|&&(plain, _)| plain == typed).map(|&(_, digit)| digit);
        let american = key.and_then(american);
        let digit = listed.or(american.filter(char::is_ascii_digit)).filter(|_| !is_shifted);
        let is_foreign = typed >= FIRST_OF_OTHER_SCRIPTS && typed.is_alphabetic();
        digit.or(american.filter(|_| is_foreign)).unwrap_or(typed)
    }
}

/// What the key types on an American keyboard.
fn american(key: Raw) -> Option<char> {
    match key {
        Raw::Comma => Some(','),
        Raw::Period => Some('.'),
        // minifb numbers its keys from 0: the digits, and then the letters.
        _ => char::from_digit(key as u32, 36),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_french_digit_row_gives_digits_by_the_layout_or_by_position() {
        let french = DigitRow::new([('&', '1'), ('é', '2'), ('-', '6')]);
        assert_eq!(french.command('é', None, false), '2');
        assert_eq!(french.command('-', Some(Raw::Minus), false), '6');
        assert_eq!(DigitRow::default().command('&', Some(Raw::Key1), false), '1');
    }

    #[test]
    fn other_keys_mean_what_they_type() {
        let american = DigitRow::new([('1', '!'), ('7', '&')]);
        assert_eq!(american.command('&', Some(Raw::Key7), true), '&');
        assert_eq!(american.command('-', Some(Raw::Minus), false), '-');
        assert_eq!(american.command('a', Some(Raw::Q), false), 'a', "AZERTY on Windows");
        assert_eq!(american.command('ç', Some(Raw::Comma), false), 'ç');
    }

    #[test]
    fn a_letter_of_another_script_is_the_latin_one_on_its_key() {
        assert_eq!(DigitRow::default().command('ε', Some(Raw::E), false), 'e');
        assert_eq!(DigitRow::default().command('Ю', Some(Raw::Period), true), '.');
    }
}
