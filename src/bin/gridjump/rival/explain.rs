//! Puts a command's failed run and its cause into words, the same for `duel` and `race`.

use std::path::PathBuf;

use gridjump::duel::internal::{
    Cause, Mistake, Quirk, Spelling, SpellingFix, compare_answers, decode_password, last_that_fit,
};

use super::verdict::FailedCommand;
use crate::output::escape;

/// The words that follow the solver's name if its answers are right but are not the numbers that count.
pub const PRINTING: &str = "prints a right answer, on two inputs, but not so that it counts.";

pub const OUTSIDE_THE_PROJECT: &str =
    "With --as, files outside the project are absent; --project DIR names a larger folder to copy.";

const LONGEST_LINE: usize = 200;

/// The right answer and the solver's for each part, the output that the latter came from, and advice.
pub fn answers(run: &FailedCommand) -> Vec<String> {
    let FailedCommand { mistake, expected, reading, output, .. } = run;
    let is_answered = matches!(mistake, Mistake::Wrong(_) | Mistake::NoTime(_));
    let mut lines = Vec::new();
    for (part, right) in expected.asked() {
        let Some(given) = reading.given[part].as_ref().filter(|_| is_answered) else {
            lines.push(compare_answers(part, right, "none"));
            continue;
        };
        lines.push(compare_answers(part, right, given.value));
        lines.push(format!("    read from: {}", printable(&given.line)));
        lines.extend(decode_password(run, part));
    }

    let misread = expected.asked().find(|&(part, _)| *mistake == Mistake::Wrong(part));
    let misread = misread.and_then(|(_, right)| reading.find(right));
    if !matches!(mistake, Mistake::Wrong(_)) {
        lines.extend(last_lines("output", &output.stdout).chain(last_lines("error", &output.stderr)));
    }
    if let Some(number) = misread {
        lines.push("It did print a right answer, but not last: --pattern says which numbers count.".into());
        lines.push(quoted(&number.line));
    }
    let advice = match mistake {
        Mistake::NoAnswer if expected.asked().count() == 2 => {
            let printed: Vec<_> =
                expected.asked().filter(|&(_, right)| reading.find(right).is_some()).collect();
            match printed[..] {
                [(part, _)] => format!("Two numbers were expected; --part {part} asks for that part alone."),
                _ => "Two numbers were expected; --part asks for one.".into(),
            }
        }
        Mistake::Crash(_) if reading.first_wrong(expected).is_none() => {
            "Its answers were right: it failed after printing them.".into()
        }
        Mistake::TimeOut => format!("It was stopped after {:?}; --timeout allows more.", output.elapsed),
        Mistake::NoTime(None) => "--time-pattern matches no number in it.".into(),
        Mistake::NoTime(Some(matched)) => format!(
            "--time-pattern matches this:\n{}\nThe match must hold one whole duration, such as 12 ms, 1m2.5s or \
             0:01.25; or a bare number, whose unit --printed-unit gives.",
            quoted(matched)
        ),
        _ => return lines,
    };
    lines.push(advice);
    lines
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

/// The words that follow "It fails", with the flag that helps if there is one.
pub fn spelling(fix: &SpellingFix) -> String {
    if fix.to.quirks().all(|quirk| fix.from.has(quirk)) {
        return fix.to_string();
    }
    let needed: Spelling = fix.to.quirks().filter(|quirk| Quirk::NEEDED.contains(quirk)).collect();
    format!("{fix}\nTo hand it every input like that, add: --spelling {}", needed.names())
}

/// The words that follow the solver's name, if `cause` is that it leaves its input unread. `places` are
/// the paths of `--as`.
pub fn unread_input(run: &FailedCommand, cause: &Cause, places: &[PathBuf]) -> Option<String> {
    let (sign, mut lines): (_, Vec<&str>) = match cause {
        Cause::MissingFile => {
            ("it looks for a file that is missing", Vec::from_iter(run.missing_file_line()))
        }
        Cause::IgnoresInput => {
            let lines = run.reading.offered().into_iter().map(|number| &*number.line);
            ("it gives the same answer to different inputs", lines.collect())
        }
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
    Some(format!("does not seem to read the input that it is given: {sign}.\n{evidence}\n{advice}"))
}

/// `word`, quoted for a shell if it needs to be.
pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), Into::into)
}
