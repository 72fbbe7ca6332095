//! The reasons why a file has no answers.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use super::escape;
use super::paths::INPUT_EXTENSIONS;
use crate::{Error, ErrorKind};

/// Why a file has no answers. Its message is safe to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Problem {
    /// It was read, and is no valid input.
    Invalid(Error),
    /// It could not be read.
    Unreadable(Arc<io::Error>),
    /// It was found in a folder or an archive, and is not recognisably either puzzle.
    Unrelated(Content),
    /// It was found in a folder, and is a link to a file that does not exist.
    DanglingLink,
    /// It is not taken for an input, which is no failure.
    LeftOut(LeftOut),
    /// It is a folder or an archive whose files could not all be listed.
    Unlisted(Arc<io::Error>),
    /// It is a folder or an archive in which no file was taken.
    NoInputs,
    /// It is an archive in which no file was taken, but this hidden folder in it may have inputs.
    OnlyHidden(Box<Path>),
}

/// What an unrelated file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Content {
    /// git-crypt has locked it, so it may be an input after all.
    Encrypted,
    /// Git LFS has not fetched it, so it may be an input after all.
    LfsPointer,
    /// Nothing but blanks.
    Empty,
    /// Anything else.
    Other,
}

/// Why a file is not taken for an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LeftOut {
    /// Its extension is not an input's, and no glob takes it in.
    OtherExtension,
    /// It is named as a file of stored answers.
    AnswerFile,
    /// A glob with `!` matches it.
    Excluded,
    /// It is a link inside an archive.
    Link,
    /// It is an archive or a compressed file inside an archive.
    NestedArchive,
    /// It is a pipe or a device inside an archive.
    SpecialFile,
    /// It belongs to another shard.
    OtherShard,
}

impl LeftOut {
    /// What such a file is called, as in "nested archive".
    pub fn noun(self) -> &'static str {
        match self {
            Self::OtherExtension | Self::OtherShard => "file",
            Self::AnswerFile => "answer file",
            Self::Excluded => "excluded path",
            Self::Link => "link",
            Self::NestedArchive => "nested archive",
            Self::SpecialFile => "special file",
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.into())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                f.write_str("not enough memory to read this input")
            }
            Self::Unreadable(error) | Self::Unlisted(error) => error.fmt(f),
            Self::Invalid(error) => error.fmt(f),
            Self::Unrelated(Content::Encrypted) => f.write_str("git-crypt has locked this file"),
            Self::Unrelated(Content::LfsPointer) => f.write_str("Git LFS has not fetched this file"),
            Self::Unrelated(Content::Empty) => f.write_str("the file is empty"),
            Self::Unrelated(Content::Other) => f.write_str("unrelated: not an input of either puzzle"),
            Self::DanglingLink => f.write_str("a link to a file that does not exist"),
            Self::LeftOut(what) => write!(f, "a {}, which is not read from an archive", what.noun()),
            Self::NoInputs => {
                let [first, second, third] = INPUT_EXTENSIONS;
                write!(
                    f,
                    "no inputs here: they end in .{first}, .{second} or .{third}, have no extension or match a \
                     glob, and are not hidden"
                )
            }
            Self::OnlyHidden(folder) => {
                write!(
                    f,
                    "no inputs here, except in a hidden folder; name it, as in {}",
                    escape::path(folder)
                )
            }
        }
    }
}

impl std::error::Error for Problem {}

impl Problem {
    /// The solver's error, if the file was read and is no valid input.
    pub fn invalid(&self) -> Option<&Error> {
        if let Self::Invalid(error) = self { Some(error) } else { None }
    }

    /// What the file holds, if it is neither puzzle. Unlike [`Self::Unrelated`], this covers a file that a
    /// path named.
    pub fn unrelated_content(&self) -> Option<Content> {
        match self {
            Self::Unrelated(content) => Some(*content),
            _ => match self.invalid()?.kind() {
                ErrorKind::Empty => Some(Content::Empty),
                ErrorKind::Encrypted => Some(Content::Encrypted),
                ErrorKind::LfsPointer => Some(Content::LfsPointer),
                ErrorKind::Unrelated => Some(Content::Other),
                _ => None,
            },
        }
    }

    /// Whether the file does not exist.
    pub fn is_missing(&self) -> bool {
        match self {
            Self::Unreadable(error) => error.kind() == io::ErrorKind::NotFound,
            _ => matches!(self, Self::DanglingLink),
        }
    }
}
