//! The library's one error type.

use std::collections::TryReserveError;
use std::fmt;

use super::Puzzle;

/// Why an input was refused, or a generator's settings.
///
/// ```
/// let error = gridjump::solve(b"#####\n#@0.#\n#####\n\n>").unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(3)));
/// assert_eq!(error.kind(), gridjump::ErrorKind::InvalidMap);
/// assert_eq!(error.message(), "digit 0 where the letter O is meant");
/// assert_eq!(error.excerpt(), Some("#@0.#\n  ^"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    location: Option<Location>,
    puzzle: Option<Puzzle>,
}

/// The category of an [`Error`]. Programs should match on this, and not on the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input holds nothing but blanks.
    Empty,
    /// The input is not recognisably either puzzle, whole or damaged. It may hold a secret, so the error
    /// quotes none of it.
    Unrelated,
    /// The map breaks its puzzle's rules.
    InvalidMap,
    /// The moves or the path are missing, or break their puzzle's rules.
    InvalidMoves,
    /// Part 1 was asked of a warehouse that is already wide.
    AlreadyWide,
    /// A monkey map does not fold into a cube. Either it is damaged, or it is a flat map, whose part 1
    /// [`Options::flat`](crate::Options::flat) gives.
    NotACube,
    /// The input or its map is beyond a limit.
    TooLarge,
    /// There was not enough memory for the input.
    OutOfMemory,
    /// A setting or a name is out of range: a generator's shape, a net or a puzzle.
    InvalidSetting,
    /// git-crypt has locked the file, which may well hide an input.
    Encrypted,
    /// The file is a Git LFS pointer, which stands for contents that have not been fetched.
    LfsPointer,
}

impl ErrorKind {
    /// The variant's name in lower case, with hyphens: `not-a-cube`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Unrelated => "unrelated",
            Self::InvalidMap => "invalid-map",
            Self::InvalidMoves => "invalid-moves",
            Self::AlreadyWide => "already-wide",
            Self::NotACube => "not-a-cube",
            Self::TooLarge => "too-large",
            Self::OutOfMemory => "out-of-memory",
            Self::InvalidSetting => "invalid-setting",
            Self::Encrypted => "encrypted",
            Self::LfsPointer => "lfs-pointer",
        }
    }
}

/// A place in an input, as its author sees it in an editor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub line: usize,
    pub column: usize,
    pub excerpt: Option<String>,
}

impl Error {
    pub(crate) fn new(
        kind: ErrorKind,
        message: String,
        location: Option<Location>,
        puzzle: Option<Puzzle>,
    ) -> Self {
        Self(Box::new(Details { kind, message, location, puzzle }))
    }

    pub(crate) fn setting(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidSetting, message.into(), None, None)
    }

    /// The category of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without its place. The wording is for people, and may change.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line at fault, from 1, if the cause has one place.
    pub fn line(&self) -> Option<usize> {
        self.0.location.as_ref().map(|location| location.line)
    }

    /// The column at fault, in characters from 1, if the cause has one place.
    pub fn column(&self) -> Option<usize> {
        self.0.location.as_ref().map(|location| location.column)
    }

    /// Two lines: the text around the fault, with control characters escaped, and a caret below it.
    /// Other text may be a secret, so only a line that looks like a map's row or like moves is quoted.
    pub fn excerpt(&self) -> Option<&str> {
        self.0.location.as_ref()?.excerpt.as_deref()
    }

    /// The puzzle that the input was read as, if it got that far.
    pub fn puzzle(&self) -> Option<Puzzle> {
        self.0.puzzle
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { line, column, .. }) = &self.0.location {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// The memory for an input's grids or tables could not be had. That is the input's error, and not the end of
/// the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}
