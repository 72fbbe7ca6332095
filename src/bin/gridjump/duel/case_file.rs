//! The file that `-o` names, and how a report refers to it.

use std::ffi::OsString;
use std::path::{Path, absolute};

use crate::external::{explain, project};
use crate::failure::Failure;
use crate::files::save;
use crate::output::escape;

/// Refuses an `output` that the solver's `command` names, since that may be its source or its input.
pub fn refuse_if_named(output: &Path, command: &[OsString]) -> Result<(), Failure> {
    // An argument may itself be a command line, as the one after `sh -c` is.
    let inner_words = command.iter().filter_map(|word| shlex::split(word.to_str()?)).flatten();
    let mut words = command.iter().cloned().chain(inner_words.map(OsString::from));
    let is_output = |path: &Path| match path.exists() {
        true => path.is_file() && save::refuse_to_replace_input(path, output).is_err(),
        false => absolute(path).is_ok_and(|path| absolute(output).is_ok_and(|output| output == path)),
    };
    if words.any(|word| is_output(project::path_in(&word).1)) {
        let output = escape::path(output);
        return Err(Failure::Usage(format!(
            "the solver's command names {output}; name another file for the output"
        )));
    }
    Ok(())
}

/// Saves `input` if there is an `output`. Returns that file as an argument for another command.
pub fn save(output: Option<&Path>, input: &[u8]) -> Result<Option<String>, Failure> {
    output.map_or(Ok(None), |path| save::whole(path, input).map(|()| explain::as_argument(path)))
}
