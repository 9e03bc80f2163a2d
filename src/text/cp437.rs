//! Code page 437, the character set of the font and of names in save files.

/// Every code's character, with the pictures that a VGA shows for control codes.
const CHARACTERS: &str = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼ !\"#$%&'()*+,-./0123456789:;<=>?\
    @ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~⌂\
    ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

pub(crate) fn encode(character: char) -> Option<u8> {
    if matches!(character, ' '..='~') {
        return u8::try_from(character).ok();
    }
    (0..=u8::MAX)
        .zip(CHARACTERS.chars())
        .skip(1)
        .find(|&(_, c)| c == character)
        .map(|(code, _)| code)
}

pub(crate) fn decode(code: u8) -> char {
    if matches!(code, b' '..=b'~') {
        return code.into();
    }
    CHARACTERS.chars().nth(code.into()).unwrap_or(char::REPLACEMENT_CHARACTER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_round_trips() {
        assert!((1..=u8::MAX).all(|code| encode(decode(code)) == Some(code)));
        assert_eq!(['é', 'ß', '■', 'Ж'].map(encode), [Some(0x82), Some(0xE1), Some(0xFE), None]);
    }
}
