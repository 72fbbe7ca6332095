//! Tells the user what a duel found.

use std::io::{self, Write};
use std::path::PathBuf;

use gridjump::duel::internal::{CaseFile, Cause, Effort, Found, Inputs, report};

use crate::failure::Failure;
use crate::output::messages::counted;
use crate::output::screen::Screen;
use crate::rival::explain;
use crate::rival::verdict::FailedCommand;

pub fn print_agreement(inputs: &Inputs, effort: &Effort, is_interrupted: bool) -> io::Result<()> {
    let agreed = counted(effort.tried + effort.checking_runs, "input");
    let heading = if is_interrupted { "Interrupted. No difference so far" } else { "No difference" };
    let which = match inputs {
        Inputs::Own(_) if !is_interrupted && effort.runs > 1 => ", which are yours, whole and cut short",
        _ => "",
    };
    writeln!(io::stdout(), "{heading}: the answers agree on {agreed}{which}.")
}

pub fn print(
    found: &Found<FailedCommand>,
    effort: &Effort,
    file: CaseFile,
    is_interrupted: bool,
) -> io::Result<()> {
    let mut details = explain::answers(&found.run);
    if found.cause == (Cause::Bug { fails_easy_input: true }) && found.run.reading.numbers.is_empty() {
        details.push(
            "It does so on an easy input too. If it wants a file, {} names one and --as places one.".into(),
        );
    }
    details.push(describe_effort(effort));
    if is_interrupted {
        details.push("This is the best so far: shrinking was interrupted.".into());
    } else if found.is_out_of_runs {
        details.push("This is the best so far: a larger --shrink-runs may shrink it further.".into());
    }

    let mut screen = Screen::new();
    let text = match other_cause(&found.cause) {
        Some(heading) => format!("Your solver {heading}\n{}", details.join("\n")),
        None => report(found, &details, file, screen.is_coloured()),
    };
    writeln!(screen, "{text}")?;
    screen.flush()
}

/// The error to end with, for a `cause` that is no bug in the puzzle's rules.
pub fn as_error(run: &FailedCommand, cause: &Cause, places: &[PathBuf]) -> Failure {
    let message = match (explain::unread_input(run, cause, places), other_cause(cause)) {
        (Some(unread), _) => unread,
        (_, Some(heading)) => format!("{heading}\n{}", explain::answers(run).join("\n")),
        _ => "went wrong once, but not when run again on the same input".into(),
    };
    Failure::Fatal(format!("the command {message}"))
}

/// The words that follow the solver's name, if its answers are right but for how it reads or prints.
fn other_cause(cause: &Cause) -> Option<String> {
    match cause {
        Cause::Spelling(fix) => {
            Some(format!("fails on this input {}\nOn the file as it is:", explain::spelling(fix)))
        }
        Cause::Printing => Some(explain::PRINTING.into()),
        _ => None,
    }
}

fn describe_effort(&Effort { tried, runs, checking_runs, bisecting_runs }: &Effort) -> String {
    let (tried, runs) = (counted(tried, "input"), counted(runs - checking_runs - bisecting_runs, "time"));
    let bisecting =
        if bisecting_runs > 0 { format!("{bisecting_runs} more to find the step, ") } else { String::new() };
    format!(
        "Tried {tried}; ran the command {runs}, {bisecting}and {checking_runs} more to check how it reads its input."
    )
}
