//! All that a duel knows of the solver, which may be a function or a process.

use std::fmt;
use std::time::Duration;

use crate::driver::solve_with;
use crate::model::{Options, Part, PerPart};

/// Runs a solver and compares its answers with the right ones.
pub trait Judge {
    /// The record of a run that went wrong.
    type Failed: FailedRun;
    /// Why the solver cannot be run any more, such as Ctrl-C.
    type Stop;

    /// Runs the solver on a valid input. `None` means that it was right.
    fn compare(&mut self, input: &[u8], expected: AnswerKey) -> Result<Option<Self::Failed>, Self::Stop>;

    /// Turns on or off a time limit that is derived from the solver's usual time. It is on while many
    /// runs are expected to hang. A judge that cannot stop its solver ignores this.
    fn use_short_time_limit(&mut self, _is_on: bool) {}

    /// Whether a run that did end has taken half the time limit. A time-out then shows no hang.
    fn is_slow(&self) -> bool {
        false
    }

    /// How long all runs have taken, for a judge that has a time limit.
    fn time_spent(&self) -> Duration {
        Duration::ZERO
    }

    /// How long a run may take when the short time limit is off.
    fn timeout(&self) -> Duration {
        Duration::MAX
    }
}

/// Puts inputs to a judge, and keeps count of the runs.
pub struct Harness<'a, J> {
    pub(super) judge: &'a mut J,
    /// Which parts are compared, and whether a monkey map may be flat.
    pub(super) options: Options,
    pub(super) runs: usize,
    /// Whether any run has ended with an answer, right or wrong.
    pub(super) has_answered: bool,
}

impl<'a, J: Judge> Harness<'a, J> {
    pub fn new(judge: &'a mut J, options: Options) -> Self {
        Self { judge, options, runs: 0, has_answered: false }
    }

    /// Returns the run if the solver fails on `input`. An invalid input is never handed to the solver.
    pub(super) fn test(&mut self, input: &[u8]) -> Result<Option<J::Failed>, J::Stop> {
        let Some(expected) = AnswerKey::of(input, self.options) else { return Ok(None) };
        let failed = self.judge.compare(input, expected)?;
        self.runs += 1;
        self.has_answered |=
            failed.as_ref().is_none_or(|run| matches!(run.mistake(), SolverMistake::Wrong(_)));
        Ok(failed)
    }
}

/// An input, and what a solver did wrong on it.
///
/// The checks that default to `false` are about what a program prints, and do not apply to a function.
pub trait FailedRun: Clone {
    fn input(&self) -> &[u8];

    fn expected(&self) -> AnswerKey;

    fn mistake(&self) -> &SolverMistake;

    /// The solver's answer to `part`, if it gave a number.
    fn answer(&self, part: Part) -> Option<i128>;

    /// Whether both runs went wrong in the same way, with the same numbers for answers.
    fn is_like(&self, other: &Self) -> bool;

    /// Whether the solver says that it cannot find a file.
    fn reports_missing_file(&self) -> bool {
        false
    }

    /// Whether the solver printed right answers, but not where they count, or failed afterwards.
    fn printed_right_answers(&self) -> bool {
        false
    }

    /// Whether `other`, a run on another input, shows that the solver reads neither of the two.
    fn ignores_input(&self, _other: &Self) -> bool {
        false
    }

    /// The part that went wrong. Where that cannot be told, it is the last of those compared.
    fn part(&self) -> Part {
        self.suspect_parts()[0]
    }

    /// The parts whose rules may have caused the mistake, the likeliest first.
    fn suspect_parts(&self) -> Vec<Part> {
        match *self.mistake() {
            SolverMistake::Wrong(part) => vec![part],
            _ => self.expected().asked().rev().map(|(part, _)| part).collect(),
        }
    }
}

/// A way to go wrong. Shrinking keeps to the one first found, so that it does not drift to another bug.
#[derive(Clone, Debug, PartialEq)]
pub enum SolverMistake {
    Wrong(Part),
    /// A bad exit status, a panic or an exception, in words such as "a crash (signal: 11)".
    Crash(String),
    TimeOut,
    NoAnswer,
}

impl fmt::Display for SolverMistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(part) => write!(f, "a wrong answer to part {part}"),
            Self::Crash(description) => f.write_str(description),
            Self::TimeOut => f.write_str("a time-out"),
            Self::NoAnswer => f.write_str("no answer in the output"),
        }
    }
}

/// The right answers to one input.
#[derive(Clone, Copy, PartialEq)]
pub struct AnswerKey {
    /// The answers to the parts that are compared.
    pub compared: PerPart<Option<u64>>,
    /// The answer to the part that is not compared, which a solver may print all the same.
    pub other: Option<u64>,
}

impl AnswerKey {
    /// Solves `input`, to compare the parts that `options` ask for. Returns `None` if it is invalid.
    pub fn of(input: &[u8], options: Options) -> Option<Self> {
        let answers = solve_with(input, options).ok()?;
        let other_part = Part::BOTH.into_iter().find(|&part| !options.wanted()[part]);
        let other = other_part.and_then(|part| solve_with(input, options.part(part)).ok()?.get(part));
        Some(Self { compared: PerPart::from_fn(|part| answers.get(part)), other })
    }

    /// Each part that is compared, and its answer.
    pub fn asked(&self) -> impl DoubleEndedIterator<Item = (Part, u64)> {
        Part::BOTH.into_iter().filter_map(|part| Some((part, self.compared[part]?)))
    }

    /// The part that is compared, if not both.
    pub fn only_part(&self) -> Option<Part> {
        let mut parts = self.asked().map(|(part, _)| part);
        parts.next().filter(|_| parts.next().is_none())
    }

    /// To how many of the two parts `number` is the answer, whether or not they are compared.
    pub fn parts_answered_by(&self, number: i128) -> usize {
        let answers = self.asked().map(|(_, answer)| answer).chain(self.other);
        answers.filter(|&answer| number == answer.into()).count()
    }
}
