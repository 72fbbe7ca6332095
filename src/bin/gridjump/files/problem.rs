//! What became of an input: its answers, or why it has none.

use std::{fmt, io};

use gridjump::{Answers, Part};

pub type Outcome = Result<Answers, Problem>;

/// The answer to `part`. A map that is no cube has part 1 despite its error.
pub fn answer(outcome: &Outcome, part: Part) -> Option<u64> {
    match outcome {
        Ok(answers) => answers.get(part),
        Err(problem) => problem.invalid().filter(|_| part == Part::One)?.part1(),
    }
}

/// Why an input has no answer, or not all of them.
pub enum Problem {
    Unreadable(io::Error),
    Invalid(gridjump::Error),
    /// A walk found it, and it is neither puzzle. It may hold a secret, so nothing of it is kept.
    Unrelated {
        is_empty: bool,
    },
}

impl From<gridjump::Error> for Problem {
    fn from(error: gridjump::Error) -> Self {
        Self::Invalid(error)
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
            Self::Unrelated { is_empty: true } => f.write_str("the file is empty"),
            Self::Unrelated { is_empty: false } => f.write_str("unrelated: not an input of either puzzle"),
        }
    }
}

impl Problem {
    pub fn invalid(&self) -> Option<&gridjump::Error> {
        match self {
            Self::Invalid(error) => Some(error),
            Self::Unreadable(_) | Self::Unrelated { .. } => None,
        }
    }
}
