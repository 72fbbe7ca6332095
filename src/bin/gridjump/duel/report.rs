//! Tells the user how far a duel has come, and what it found.

use std::io::{self, Write};

use gridjump::duel::internal::{CaseFile, Effort, Event, Found, Inputs, MistakeCause, report};

use crate::output::messages::{self, counted};
use crate::output::progress::Progress;
use crate::output::screen::Screen;
use crate::rival::explain;
use crate::rival::verdict::FailedCommand;

/// Returns the function that the duel calls with each event. Dropping it removes the progress bar.
pub fn progress() -> impl FnMut(Event) {
    let mut bar: Option<Progress> = None;
    move |event| {
        let mut show = |done, total, unit| bar.get_or_insert_with(|| Progress::new(total, unit)).set(done);
        match event {
            Event::Searching { tried, total } => show(tried, total, "inputs tried"),
            Event::Shrinking { spent, budget } => show(spent, budget, "runs to shrink"),
            Event::CheckingEdges { checked, total } => show(checked, total, "crossings"),
            Event::FoundDifference { tried } => {
                bar = None;
                messages::note(format_args!("a difference on input {tried}; looking for the cause"));
            }
            Event::FoundStep(step) => {
                bar = None;
                messages::note(format_args!("your solver {step}"));
            }
        }
    }
}

pub fn print_agreement(inputs: &Inputs, effort: &Effort, is_interrupted: bool) -> io::Result<()> {
    if effort.runs == 0 {
        return writeln!(io::stdout(), "Interrupted before the solver's first run had ended.");
    }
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
    let is_unanswered = found.run.reading.numbers.is_empty();
    if found.cause == (MistakeCause::Bug { fails_easy_input: true }) && is_unanswered {
        details.push("It does so on an easy input too.".into());
        if !found.run.was_in_copy {
            details.push("If it wants a file, {} names one and --as places one.".into());
        }
    }
    details.push(describe_effort(effort));
    if is_interrupted {
        details.push("This is the best so far: shrinking was interrupted.".into());
    } else if found.is_over_budget {
        details.push(
            "This is the best so far: shrinking has used all its runs or its time; see --shrink-runs.".into(),
        );
    }

    let mut screen = Screen::new();
    let text = match &found.cause {
        MistakeCause::Bug { .. } => report(found, &details, file, screen.is_coloured()),
        cause => format!("Your solver {}\nWhere it failed:\n{}", explain::cause(cause), details.join("\n")),
    };
    writeln!(screen, "{text}")?;
    screen.flush()
}

fn describe_effort(&Effort { tried, runs, checking_runs, bisecting_runs }: &Effort) -> String {
    let (tried, runs) = (counted(tried, "input"), counted(runs - checking_runs - bisecting_runs, "time"));
    let bisecting =
        if bisecting_runs > 0 { format!("{bisecting_runs} more to find the step, ") } else { String::new() };
    format!("Tried {tried}; ran the command {runs}, {bisecting}and {checking_runs} more to check the cause.")
}
