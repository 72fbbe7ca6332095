//! Finds the step of an input at which a solver goes wrong.
//!
//! Only the final answer can be seen, so the input is cut short after the step in question. A right
//! answer to the whole input proves little: a walker that has gone astray is often brought back by a
//! wall, and a box that was left behind may be pushed later.

use std::fmt;

use super::case::Case;
use super::failed_run::FailedRun;
use super::formatting::Formatting;
use super::judge::{Harness, Stopped};
use crate::model::{Action, Direction, Puzzle};

/// At how many places an input is cut short in the search.
const CUTS: usize = 40;

/// The lengths to cut `case` to, evenly spread from the shortest on. The whole is not among them.
pub fn places_to_cut(case: &Case) -> Vec<usize> {
    let lengths = case.shorter_lengths();
    let count = CUTS.min(lengths.len());
    (0..count).map(|cut| lengths[cut * lengths.len() / count]).collect()
}

/// Two neighbouring places in an input, between which the mistake appears.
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
        if !is_right_before {
            return write!(f, "is wrong after step {number} of the {total} in your input, but before it too");
        }
        write!(f, "goes wrong at step {number} of the {total} in your input")?;
        if previous + 1 < number {
            write!(f, ", or at the turn before it")?;
        }
        if is_right_at_the_end {
            write!(f, ", though its answer to the whole input is right")?;
        }
        Ok(())
    }
}

pub struct Bisection {
    pub step: WrongStep,
    /// The input that shows the solver to be right before that step.
    pub right_input: Option<Vec<u8>>,
}

/// Bisects the input of `failed`, and replaces that run with each shorter one that fails in the same way. The
/// search for a hang ends early if the solver proves to be slow.
pub fn bisect(harness: &mut Harness, failed: &mut FailedRun) -> Result<Bisection, Stopped> {
    let (case, formatting) = (Case::parse(&failed.input), Formatting::of(&failed.input));
    let total = case.steps.len();
    let mut step =
        WrongStep { number: total, previous: 0, is_right_before: false, is_right_at_the_end: false, total };
    // A run that is wrong in the other part alone is right as far as this mistake goes.
    let (part, is_wrong_answer) = (failed.part(), failed.has_answers());
    let has_part_right =
        |run: &FailedRun| is_wrong_answer && run.answer(part) == run.expected.compared[part].map(i128::from);
    let (mut lengths, mut right_input) = (&case.shorter_lengths()[..], None);
    while !lengths.is_empty() {
        let middle = (lengths.len() - 1) / 2;
        let input = formatting.apply(case.cut_after(lengths[middle]).text());
        let run = harness.test(&input)?;
        harness.effort.bisecting_runs += 1;
        match run {
            Some(run) if run.mistake == failed.mistake => {
                (step.number, *failed, lengths) = (lengths[middle], run, &lengths[..middle]);
            }
            other => {
                step.is_right_before = other.as_ref().is_none_or(has_part_right);
                right_input = other.is_none().then_some(input);
                (step.previous, lengths) = (lengths[middle], &lengths[middle + 1..]);
                if harness.is_merely_slow(failed) {
                    break;
                }
            }
        }
    }
    // An input must have at least one step, so the solver cannot be shown to be right before the first. The
    // first step is blamed only if the solver is right with a different one in its place.
    let last = case.steps[step.number - 1];
    for other in first_steps(case.puzzle).into_iter().filter(|&other| other != last) {
        if step.previous == 0 && !step.is_right_before {
            let input = formatting.apply(case.with_steps(vec![other]).text());
            let run = harness.test(&input)?;
            harness.effort.bisecting_runs += 1;
            (step.is_right_before, right_input) =
                (run.as_ref().is_none_or(has_part_right), run.is_none().then_some(input));
        }
    }
    Ok(Bisection { step, right_input })
}

/// Steps that can each be the only one of an input.
pub fn first_steps(puzzle: Puzzle) -> Vec<Action> {
    match puzzle {
        Puzzle::Warehouse => Direction::ALL.map(Action::Move).into(),
        Puzzle::MonkeyMap => vec![Action::Forward(1), Action::Forward(0)],
    }
}
