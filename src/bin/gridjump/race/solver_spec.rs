//! What the command line says about one solver of a race.

use std::ffi::OsString;

use gridjump::Part;

#[derive(Clone)]
pub struct SolverSpec {
    /// The command as it was given.
    pub command: String,
    /// The program and its arguments. There is at least one word.
    pub words: Vec<OsString>,
    /// What the table calls it, in place of the command.
    pub name: Option<String>,
    /// The part that it is checked on. `None` stands for both.
    pub part: Option<Part>,
}

impl SolverSpec {
    /// Splits `command` into words by the system's own rules. On Windows a backslash separates
    /// folders, so it must not act as an escape.
    pub fn parse(command: &str) -> Result<Self, &'static str> {
        #[cfg(windows)]
        let words = winsplit::split(command);
        #[cfg(not(windows))]
        let words = shlex::split(command).ok_or("a quote is not closed, or a backslash comes last")?;
        if words.is_empty() {
            return Err("the command is empty");
        }
        let words = words.into_iter().map(OsString::from).collect();
        Ok(Self { command: command.into(), words, name: None, part: None })
    }
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let solver = SolverSpec::parse(r#"target\release\mine.exe "C:\my files\{}" \\host\share"#).unwrap();
        assert_eq!(solver.words, [r"target\release\mine.exe", r"C:\my files\{}", r"\\host\share"]);
    }
}
