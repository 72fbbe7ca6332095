//! Encodings: UTF-8, UTF-16 with its mark, and the no-break spaces that web pages leave behind.

/// Stands for any character that no puzzle uses.
const FOREIGN: u8 = 0xff;

pub(super) fn without_utf8_mark(input: &[u8]) -> &[u8] {
    input.strip_prefix(b"\xef\xbb\xbf").unwrap_or(input)
}

/// The characters that an editor shows for `input`.
pub(super) fn characters(input: &[u8]) -> impl Iterator<Item = char> {
    let (utf8, utf16, big_endian): (&[u8], &[u8], bool) = match input {
        [0xff, 0xfe, rest @ ..] => (&[], rest, false),
        [0xfe, 0xff, rest @ ..] => (&[], rest, true),
        _ => (without_utf8_mark(input), &[], false),
    };
    // A byte that is not UTF-8 is taken as Latin-1, which older Windows editors save.
    let from_utf8 = utf8
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| char::from(byte))));
    let units = utf16.chunks(2).map(move |pair| match *pair {
        [high, low] if big_endian => u16::from_be_bytes([high, low]),
        [low, high] => u16::from_le_bytes([low, high]),
        _ => char::REPLACEMENT_CHARACTER as u16,
    });
    from_utf8.chain(char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER)))
}

/// Writes one byte for each character, so that an offset into `text` still names a place in `input`.
pub(super) fn to_byte_per_character(input: &[u8], text: &mut Vec<u8>) {
    text.clear();
    characters(input).for_each(|character| {
        text.push(match character {
            '\0'..='\x7f' => character as u8,
            '\u{a0}' | '\u{2007}' | '\u{202f}' => b' ',
            _ => FOREIGN,
        });
    });
}
