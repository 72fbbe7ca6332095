//! Paths as they are written in archives, lists and sheets.

use std::path::{Path, PathBuf};

/// The file that `path` leads through, as `corpus.tar/a.txt` leads through `corpus.tar`.
pub fn archive_holding(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|above| above.is_file())
}

pub fn is_separator(byte: &u8) -> bool {
    std::path::is_separator(char::from(*byte))
}

/// The names in a path, without any `.` or empty one.
pub fn parts(path: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    path.split(is_separator).filter(|part| !matches!(*part, b"" | b"."))
}

pub fn is_hidden(name: &[u8]) -> bool {
    name.starts_with(b".") && name != b".."
}

/// The path that [`escape::path`](crate::output::escape::path) printed as `name`.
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
    from_bytes(&bytes)
}

pub fn from_bytes(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
