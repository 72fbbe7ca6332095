//! Makes file names and other untrusted text safe to print.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::paths;

/// Whether `character` could control a terminal, reorder the text around it, or break an XML file.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `path`, with `\xNN` for each byte that is not UTF-8 or belongs to an unsafe character.
pub fn path(path: &Path) -> String {
    bytes(path.as_os_str().as_encoded_bytes(), is_unsafe)
}

/// Like [`path`], but JSON has escapes of its own, so a script gets the true name wherever that is UTF-8.
pub fn path_for_json(path: &Path) -> String {
    bytes(path.as_os_str().as_encoded_bytes(), |_| false)
}

/// `bytes` as text, with `\xNN` for each that is not UTF-8 or belongs to a character to `hide`.
pub fn bytes(bytes: &[u8], hide: impl Fn(char) -> bool) -> String {
    fn push_hex(text: &mut String, bytes: &[u8]) {
        bytes.iter().for_each(|byte| write!(text, "\\x{byte:02x}").expect("a string takes any text"));
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if hide(character) {
                push_hex(&mut text, character.encode_utf8(&mut [0; 4]).as_bytes());
            } else {
                text.push(character);
            }
        }
        push_hex(&mut text, chunk.invalid());
    }
    text
}

/// The path that [`path`] wrote as `name`.
pub fn unescape(name: &str) -> PathBuf {
    let mut pieces = name.split("\\x");
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .split_at_checked(2)
            .and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)))
        {
            Some((byte, rest)) => bytes.extend([byte].into_iter().chain(rest.bytes())),
            None => bytes.extend("\\x".bytes().chain(piece.bytes())),
        }
    }
    paths::from_bytes(&bytes)
}
