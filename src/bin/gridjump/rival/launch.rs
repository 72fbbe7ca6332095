//! Makes a user's words into a command that runs at a [`Venue`].

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::mirror::Mirror;
use super::venue::Venue;
use super::{cannot, scope};
use crate::failure::Failure;

/// Stands for the input's file in an argument.
pub const PLACEHOLDER: &str = "{}";

/// Where cargo builds, if not in the project's own `target`.
const CARGO_FOLDERS: [&str; 3] = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"];

pub struct Launcher {
    words: Vec<OsString>,
    working: Option<PathBuf>,
    variables: Vec<(&'static str, PathBuf)>,
}

impl Launcher {
    /// Runs `words` as they are, where the user stands.
    pub fn in_place(words: Vec<OsString>) -> Self {
        debug_assert!(!words.is_empty());
        Self { words, working: None, variables: Vec::new() }
    }

    /// Runs `words` in the venue's copy of the project, if it has one.
    pub fn new(words: &[OsString], venue: &Venue) -> Result<Self, Failure> {
        let Some(mirror) = venue.mirror() else { return Ok(Self::in_place(words.to_vec())) };
        let working = mirror.working();
        let mut words: Vec<OsString> = words.iter().map(|word| redirect(word, mirror)).collect();
        // Windows would look for a relative program from our own folder.
        if cfg!(windows) && Path::new(&words[0]).components().nth(1).is_some() {
            words[0] = working.join(&words[0]).into();
        }

        let mut variables = vec![("PWD", working.clone())];
        variables.extend(mirror.home().map(|home| ("HOME", home)));
        // A setting of the user's may send every build to one folder of theirs. Each solver gets
        // its own, as two checkouts of one package would take each other's program for up to date.
        let builds =
            tempfile::tempdir_in(venue.folder()).map_err(cannot("make a temporary directory"))?.keep();
        // But a command that goes on to run `target/…` must find it there.
        let names_target = words.iter().any(|word| word.to_string_lossy().contains("target/"));
        let builds_aside = runs_cargo(&words) && !names_target;
        let moved = CARGO_FOLDERS.into_iter().filter(|name| builds_aside || env::var_os(name).is_some());
        variables.extend(moved.map(|name| (name, builds.clone())));
        Ok(Self { words, working: Some(working), variables })
    }

    pub fn runs_cargo(&self) -> bool {
        runs_cargo(&self.words)
    }

    /// The input's `file` goes wherever an argument holds `{}`, or else to standard input.
    pub fn command(&self, file: &Path) -> Result<Command, Failure> {
        let mut command = Command::new(&self.words[0]);
        command.stdin(File::open(file).map_err(cannot("read a temporary file"))?);
        for argument in &self.words[1..] {
            match argument.to_str().filter(|text| text.contains(PLACEHOLDER)) {
                Some(text) => {
                    let pieces: Vec<OsString> = text.split(PLACEHOLDER).map(OsString::from).collect();
                    command.arg(pieces.join(file.as_os_str())).stdin(Stdio::null())
                }
                None => command.arg(argument),
            };
        }
        if let Some(working) = &self.working {
            command.current_dir(working);
        }
        command.envs(self.variables.iter().cloned());
        Ok(command)
    }
}

/// By itself, or in a script for a shell.
fn runs_cargo(words: &[OsString]) -> bool {
    let is_cargo = |program: &str| Path::new(program).file_stem().is_some_and(|name| name == "cargo");
    words.iter().any(|word| word.to_string_lossy().split_whitespace().any(is_cargo))
}

/// An absolute path into the project becomes that of the copy.
fn redirect(word: &OsStr, mirror: &Mirror) -> OsString {
    let (flag, path) = scope::path_in(word);
    mirror
        .copy_of(path)
        .map_or_else(|| word.to_owned(), |copy| [flag.as_ref(), copy.as_os_str()].join(OsStr::new("")))
}
