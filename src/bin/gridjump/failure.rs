//! The ways in which a command can fail, and the exit status of each.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use gridjump::files::{Problem, Source};

use crate::output::{escape, messages, problems};

/// Shells give this status to a command that Ctrl-C has ended.
pub const INTERRUPTED_STATUS: u8 = 130;

pub enum Failure {
    /// The command line asks for something impossible.
    Usage(String),
    /// The command could not do its work.
    Fatal(String),
    /// An input failed or an answer differed, and the user has been told.
    Reported,
    /// A write to standard output failed.
    Output(io::Error),
    Interrupted,
}

/// Using `?` on an I/O error blames standard output. For an error about a file, use [`Failure::file`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    pub fn file(path: &Path, error: impl Display) -> Self {
        Self::Fatal(format!("{}: {error}", escape::path(path)))
    }

    /// The failure of a command that cannot go on without this input.
    pub fn input(source: &Source, problem: impl Into<Problem>) -> Self {
        Self::Fatal(problems::describe(source.path(), &problem.into()))
    }

    /// Succeeds if `failures` is zero. The failures themselves must have been printed already.
    pub fn unless_zero(failures: usize) -> Result<(), Self> {
        if failures == 0 { Ok(()) } else { Err(Self::Reported) }
    }

    /// Combines a command's own `verdict` with the result of printing its output. A closed pipe is not a
    /// failure, so the verdict stands. Any other error in printing replaces it.
    pub fn settle(printed: Result<(), impl Into<Self>>, verdict: Result<(), Self>) -> Result<(), Self> {
        match printed.map_err(Into::into) {
            Err(failure) if !failure.is_closed_pipe() => Err(failure),
            _ => verdict,
        }
    }

    fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub fn exit(self) -> ExitCode {
        let (status, message) = match self {
            Self::Usage(message) => (2, Some(message)),
            Self::Fatal(message) => (1, Some(message)),
            Self::Reported => (1, None),
            Self::Output(_) if self.is_closed_pipe() => (0, None),
            Self::Output(error) => (1, Some(format!("cannot write the output: {error}"))),
            Self::Interrupted => (INTERRUPTED_STATUS, None),
        };
        message.inspect(|message| messages::error(message));
        ExitCode::from(status)
    }
}
