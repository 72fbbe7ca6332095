//! Turns the text or bytes of a path, as found in a file, back into a path.

use std::path::PathBuf;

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
