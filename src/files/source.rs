//! The name of a file that may be an input, and how it was found.

use std::path::{Path, PathBuf};

use super::paths;

/// A file's path, and the path given that led to it.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    provenance: Provenance,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Provenance {
    Named,
    Stdin,
    /// It lies in a folder or an archive that was named, and `below` is the length of that one's path.
    Found {
        below: usize,
    },
}

impl Source {
    /// The file, folder or archive that `path` names.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), provenance: Provenance::Named }
    }

    /// Standard input, whose name is `<stdin>`.
    pub fn stdin() -> Self {
        Self { path: "<stdin>".into(), provenance: Provenance::Stdin }
    }

    /// The file at `path`, as found below the same [`given`](Self::given) path as this one. If `path` does not
    /// start with that, the file counts as named.
    pub fn found(&self, path: PathBuf) -> Self {
        let given = self.given_bytes();
        let is_below = path.as_os_str().as_encoded_bytes().starts_with(given);
        Self {
            path,
            provenance: if is_below { Provenance::Found { below: given.len() } } else { Provenance::Named },
        }
    }

    /// The file's path. For a member of an archive, that is the archive's path, a slash and the member's name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it was found in a folder or an archive, and not named itself.
    pub fn is_found(&self) -> bool {
        matches!(self.provenance, Provenance::Found { .. })
    }

    /// Whether it is standard input.
    pub fn is_stdin(&self) -> bool {
        self.provenance == Provenance::Stdin
    }

    /// The path given that led to this file.
    pub fn given(&self) -> PathBuf {
        paths::from_bytes(self.given_bytes())
    }

    /// Its path below the one that was given, or that very path if it names this file. Globs and shards go by
    /// this, so that renaming a folder changes no result.
    pub(super) fn name(&self) -> &[u8] {
        let Provenance::Found { below } = self.provenance else { return self.bytes() };
        match &self.bytes()[below..] {
            [first, rest @ ..] if paths::is_separator(first) => rest,
            name => name,
        }
    }

    fn given_bytes(&self) -> &[u8] {
        if let Provenance::Found { below } = self.provenance { &self.bytes()[..below] } else { self.bytes() }
    }

    fn bytes(&self) -> &[u8] {
        self.path.as_os_str().as_encoded_bytes()
    }
}
