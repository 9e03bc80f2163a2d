//! The encodings that editors save text in. A general library's tables would add 150 KB to the
//! binary.

use std::borrow::Cow;

/// Bytes 0x80 to 0x9F, where Windows-1252 differs from Unicode.
const WINDOWS_EXTRAS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Goes by the byte-order mark, or else by how the bytes look.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest),
        [0xFF, 0xFE, rest @ ..] | rest @ [1..=255, 0, ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] | rest @ [0, 1..=255, ..] => utf16(rest, u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(windows_1252).collect(), Cow::Borrowed),
    }
}

fn utf16(bytes: &[u8], order: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let half_a_unit = char::REPLACEMENT_CHARACTER as u16;
    let unit = |pair: &[u8]| pair.try_into().map_or(half_a_unit, order);
    String::from_utf16_lossy(&bytes.chunks(2).map(unit).collect::<Vec<_>>()).into()
}

fn windows_1252(byte: u8) -> char {
    let extra = byte.checked_sub(0x80).and_then(|index| WINDOWS_EXTRAS.chars().nth(index.into()));
    extra.unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_not_unicode_is_read_as_windows_writes_it() {
        assert_eq!(decode(b"\x80 \x93caf\xE9\x94 \x9F\xA1"), "€ “café” Ÿ¡");
    }
}
