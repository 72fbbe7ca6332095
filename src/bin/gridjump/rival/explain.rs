//! Puts a command's failed run and its cause into words, the same for `duel` and `race`.

use std::path::PathBuf;

use gridjump::duel::internal::{
    MistakeCause, Quirk, SolverMistake, Spelling, compare_answers, last_that_fit,
};

use super::verdict::FailedCommand;
use crate::output::escape;

pub const OUTSIDE_THE_PROJECT: &str =
    "With --as, files outside the project are absent; --project DIR names a larger folder to copy.";

const LONGEST_LINE: usize = 200;

/// The right answer and the solver's for each part, the output that the latter came from, and advice.
pub fn answers(run: &FailedCommand) -> Vec<String> {
    let FailedCommand { mistake, expected, reading, output, .. } = run;
    let is_answered = matches!(mistake, SolverMistake::Wrong(_) | SolverMistake::NoTime(_));
    let mut lines = Vec::new();
    for (part, _) in expected.asked() {
        let given = reading.given[part].as_ref().filter(|_| is_answered);
        lines.extend(compare_answers(run, part, given.map(|given| given.value.to_string()).as_deref()));
        lines.extend(given.map(|given| format!("    read from: {}", printable(&given.line))));
    }

    let misread = expected.asked().find(|&(part, _)| *mistake == SolverMistake::Wrong(part));
    let misread = misread.and_then(|(_, right)| reading.find(right));
    if !matches!(mistake, SolverMistake::Wrong(_)) {
        lines.extend(last_lines("output", &output.stdout).chain(last_lines("error", &output.stderr)));
    }
    if let Some(number) = misread {
        lines.push("It did print a right answer, but not last: --pattern says which numbers count.".into());
        lines.push(quoted(&number.line));
    }
    lines.extend(advice(run));
    lines.extend(run.was_in_copy.then(|| OUTSIDE_THE_PROJECT.into()));
    lines
}

fn advice(FailedCommand { mistake, expected, reading, output, .. }: &FailedCommand) -> Option<String> {
    Some(match mistake {
        SolverMistake::NoAnswer if expected.asked().count() == 2 => {
            let printed: Vec<_> =
                expected.asked().filter(|&(_, right)| reading.find(right).is_some()).collect();
            match printed[..] {
                [(part, _)] => format!("Two numbers were expected; --part {part} asks for that part alone."),
                _ => "Two numbers were expected; --part asks for one.".into(),
            }
        }
        SolverMistake::Crash(_) if reading.first_wrong(expected).is_none() => {
            "Its answers were right: it failed after printing them.".into()
        }
        SolverMistake::TimeOut => {
            format!("It was stopped after {:?}; --timeout allows more.", output.elapsed)
        }
        SolverMistake::NoTime(None) => "--time-pattern matches no number in it.".into(),
        SolverMistake::NoTime(Some(matched)) => format!(
            "--time-pattern matches this:\n{}\nThe match must hold one whole duration, such as 12 ms, 1m2.5s or \
             0:01.25; or its group a bare number alone, whose unit --printed-unit gives.",
            quoted(matched)
        ),
        _ => return None,
    })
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

fn quoted(line: &str) -> String {
    format!("  | {}", printable(&line[..line.floor_char_boundary(LONGEST_LINE)]))
}

fn printable(text: &str) -> String {
    escape::bytes(text.as_bytes(), |character| character != '\t' && escape::is_unsafe(character))
}

/// The words that follow the solver's name for a `cause` that is no bug, with the flag that helps if there
/// is one.
pub fn cause(cause: &MistakeCause) -> String {
    match cause {
        MistakeCause::Spelling { from, to } if !to.quirks().all(|quirk| from.has(quirk)) => {
            let needed: Spelling = to.quirks().filter(|quirk| Quirk::NEEDED.contains(quirk)).collect();
            format!("{cause}\nTo hand it every input like that, add: --spelling {}", needed.names())
        }
        MistakeCause::NeedsFullLength => {
            format!("{cause}\n`gridjump race` checks a solver on whole inputs alone.")
        }
        _ => cause.to_string(),
    }
}

/// The words that follow the solver's name, if `cause` is that it leaves its input unread. `places` are
/// the paths of `--as`.
pub fn unread_input(run: &FailedCommand, cause: &MistakeCause, places: &[PathBuf]) -> Option<String> {
    let mut lines: Vec<&str> = match cause {
        MistakeCause::MissingFile => Vec::from_iter(run.missing_file_line()),
        MistakeCause::IgnoresInput => run.reading.offered().into_iter().map(|number| &*number.line).collect(),
        _ => return None,
    };
    lines.dedup();
    let evidence = lines.into_iter().map(quoted).collect::<Vec<_>>().join("\n");
    let advice = match places {
        [] => {
            "If it reads a fixed file, --as PATH puts each input there. In an argument, {} names the input."
                .into()
        }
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
