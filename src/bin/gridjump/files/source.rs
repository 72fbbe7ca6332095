//! Where an input comes from.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use gridjump::ErrorKind;
use gridjump::internal::{self, Input};

use super::problem::{Content, Problem};
use super::{archive, layouts, read};
use crate::failure::Failure;
use crate::output::{escape, messages};

pub enum Source {
    /// A file that the user named: on the command line, in a list or in a CSV file.
    File(PathBuf),
    /// A regular file that was found in a directory or an archive. Only such a file can be unrelated.
    Found(PathBuf),
    /// A pipe or a device, which may keep its reader waiting.
    Stream(PathBuf),
    Stdin,
    /// A path that was asked for but cannot be read as an input, with the reason.
    Unusable(Box<(PathBuf, String)>),
}

impl Source {
    /// A file named on the command line, where `-` is standard input.
    pub fn named(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.to_owned()) }
    }

    pub fn unusable(path: &Path, reason: impl fmt::Display) -> Self {
        Self::Unusable(Box::new((path.to_owned(), reason.to_string())))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) | Self::Found(path) | Self::Stream(path) => path,
            Self::Stdin => Path::new("<stdin>"),
            Self::Unusable(unusable) => &unusable.0,
        }
    }

    /// Whether reading this may wait on another program, and cannot be done twice.
    pub fn is_stream(&self) -> bool {
        matches!(self, Self::Stream(_) | Self::Stdin)
    }

    /// Returns `problem`, or [`Problem::Unrelated`] if it shows that this file is neither puzzle.
    pub fn classify(&self, problem: Problem) -> Problem {
        Problem::Unrelated(match &problem {
            _ if !matches!(self, Self::Found(_)) => return problem,
            Problem::Invalid(error) if error.kind() == ErrorKind::Empty => Content::Empty,
            Problem::Invalid(error) if error.kind() == ErrorKind::Encrypted => Content::Encrypted,
            Problem::Invalid(error) if error.kind() == ErrorKind::Unrelated => Content::Other,
            // A packed file with an extension such as `.tar` or `.zip` was asked for by a glob. Any other
            // is something like a backup or a cache that the walk has met by chance.
            _ if problem.is_about_packing() && layouts::has_input_extension(self.path()) => Content::Other,
            _ => return problem,
        })
    }

    /// Whether this file can be read and holds an input of either puzzle, valid or damaged.
    pub fn holds_input(&self) -> bool {
        self.read_all().is_ok_and(|contents| layouts::is_input(&contents))
    }

    /// The full message for `problem`: this input's name, the place and cause, and an excerpt with a
    /// caret.
    pub fn describe(&self, problem: &Problem) -> String {
        let excerpt = problem.invalid().and_then(gridjump::Error::excerpt).unwrap_or_default();
        let excerpt: String = excerpt.lines().flat_map(|line| ["\n  | ", line]).collect();
        format!("{}: {problem}{excerpt}", escape::path(self.path()))
    }

    /// Like [`describe`](Self::describe), but also suggests `--part 1` for a map that is no cube.
    pub fn describe_with_hint(&self, problem: &Problem) -> String {
        let hint = match problem.invalid().map(gridjump::Error::kind) {
            Some(ErrorKind::NotACube) => "\n  if the map is meant to be flat, use --part 1",
            _ => "",
        };
        self.describe(problem) + hint
    }

    /// Turns `error` into the failure of a command that cannot go on without this input.
    pub fn refuse(&self, error: gridjump::Error) -> Failure {
        Failure::Fatal(self.describe_with_hint(&error.into()))
    }

    /// Reads the input, for a command that cannot go on without it. It may be an archive's member, under
    /// the name that `solve` and `race` print for it.
    pub fn read_or_fail(&self) -> Result<Vec<u8>, Failure> {
        let path = self.path();
        let read =
            archive::holding(path).map_or_else(|| self.read_all(), |it| archive::read_member(it, path));
        read.map_err(|problem| Failure::file(path, problem))
    }

    pub fn read_all(&self) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        self.read_into(&mut bytes, |_| {})?;
        Ok(bytes)
    }

    /// Replaces the contents of `buffer` with the input. Calls `admit` as [`Input::read`] does.
    fn read_into(&self, buffer: &mut Vec<u8>, admit: impl FnOnce(usize)) -> Result<(), Problem> {
        buffer.clear();
        match self {
            Self::File(path) | Self::Found(path) | Self::Stream(path) => {
                read::file(File::open(path)?, buffer, admit)
            }
            Self::Stdin => {
                prompt_on_terminal();
                read::stdin(buffer, admit)
            }
            Self::Unusable(unusable) => Err(io::Error::other(unusable.1.clone()).into()),
        }
    }

    /// An answer file's text, with `\n` line ends.
    pub fn read_text(&self) -> Result<String, Problem> {
        let mut text = String::new();
        internal::decode(&self.read_all()?, |piece| text.push_str(piece));
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}

impl Input for Source {
    type Problem = Problem;

    fn read<'a>(&'a self, buffer: &'a mut Vec<u8>, admit: impl FnOnce(usize)) -> Result<&'a [u8], Problem> {
        // A batch may hold more archives than a process can keep open, so each is closed until its turn.
        match self.read_into(buffer, admit) {
            Err(Problem::Archive(_)) => Err(Problem::Archive(None)),
            result => result.map(|()| &buffer[..]),
        }
    }
}

/// Says why the command waits, if it is about to read standard input from someone's keyboard.
pub fn prompt_on_terminal() {
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        messages::note(format_args!("reading standard input; end it with {keys}"));
    }
}
