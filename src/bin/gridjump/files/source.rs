//! The name of a file that may be an input, and how it was come by.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::paths;
use super::problem::InputProblem;
use crate::failure::Failure;
use crate::output::{escape, messages};

#[derive(Clone)]
pub struct Source {
    path: PathBuf,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// The user named it: on the command line, in a list or in a sheet.
    Named,
    Stdin,
    /// It lies in a folder or an archive that the user named, and `below` is the length of that one's path.
    Found {
        below: usize,
    },
}

impl Source {
    /// A file named on the command line, where `-` is standard input.
    pub fn named(path: &Path) -> Self {
        if path.as_os_str() == "-" {
            Self { path: "<stdin>".into(), origin: Origin::Stdin }
        } else {
            Self::named_file(path)
        }
    }

    pub fn named_file(path: &Path) -> Self {
        Self { path: path.to_owned(), origin: Origin::Named }
    }

    /// The file at `path` in this folder or archive. `path` must start with this one's.
    pub fn found(&self, path: PathBuf) -> Self {
        let origin = if self.is_found() { self.origin } else { Origin::Found { below: self.bytes().len() } };
        Self { path, origin }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it was met in a folder or an archive. Only such a file can be unrelated.
    pub fn is_found(&self) -> bool {
        matches!(self.origin, Origin::Found { .. })
    }

    pub fn is_stdin(&self) -> bool {
        self.origin == Origin::Stdin
    }

    /// The path that the user gave, which led to this file.
    pub fn given(&self) -> PathBuf {
        match self.origin {
            Origin::Found { below } => paths::from_bytes(&self.bytes()[..below]),
            _ => self.path.clone(),
        }
    }

    /// Its path below the one that the user gave, or that very path if they named this file. Globs and
    /// shards go by this, so that renaming a folder changes no result.
    pub fn name(&self) -> &[u8] {
        let Origin::Found { below } = self.origin else { return self.bytes() };
        match &self.bytes()[below..] {
            [first, rest @ ..] if paths::is_separator(first) => rest,
            name => name,
        }
    }

    fn bytes(&self) -> &[u8] {
        self.path.as_os_str().as_encoded_bytes()
    }

    /// The full message for `problem`: this input's name, the place and cause, and an excerpt with a
    /// caret.
    pub fn describe(&self, problem: &InputProblem) -> String {
        let excerpt = problem.invalid().and_then(gridjump::Error::excerpt).unwrap_or_default();
        let excerpt: String = excerpt.lines().flat_map(|line| ["\n  | ", line]).collect();
        format!("{}: {problem}{excerpt}", escape::path(self.path()))
    }

    /// Turns `error` into the failure of a command that cannot go on without this input.
    pub fn refuse(&self, error: gridjump::Error) -> Failure {
        Failure::Fatal(self.describe(&error.into()))
    }
}

/// Says why the command waits, if it is about to read standard input from someone's keyboard.
pub fn prompt_on_terminal() {
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        messages::note(format_args!("reading standard input; end it with {keys}"));
    }
}
