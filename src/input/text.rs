//! Decodes bytes into text, in the same way for inputs, answer files and lists of paths.

use std::collections::TryReserveError;

use encoding_rs::{CoderResult, Encoding, UTF_8, WINDOWS_1252};

/// Hands the text of `bytes` to `take`, a piece at a time, without allocating.
///
/// It is UTF-16 if a byte-order mark says so, and otherwise UTF-8. A byte that is not UTF-8 is taken
/// as Windows-1252, which older editors and spreadsheets save.
pub fn decode(bytes: &[u8], mut take: impl FnMut(&str)) {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    if encoding != UTF_8 {
        return convert(encoding, &bytes[mark..], &mut take);
    }
    for chunk in bytes[mark..].utf8_chunks() {
        take(chunk.valid());
        convert(WINDOWS_1252, chunk.invalid(), &mut take);
    }
}

fn convert(encoding: &'static Encoding, mut bytes: &[u8], take: &mut dyn FnMut(&str)) {
    let (mut decoder, mut buffer) = (encoding.new_decoder_without_bom_handling(), [0; 64]);
    loop {
        let (result, read, written, _) = decoder.decode_to_utf8(bytes, &mut buffer, true);
        take(str::from_utf8(&buffer[..written]).expect("the decoder writes whole characters"));
        bytes = &bytes[read..];
        if result == CoderResult::InputEmpty {
            return;
        }
    }
}

/// The byte that stands for any character that neither puzzle uses.
const NON_ASCII: u8 = 0xff;

pub(super) fn without_utf8_mark(input: &[u8]) -> &[u8] {
    input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input)
}

/// Writes one byte for each character, so that an offset into `text` still names a place in `input`.
/// The no-break spaces that web pages leave behind become plain ones.
pub(super) fn to_byte_per_character(input: &[u8], text: &mut Vec<u8>) -> Result<(), TryReserveError> {
    text.clear();
    text.try_reserve_exact(input.len())?;
    decode(input, |piece| {
        text.extend(piece.chars().map(|character| match character {
            '\0'..='\x7f' => character as u8,
            '\u{a0}' | '\u{2007}' | '\u{202f}' => b' ',
            _ => NON_ASCII,
        }));
    });
    Ok(())
}
