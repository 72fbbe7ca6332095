//! Finds the step of the user's own input at which a solver goes wrong.
//!
//! Only the final answer can be seen, so the input is cut short after the step in question. A right
//! answer to the whole input proves little: a walker that has gone astray is often brought back by a
//! wall, and a box that was left behind may be pushed later.

use std::fmt;

use super::case::Case;
use super::judge::{FailedRun, Judge};
use super::spelling::Spelling;

/// At how many places an input is cut short in the search.
const CUTS: usize = 40;

/// The lengths to cut `case` to, evenly spread from the shortest on. The whole is not among them.
pub fn places_to_cut(case: &Case) -> Vec<usize> {
    let lengths = case.shorter_lengths();
    let count = CUTS.min(lengths.len());
    (0..count).map(|cut| lengths[cut * lengths.len() / count]).collect()
}

/// Two neighbouring places in the user's input, between which the mistake appears.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrongStep {
    /// Cut after this step, the input shows the mistake. Steps count from 1.
    pub number: usize,
    /// Cut after this step, it does not. Paths are cut only after a count, so turns may lie between.
    pub previous: usize,
    /// Whether the solver is right after the previous step, and not just wrong in some other way.
    pub is_right_before: bool,
    /// Whether its answer to the whole input is right all the same.
    pub is_right_at_the_end: bool,
    /// The number of steps in the whole input.
    pub total: usize,
}

impl fmt::Display for WrongStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, previous, is_right_before, is_right_at_the_end, total } = *self;
        write!(f, "goes wrong at step {number} of the {total} in your input")?;
        if previous + 1 < number {
            write!(f, ", or at the turn before it")?;
        }
        if !is_right_before {
            write!(f, " (before that it goes wrong too, but in another way)")?;
        }
        if is_right_at_the_end {
            write!(f, ", though its answer to the whole input is right")?;
        }
        Ok(())
    }
}

/// Bisects the input of `failed`, which is the user's `file` or a beginning of it. The shortest input
/// that fails is left in `shortest`, also when the judge stops.
pub fn bisect<J: Judge>(
    judge: &mut J,
    file: &[u8],
    failed: &J::Failed,
    spelling: &Spelling,
    shortest: &mut Option<J::Failed>,
) -> Result<WrongStep, J::Stop> {
    let (case, total) = (Case::parse(failed.input()), Case::parse(file).steps.len());
    let number = case.steps.len();
    let mut step =
        WrongStep { number, previous: 0, is_right_before: true, is_right_at_the_end: number < total, total };
    case.bisect(|cut| {
        let length = cut.steps.len();
        match judge.test(&spelling.apply(cut.text()))? {
            Some(run) if run.mistake() == failed.mistake() => {
                (step.number, *shortest) = (length, Some(run));
                Ok(true)
            }
            other => {
                (step.previous, step.is_right_before) = (length, other.is_none());
                Ok(false)
            }
        }
    })?;
    Ok(step)
}
