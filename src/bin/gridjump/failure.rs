//! How a command ends badly, and with what exit status.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::output::escape;
use crate::output::messages;

pub enum Failure {
    /// The command line asks for something impossible.
    Usage(String),
    /// The command could not do its work.
    Fatal(String),
    /// An input failed or an answer differed, and the user has been told.
    Reported,
    /// Standard output took no more.
    Output(io::Error),
    Interrupted,
}

/// A bare `?` on an I/O error is for writes to standard output. Files go through [`Failure::file`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    pub fn file(path: &Path, error: impl Display) -> Self {
        Self::Fatal(format!("{}: {error}", escape::path(path)))
    }

    /// Success if nothing failed.
    pub fn unless_zero(failures: usize) -> Result<(), Self> {
        if failures == 0 { Ok(()) } else { Err(Self::Reported) }
    }

    /// How a command ends that has reached `verdict`, given how its printing went. A reader that
    /// has left is no failure, and undoes none: what has failed already keeps its status.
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
            Self::Interrupted => (130, None),
        };
        message.inspect(|message| messages::error(message));
        ExitCode::from(status)
    }
}
