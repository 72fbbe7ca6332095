//! Turns an input's bytes into text, and that into what the parsers read: one byte for each character.

use std::borrow::Cow;
use std::collections::TryReserveError;

/// Stands for bytes that could not be decoded.
pub(super) const UNREADABLE: u8 = 0xfe;
/// Stands for any other character that neither puzzle uses.
const NON_ASCII: u8 = 0xff;

/// The text is UTF-8, or UTF-16 if a byte-order mark says so. What cannot be read becomes U+FFFD.
pub(super) fn decode(input: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(input).0
}

/// Writes one byte for each character, so that an offset into `text` still names a place in `input`.
/// The no-break spaces that web pages leave behind become plain ones.
pub(super) fn to_byte_per_character(input: &[u8], text: &mut Vec<u8>) -> Result<(), TryReserveError> {
    text.clear();
    text.try_reserve_exact(input.len())?;
    text.extend(decode(input).chars().map(|character| match character {
        '\0'..='\x7f' => character as u8,
        '\u{a0}' | '\u{2007}' | '\u{202f}' => b' ',
        char::REPLACEMENT_CHARACTER => UNREADABLE,
        _ => NON_ASCII,
    }));
    Ok(())
}
