//! The result of solving one input: its answers, or the reason why it has none.

use std::io::Read;
use std::path::Path;
use std::{fmt, io};

use gridjump::{Answers, Part, PerPart};

use crate::output::record::{Record, RecordError};

pub type Outcome = Result<Answers, Problem>;

pub type Stream = Box<dyn Read + Send>;

/// The answer to `part`. A map that is no cube has part 1 despite its error.
pub fn answer(outcome: &Outcome, part: Part) -> Option<u64> {
    match outcome {
        Ok(answers) => answers.get(part),
        Err(problem) => problem.invalid().filter(|_| part == Part::One)?.part1(),
    }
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

/// Why an input has no answer, or not all of them.
pub enum Problem {
    Unreadable(io::Error),
    Invalid(gridjump::Error),
    /// A walk found it, and it is not recognisably either puzzle. It may hold a secret, so no message
    /// quotes it.
    Unrelated(Content),
    /// It is a tar archive and not one input. The stream, unless it has been closed, yields the whole
    /// archive, for the commands that go on to read its members.
    Archive(Option<Stream>),
    /// It is packed in a format that gridjump does not read. The message says what to do.
    Unsupported(&'static str),
}

/// What an unrelated file holds.
#[derive(Clone, Copy)]
pub enum Content {
    Empty,
    /// git-crypt has locked it, so it may be an input after all.
    Encrypted,
    Other,
}

impl From<gridjump::Error> for Problem {
    fn from(error: gridjump::Error) -> Self {
        Self::Invalid(error)
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                f.write_str("not enough memory to read this input")
            }
            Self::Unreadable(error) => error.fmt(f),
            Self::Invalid(error) => error.fmt(f),
            Self::Unrelated(Content::Encrypted) => f.write_str("git-crypt has locked this file"),
            Self::Unrelated(Content::Empty) => f.write_str("the file is empty"),
            Self::Unrelated(Content::Other) => f.write_str("unrelated: not an input of either puzzle"),
            Self::Archive(_) => f.write_str(
                "a tar archive, which only solve, bench and race read; unpack it first with tar -xf",
            ),
            Self::Unsupported(message) => f.write_str(message),
        }
    }
}

impl Problem {
    /// Whether the file is an archive, is packed in an unknown format, or holds damaged gzip data.
    pub fn is_about_packing(&self) -> bool {
        match self {
            Self::Unreadable(error) => error.kind() == io::ErrorKind::InvalidData,
            other => matches!(other, Self::Archive(_) | Self::Unsupported(_)),
        }
    }

    pub fn invalid(&self) -> Option<&gridjump::Error> {
        if let Self::Invalid(error) = self { Some(error) } else { None }
    }
}
