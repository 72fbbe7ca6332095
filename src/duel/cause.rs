//! Why a solver failed, and the words for that.

use super::failed_run::SolverMistake;
use super::formatting::{Formatting, Quirk};
use crate::model::Part;

/// Why a run went wrong. It displays as the words that follow the solver's name.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum MistakeCause {
    /// A bug in the rules of the puzzle. This is the only cause for which an input is shrunk.
    #[error("has a bug.")]
    Bug,
    /// The solver has given no answer to any input.
    #[error("fails on every input that it was given, so there is nothing to shrink.")]
    FailsEverywhere,
    /// It is right in the other formatting. If the two are the same, it was enough to lay the input out afresh.
    #[error("fails only because of how the file was saved: {}, it is right.", change(.from, .to))]
    Formatting { from: Formatting, to: Formatting },
    #[error(
        "fails only because of a line break among the moves. With all of them on one line it is right, but \
         real inputs have a line break after every 1,000."
    )]
    LineBreak,
    #[error(
        "is right on inputs of the real length, and fails on short ones. So it cannot be tried step by step."
    )]
    NeedsFullLength,
    /// It times out, and already needs much of its time without the steps that it times out on.
    #[error("is too slow for --timeout: it needs half of that time even where it finishes.")]
    TooSlow,
    /// The same, but it was quick in the control run.
    #[error("may be slow there rather than stuck: a run that did end took over half of the time limit.")]
    SlowOnThisInput,
    #[error("prints a right answer, on two inputs, but not so that it counts.")]
    Printing,
    #[error(
        "does not seem to read the input that it is given: even on an ordinary full-size input, it looks for a \
         file that is missing."
    )]
    MissingFile,
    #[error(
        "does not seem to read the input that it is given: it gives the same answer to different inputs, \
         an ordinary full-size one among them."
    )]
    IgnoresInput,
    /// It gave these two answers, or failures, to one part of the same input.
    #[error(
        "is not repeatable: its answer varies on the same input. For part {0}, one run gave {1} and another gave {2}."
    )]
    Varies(Part, String, String),
    #[error("is wrong on the path {0}, which crosses no edge, so the edges were not tested.")]
    WrongWithoutCrossing(String),
    #[error("ends with {0} on the nearly empty test maps, so the edges were not tested.")]
    FailsOnTestMaps(SolverMistake),
}

fn change(from: &Formatting, to: &Formatting) -> String {
    let removed = from.quirks().filter(|&quirk| !to.has(quirk));
    let changed: Vec<Quirk> = removed.chain(to.quirks().filter(|&quirk| !from.has(quirk))).collect();
    let describe = |formatting: &Formatting| {
        changed.iter().map(|&quirk| quirk.phrase(formatting.has(quirk))).collect::<Vec<_>>().join(" and ")
    };
    match changed.is_empty() {
        true => "its encoding, spacing or line lengths. Laid out as real inputs are".into(),
        false => format!("it has {}. With {}", describe(from), describe(to)),
    }
}
