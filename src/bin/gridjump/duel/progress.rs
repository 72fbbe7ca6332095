//! Shows on standard error how far a duel has come.

use gridjump::duel::internal::Event;

use crate::output::messages;
use crate::output::progress::Progress;

/// Returns the function that the duel calls with each event. Dropping it removes the progress bar.
pub fn display() -> impl FnMut(Event) {
    let mut bar: Option<Progress> = None;
    move |event| {
        let mut show = |done, total, unit| bar.get_or_insert_with(|| Progress::new(total, unit)).set(done);
        match event {
            Event::Searching { tried, total } => show(tried, total, "inputs tried"),
            Event::Shrinking { spent, budget } => show(spent, budget, "runs to shrink"),
            Event::CheckingEdges { checked, total } => show(checked, total, "crossings"),
            Event::FoundDifference { tried } => {
                bar = None;
                messages::note(format_args!(
                    "a difference on input {tried}; checking why, then shrinking it"
                ));
            }
            Event::FoundStep(step) => {
                bar = None;
                messages::note(format_args!("your solver {step}"));
            }
        }
    }
}
