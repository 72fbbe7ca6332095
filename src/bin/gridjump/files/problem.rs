//! What became of one file: its answers, or the reason why it has none.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use gridjump::{Answers, ErrorKind, Part, PerPart};

use super::layouts::INPUT_EXTENSIONS;
use crate::output::record::{Record, RecordError};

pub type Outcome = Result<Answers, InputProblem>;

/// The answer to `part`, if the input has one.
pub fn answer(outcome: &Outcome, part: Part) -> Option<u64> {
    outcome.as_ref().ok()?.get(part)
}

/// What `solve` prints for the `outcome` of `input`.
pub fn record<'a>(input: &'a Path, outcome: &Outcome) -> Record<'a> {
    let puzzle = match outcome {
        Ok(answers) => Some(answers.puzzle),
        Err(problem) => problem.invalid().and_then(gridjump::Error::puzzle),
    };
    let error = outcome.as_ref().err().map(|problem| match problem.invalid() {
        Some(error) => {
            RecordError { message: error.message().into(), line: error.line(), column: error.column() }
        }
        None => RecordError { message: problem.to_string(), line: None, column: None },
    });
    Record { input, puzzle, answers: PerPart::from_fn(|part| answer(outcome, part)), error }
}

/// Why a file has no answer, or not all of them.
#[derive(Clone)]
pub enum InputProblem {
    Unreadable(Arc<io::Error>),
    Invalid(gridjump::Error),
    /// It was found in a folder or an archive, and is not recognisably either puzzle.
    Unrelated(Content),
    /// It is not taken for an input, which is no failure.
    LeftOut(LeftOut),
    /// It is a folder or an archive whose files could not all be listed.
    Unlisted(Arc<io::Error>),
    /// It is a folder or an archive in which no file was taken.
    NoInputs,
}

/// What an unrelated file holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    /// git-crypt has locked it, so it may be an input after all.
    Encrypted,
    /// Git LFS has not fetched it, so it may be an input after all.
    LfsPointer,
    Empty,
    Other,
}

impl Content {
    /// What keeps such files from being read and what to do, in words that follow "files that".
    pub fn remedy(self) -> Option<&'static str> {
        match self {
            Self::Encrypted => Some("git-crypt has locked; run `git-crypt unlock` first"),
            Self::LfsPointer => Some("Git LFS has not fetched; run `git lfs pull` first"),
            Self::Empty | Self::Other => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeftOut {
    OtherExtension,
    AnswerFile,
    Excluded,
    Link,
    NestedArchive,
    SpecialFile,
    OtherShard,
}

impl LeftOut {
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

impl From<gridjump::Error> for InputProblem {
    fn from(error: gridjump::Error) -> Self {
        Self::Invalid(error)
    }
}

impl From<io::Error> for InputProblem {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.into())
    }
}

impl fmt::Display for InputProblem {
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
            Self::LeftOut(what) => write!(f, "a {}, which is not read from an archive", what.noun()),
            Self::NoInputs => {
                let [first, second, third] = INPUT_EXTENSIONS;
                write!(
                    f,
                    "no inputs here: they end in .{first}, .{second} or .{third}, have no extension or match a \
                     --glob, and are not hidden"
                )
            }
        }
    }
}

impl InputProblem {
    pub fn invalid(&self) -> Option<&gridjump::Error> {
        if let Self::Invalid(error) = self { Some(error) } else { None }
    }

    /// What the file holds, if it was read and is neither puzzle.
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

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Unreadable(error) if error.kind() == io::ErrorKind::NotFound)
    }
}
