//! Turns the words of a solver's command into a process that is ready to start.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::project::{self, Project};
use super::work_dir::WorkDir;
use super::{cannot, toolchains};
use crate::failure::Failure;

/// Stands for the input's file in an argument.
pub const PLACEHOLDER: &str = "{}";

/// An environment variable's name and value.
type Variable = (OsString, OsString);

pub struct Launcher {
    program: OsString,
    words: Vec<OsString>,
    working: Option<PathBuf>,
    variables: Vec<Variable>,
}

impl Launcher {
    /// Runs `words` as they are, in the user's working folder.
    pub fn in_place(words: Vec<OsString>) -> Self {
        debug_assert!(!words.is_empty());
        Self { program: find_program(&words[0], Path::new(".")), words, working: None, variables: Vec::new() }
    }

    /// Runs `words` in the copy of the project, if there is one.
    pub fn new(words: &[OsString], work_dir: &WorkDir) -> Result<Self, Failure> {
        let Some(project) = &work_dir.project else { return Ok(Self::in_place(words.to_vec())) };
        let working = project.in_copy(&project.working);
        let words: Vec<OsString> = words.iter().map(|word| redirect(word, project)).collect();
        let for_tools = tempfile::tempdir_in(&work_dir.folder)
            .and_then(|private| toolchains::variables(project, &private.keep()))
            .map_err(cannot("make a temporary folder"))?;

        // If a name comes twice, the later value counts.
        let mut variables: Vec<_> = env::vars_os().filter_map(|it| redirect_variable(it, project)).collect();
        variables.push(("PWD".into(), working.clone().into()));
        variables.extend(for_tools.into_iter().map(|(name, value)| (name.into(), value.into())));
        Ok(Self { program: find_program(&words[0], &working), words, working: Some(working), variables })
    }

    /// The path of the input's `file` replaces each `{}`. If there is none, the file is standard input.
    pub fn command(&self, file: &Path) -> Result<Command, Failure> {
        let mut command = Command::new(&self.program);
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

/// Windows by itself would miss a launcher such as `npm.cmd`, because it tries only the extension
/// `.exe`. It would also resolve a relative path from our working folder and not from the solver's.
#[cfg(windows)]
fn find_program(name: &OsStr, working: &Path) -> OsString {
    let found = std::path::absolute(working).ok().map(|it| which::which_in(name, env::var_os("PATH"), it));
    found.and_then(Result::ok).map_or_else(|| name.to_owned(), OsString::from)
}

#[cfg(not(windows))]
fn find_program(name: &OsStr, _working: &Path) -> OsString {
    name.to_owned()
}

/// Makes each absolute path into the project that an argument or a variable holds name the copy.
fn redirect(word: &OsStr, project: &Project) -> OsString {
    // A word that is a path, or a list of them, may also name a place for inputs outside the project.
    let as_paths = || {
        let (flag, list) = project::path_in(word);
        let paths: Vec<_> = env::split_paths(list).map(|path| (project.copy_of(&path), path)).collect();
        paths.iter().find(|(copy, _)| copy.is_some())?;
        let list = env::join_paths(paths.into_iter().map(|(copy, path)| copy.unwrap_or(path))).ok()?;
        Some([flag.as_ref(), &*list].join(OsStr::new("")))
    };
    let as_text = word.to_str().and_then(|text| project.with_copied_paths(text));
    as_text.map(OsString::from).or_else(as_paths).unwrap_or_else(|| word.to_owned())
}

/// A variable such as `HOME` is also redirected if the input lies below it.
fn redirect_variable((name, value): Variable, project: &Project) -> Option<Variable> {
    let folder = project.copy_of_folder_above_input(value.as_ref());
    let copy = folder.map_or_else(|| redirect(&value, project), OsString::from);
    (copy != value).then_some((name, copy))
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_launcher_is_found_without_its_extension_from_the_solvers_folder() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("npm.cmd"), "@echo 7").unwrap();
        let output = Command::new(find_program(r".\npm".as_ref(), folder.path())).output().unwrap();
        assert_eq!(output.stdout.trim_ascii(), b"7");
    }
}
