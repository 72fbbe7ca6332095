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

/// A name in the environment, and its value.
type Variable = (OsString, OsString);

pub struct Launcher {
    words: Vec<OsString>,
    working: Option<PathBuf>,
    variables: Vec<Variable>,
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

        let mut variables: Vec<_> = env::vars_os().filter_map(|it| redirect_variable(it, mirror)).collect();
        variables.push(("PWD".into(), working.clone().into()));
        variables.extend(mirror.home().map(|home| ("HOME".into(), home.into())));
        variables.extend(cargo_variables(&words, venue)?);
        Ok(Self { words, working: Some(working), variables })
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

/// The same for a path or a list of them, such as `PYTHONPATH`. Where the user stands at home, the
/// project holds their tools too, which stay where they are.
fn redirect_variable((name, value): Variable, mirror: &Mirror) -> Option<Variable> {
    let is_of_tools = name == "PATH" || name.to_string_lossy().ends_with("HOME");
    let copies: Vec<_> = env::split_paths(&value).map(|path| (mirror.copy_of(&path), path)).collect();
    if is_of_tools || copies.iter().all(|(copy, _)| copy.is_none()) {
        return None;
    }
    Some((name, env::join_paths(copies.into_iter().map(|(copy, path)| copy.unwrap_or(path))).ok()?))
}

/// A setting of the user's may send every build to one folder of theirs. Each solver gets a folder
/// of its own, as two checkouts of one package would take each other's program for up to date.
fn cargo_variables(words: &[OsString], venue: &Venue) -> Result<Vec<Variable>, Failure> {
    let folder = tempfile::tempdir_in(venue.folder()).map_err(cannot("make a temporary directory"))?.keep();
    // A command that goes on to run `target/…` must find it there.
    let names_target = words.iter().any(|word| word.to_string_lossy().contains("target/"));
    let builds_aside = runs_cargo(words) && !names_target;
    let moved = CARGO_FOLDERS.into_iter().filter(|name| builds_aside || env::var_os(name).is_some());
    Ok(moved.map(|name| (name.into(), folder.clone().into())).collect())
}
