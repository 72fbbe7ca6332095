//! File names and other foreign text, made safe to print.

use std::fmt::Write;
use std::path::{Path, PathBuf};

/// Whether `character` could steer a terminal, reorder the text around it, or break an XML file.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `path`, with `\xNN` for each byte that is not UTF-8 or belongs to an unsafe character.
pub fn display(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes(), is_unsafe)
}

/// `bytes` as text, with `\xNN` for each that is not UTF-8 or belongs to a character to `hide`.
pub fn escape(bytes: &[u8], hide: impl Fn(char) -> bool) -> String {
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

/// The path that [`display`] printed as `name`.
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
    path_from_bytes(&bytes)
}

pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

/// `1 input`, `2 inputs`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
