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

    /// The only part that is compared, if not both.
    fn part(&self) -> Option<Part>;

    /// Whether monkey maps are [meant to be flat](Options::flat).
    fn is_flat(&self) -> bool {
        false
    }

    /// How often the solver has been run.
    fn runs(&self) -> usize;

    /// Runs the solver on a valid input. `None` means that it was right.
    fn compare(&mut self, input: &[u8], expected: Expected) -> Result<Option<Self::Failed>, Self::Stop>;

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

    /// Like [`compare`](Self::compare), for any input. An invalid one is never handed to the solver.
    fn test(&mut self, input: &[u8]) -> Result<Option<Self::Failed>, Self::Stop> {
        Expected::of(input, self.part(), self.is_flat())
            .map_or(Ok(None), |expected| self.compare(input, expected))
    }
}

/// Wraps a judge so that it compares only `part`, or both parts if that is `None`.
///
/// A flat map has only part 1 and a wide warehouse only part 2, so a solver for one may give a single answer.
/// Diagnosing and shrinking also run it on inputs that have both parts. The other answer must not be asked
/// for there, or its absence would be reported in place of the real mistake.
pub struct WithPart<'a, J> {
    pub judge: &'a mut J,
    pub part: Option<Part>,
}

impl<J: Judge> Judge for WithPart<'_, J> {
    type Failed = J::Failed;
    type Stop = J::Stop;

    fn part(&self) -> Option<Part> {
        self.part
    }

    fn is_flat(&self) -> bool {
        self.judge.is_flat()
    }

    fn runs(&self) -> usize {
        self.judge.runs()
    }

    fn compare(&mut self, input: &[u8], expected: Expected) -> Result<Option<J::Failed>, J::Stop> {
        self.judge.compare(input, expected)
    }

    fn use_short_time_limit(&mut self, is_on: bool) {
        self.judge.use_short_time_limit(is_on);
    }

    fn is_slow(&self) -> bool {
        self.judge.is_slow()
    }

    fn time_spent(&self) -> Duration {
        self.judge.time_spent()
    }
}

/// An input, and what a solver did wrong on it.
///
/// The checks that default to `false` are about what a program prints, and do not apply to a function.
pub trait FailedRun {
    fn input(&self) -> &[u8];

    fn expected(&self) -> Expected;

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
    /// In a race, the solver did not print the time that it took. This is what it printed in its
    /// place, if anything.
    NoTime(Option<String>),
}

impl fmt::Display for SolverMistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(part) => write!(f, "a wrong answer to part {part}"),
            Self::Crash(description) => f.write_str(description),
            Self::TimeOut => f.write_str("a time-out"),
            Self::NoAnswer => f.write_str("no answer in the output"),
            Self::NoTime(_) => f.write_str("no time that can be read"),
        }
    }
}

/// The right answers to one input.
#[derive(Clone, Copy, PartialEq)]
pub struct Expected {
    /// The answers to the parts that are compared.
    pub compared: PerPart<Option<u64>>,
    /// The answer to the part that is not compared, which a solver may print all the same.
    pub other: Option<u64>,
}

impl Expected {
    /// Solves `input`, to compare the `only` part or else both. Returns `None` if it is invalid.
    pub fn of(input: &[u8], only: Option<Part>, flat: bool) -> Option<Self> {
        let solve = |part| solve_with(input, Options::default().part(part).flat(flat)).ok();
        let answers = solve(only)?;
        let other_part = only.and_then(|only| Part::BOTH.into_iter().find(|&part| part != only));
        let other = other_part.and_then(|part| solve(Some(part))?.get(part));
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

    /// Whether `number` is the answer to either part.
    pub fn contains(&self, number: i128) -> bool {
        self.asked().map(|(_, answer)| answer).chain(self.other).any(|answer| number == answer.into())
    }
}
