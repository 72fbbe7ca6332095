//! How a command ends badly, and the messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};

use crate::names;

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
        Self::Fatal(format!("{}: {error}", names::display(path)))
    }

    /// Success if nothing failed.
    pub fn unless_zero(failures: usize) -> Result<(), Self> {
        if failures == 0 { Ok(()) } else { Err(Self::Reported) }
    }

    pub fn exit(self) -> ExitCode {
        let (status, message) = match self {
            Self::Usage(message) => (2, Some(message)),
            Self::Fatal(message) => (1, Some(message)),
            Self::Reported => (1, None),
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => (0, None),
            Self::Output(error) => (1, Some(format!("cannot write the output: {error}"))),
            Self::Interrupted => (130, None),
        };
        message.inspect(|message| error(message));
        ExitCode::from(status)
    }
}

pub fn error(message: impl Display) {
    labelled(AnsiColor::Red.on_default().bold(), "error", message);
}

pub fn note(message: impl Display) {
    labelled(AnsiColor::Cyan.on_default().bold(), "note", message);
}

fn labelled(style: Style, label: &str, message: impl Display) {
    say(format_args!("{style}{label}:{style:#} {message}"));
}

/// Like `eprintln!`, but a closed or full standard error is no reason to panic.
pub fn say(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}
