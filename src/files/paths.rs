//! Paths as they are written in folders and archives.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

/// A walk takes the files with these extensions, in either case, and those with none.
pub const INPUT_EXTENSIONS: [&str; 3] = ["in", "input", "txt"];

pub fn has_input_extension(path: &Path) -> bool {
    path.extension().is_none_or(|own| INPUT_EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// The file that `path` leads through, if any, as `corpus.tar/a.txt` leads through `corpus.tar`.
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

pub fn from_bytes(bytes: &[u8]) -> PathBuf {
    bytes.to_path_lossy().into_owned()
}
