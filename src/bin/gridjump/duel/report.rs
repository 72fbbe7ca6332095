//! Tells the user how far a duel has come, and what it found.

use std::path::PathBuf;

use gridjump::duel::internal::{Diagnosis, DuelEvent, Effort};

use crate::external::explain;
use crate::output::messages::{self, counted};
use crate::output::progress::Progress;

/// Returns the function that the duel calls with each event. Dropping it removes the progress bar.
pub fn progress() -> impl FnMut(DuelEvent) {
    let mut bar: Option<Progress> = None;
    move |event| {
        let mut show = |done, total, unit| bar.get_or_insert_with(|| Progress::new(total, unit)).set(done);
        match event {
            DuelEvent::Searching { tried, total } => show(tried, total, "inputs tried"),
            DuelEvent::Shrinking { spent, budget } => show(spent, budget, "runs to shrink"),
            DuelEvent::CheckingEdges { checked, total } => show(checked, total, "crossings"),
            DuelEvent::FoundDifference { tried } => {
                bar = None;
                messages::note(format_args!("a difference on input {tried}; looking for the cause"));
            }
            DuelEvent::FoundStep(step) => {
                bar = None;
                messages::note(format_args!("your solver {step}"));
            }
        }
    }
}

pub fn agreement(is_own_input: bool, &Effort { runs, .. }: &Effort, is_interrupted: bool) -> String {
    let agreed = format!("the answers agree on {}", counted(runs, "input"));
    match runs {
        0 => "Interrupted before the solver's first run had ended.".into(),
        _ if is_interrupted => format!("Interrupted. No difference so far: {agreed}."),
        2.. if is_own_input => format!("No difference: {agreed}, which are yours, whole and cut short."),
        _ => format!("No difference: {agreed}."),
    }
}

/// What the command adds to the report on a failure. `places` are the paths of `--as`.
pub fn details(found: &Diagnosis, effort: &Effort, places: &[PathBuf], is_interrupted: bool) -> Vec<String> {
    let mut details = Vec::from_iter(explain::remedy(&found.run, &found.cause, places));
    details.push(describe_effort(effort));
    if is_interrupted {
        details.push("This is the best so far: shrinking was interrupted.".into());
    } else if found.is_over_budget {
        details.push(
            "This is the best so far: shrinking has used all its runs or its time; see --shrink-runs.".into(),
        );
    }
    details
}

fn describe_effort(&Effort { tried, runs, bisecting_runs, shrinking_runs }: &Effort) -> String {
    let checking_runs = runs - tried - bisecting_runs - shrinking_runs;
    let (tried, runs) = (counted(tried, "input"), counted(tried + shrinking_runs, "time"));
    let bisecting =
        if bisecting_runs > 0 { format!("{bisecting_runs} more to find the step, ") } else { String::new() };
    format!("Tried {tried}; ran the command {runs}, {bisecting}and {checking_runs} more to check the cause.")
}
