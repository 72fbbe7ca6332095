//! Puts a command's failed run and its cause into words, the same for `duel` and `race`.

use std::path::{Path, PathBuf};

use gridjump::duel::internal::{FailedRun, Formatting, MistakeCause, Quirk, SolverMistake, last_that_fit};

use super::answers::PrintedAnswers;
use super::process::Output;
use crate::output::escape;

pub const OUTSIDE_THE_PROJECT: &str =
    "With --as, files outside the project are absent; --project DIR names a larger folder to copy.";

const WAYS_TO_GIVE_INPUT: &str =
    "If it reads a fixed file, --as PATH puts each input there. In an argument, {} names the input.";

const LONGEST_LINE: usize = 200;

/// What the user can do about a run that ended with this `mistake`.
pub fn advice(mistake: &SolverMistake, printed: &PrintedAnswers, output: &Output) -> Option<String> {
    let expected = printed.expected;
    Some(match *mistake {
        SolverMistake::Wrong(part) => {
            let line = quoted(&printed.find(expected.compared[part]?)?.line);
            format!("It did print a right answer, but not last: --pattern says which numbers count.\n{line}")
        }
        SolverMistake::NoAnswer if expected.asked().count() == 2 && !printed.numbers.is_empty() => {
            match expected.asked().find(|&(_, right)| printed.find(right).is_some()) {
                Some((part, _)) => {
                    format!("Two numbers were expected; --part {part} asks for that part alone.")
                }
                None => "Two numbers were expected; --part asks for one.".into(),
            }
        }
        SolverMistake::Crash(_) if printed.first_wrong().is_none() => {
            "Its answers were right: it failed after printing them.".into()
        }
        SolverMistake::TimeOut => {
            format!("It was stopped after {:?}; --timeout allows more.", output.elapsed)
        }
        _ => return None,
    })
}

/// Quotes the end of a run's standard output and standard error.
pub fn streams(output: &Output) -> Vec<String> {
    last_lines("output", &output.stdout).chain(last_lines("error", &output.stderr)).collect()
}

/// Quotes the last lines of the standard stream with this `name`.
fn last_lines(name: &str, text: &str) -> impl Iterator<Item = String> {
    let stack_frame = regex!(r"^\s+(?:at |\d+: )");
    let mut lines: Vec<&str> = text.trim_end().lines().collect();
    // A long stack trace would push out the message above it.
    lines.dedup_by(|line, kept| stack_frame.is_match(line) && stack_frame.is_match(kept));
    let heading = format!("Its standard {name}{}", if lines.is_empty() { " was empty." } else { " ended:" });
    std::iter::once(heading).chain(last_that_fit(lines.into_iter().map(quoted)))
}

pub fn quoted(line: &str) -> String {
    format!("  | {}", printable(&line[..line.floor_char_boundary(LONGEST_LINE)]))
}

pub fn printable(text: &str) -> String {
    escape::bytes(text.as_bytes(), |character| character != '\t' && escape::is_unsafe(character))
}

/// The flag or command that helps with the `cause` of a failed `run`, if there is one. `places` are the paths
/// of `--as`.
pub fn remedy(run: &FailedRun, cause: &MistakeCause, places: &[PathBuf]) -> Option<String> {
    Some(match cause {
        MistakeCause::Formatting { from, to } if !to.quirks().all(|quirk| from.has(quirk)) => {
            let needed: Formatting = to.quirks().filter(|quirk| Quirk::NEEDED.contains(quirk)).collect();
            format!("To hand it every input like that, add: --spelling {}", needed.names())
        }
        MistakeCause::FailsEverywhere if !places.is_empty() => OUTSIDE_THE_PROJECT.into(),
        MistakeCause::FailsEverywhere if run.printed.numbers.is_empty() => WAYS_TO_GIVE_INPUT.into(),
        MistakeCause::NeedsFullLength => "`gridjump race` checks a solver on whole inputs alone.".into(),
        MistakeCause::WrongWithoutCrossing(_) | MistakeCause::FailsOnTestMaps(_) => {
            "A duel without --edges looks into that failure.".into()
        }
        _ => return None,
    })
}

/// The words that follow the solver's name, if `cause` is that it leaves its input unread. `places` are
/// the paths of `--as`.
pub fn unread_input(run: &FailedRun, cause: &MistakeCause, places: &[PathBuf]) -> Option<String> {
    let mut lines: Vec<&str> = match cause {
        MistakeCause::MissingFile => Vec::from_iter(run.printed.missing_file.as_deref()),
        MistakeCause::IgnoresInput => run.printed.numbers.iter().map(|(_, line)| &**line).collect(),
        _ => return None,
    };
    lines.dedup();
    let evidence = lines.into_iter().map(quoted).collect::<Vec<_>>().join("\n");
    let advice = match places {
        [] => WAYS_TO_GIVE_INPUT.into(),
        _ => format!(
            "Is --as the path that it reads? A program with its input, or its project's path, compiled in needs \
             a command that builds, such as cargo run.\n{OUTSIDE_THE_PROJECT}"
        ),
    };
    Some(format!("{cause}\n{evidence}\n{advice}"))
}

/// `word`, quoted for a shell if it needs to be.
pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), Into::into)
}

/// `path` as the user would type it in another command, if it is a file that can be read again. Standard
/// input and pipes cannot.
pub fn as_argument(path: &Path) -> Option<String> {
    let prefix = if path.as_os_str().as_encoded_bytes().starts_with(b"-") { "./" } else { "" };
    let is_saved = path != "-" && gridjump::files::archive_holding(path).unwrap_or(path).is_file();
    is_saved.then(|| shell_word(&format!("{prefix}{}", escape::path(path))))
}
