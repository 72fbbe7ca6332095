//! Turns the words of a solver's command into a process that is ready to start.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::project_copy::ProjectCopy;
use super::work_dir::WorkDir;
use super::{cannot, copy_plan};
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
        let Some(project_copy) = work_dir.project_copy() else { return Ok(Self::in_place(words.to_vec())) };
        let working = project_copy.working();
        let words: Vec<OsString> = words.iter().map(|word| redirect(word, project_copy)).collect();
        let private =
            tempfile::tempdir_in(work_dir.folder()).map_err(cannot("make a temporary directory"))?;

        // If a name comes twice, the later value counts.
        let mut variables: Vec<_> =
            env::vars_os().filter_map(|it| redirect_variable(it, project_copy)).collect();
        variables.push(("PWD".into(), working.clone().into()));
        variables.extend(project_copy.home().map(|home| ("HOME".into(), home.into())));
        variables.extend(project_copy.tool_variables(&private.keep()));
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

/// If `word` is an absolute path into the project, makes it name the copy.
fn redirect(word: &OsStr, project_copy: &ProjectCopy) -> OsString {
    let (flag, path) = copy_plan::path_in(word);
    project_copy
        .copy_of(path)
        .map_or_else(|| word.to_owned(), |copy| [flag.as_ref(), copy.as_os_str()].join(OsStr::new("")))
}

/// Redirects a variable that holds a path or a list of them, such as `PYTHONPATH`. `PATH` is left as it
/// is, because installed tools often work only in the folder where they were installed.
fn redirect_variable((name, value): Variable, project_copy: &ProjectCopy) -> Option<Variable> {
    let copies: Vec<_> = env::split_paths(&value).map(|path| (project_copy.copy_of(&path), path)).collect();
    if name.eq_ignore_ascii_case("PATH") || copies.iter().all(|(copy, _)| copy.is_none()) {
        return None;
    }
    Some((name, env::join_paths(copies.into_iter().map(|(copy, path)| copy.unwrap_or(path))).ok()?))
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
