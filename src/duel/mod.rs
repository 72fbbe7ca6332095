//! Runs your own solver until it goes wrong, and shrinks the input to a few steps.
//!
//! ```
//! use gridjump::duel::Duel;
//! use gridjump::{Part, Puzzle};
//!
//! /// Right, unless the robot ever moves up.
//! fn part1(input: &str) -> u64 {
//!     gridjump::solve(input.replace('^', "v")).unwrap().part1.unwrap()
//! }
//!
//! let finding = Duel::new(Puzzle::Warehouse).run_part(Part::One, part1).unwrap_err();
//! assert!(finding.input().ends_with("\n\n^\n"));
//! println!("{finding}");
//! ```
//!
//! In a test, `Duel::new(puzzle).run(solve).unwrap();` fails with the report.
//!
//! The solver is called a few hundred times, so it must keep no state between calls. A panic is a
//! finding, unless the program is built with `panic = "abort"`. A function that hangs cannot be
//! stopped; the `gridjump duel` command can stop a program that does.

#![allow(missing_docs, reason = "most items here are exported only through the hidden `internal`")]

// The stages of a duel, which `investigate` runs in order. They know the solver only as a `Judge`.
//
//     search (traps) -> control -> diagnose -> which_step -> shrink (push_setup, walk_setup) -> report
//
// `edges` is a check of its own, which needs no search and no shrinking.
mod answer_key;
mod case;
mod cause;
mod conclusion;
mod control;
mod diagnose;
mod edges;
mod failed_run;
#[warn(missing_docs)]
mod finding;
mod formatting;
mod function;
mod investigate;
mod judge;
mod panics;
mod plan;
mod push_setup;
mod report;
mod search;
mod shrink;
mod traps;
mod walk_setup;
mod which_step;

/// What the `gridjump` binary needs to run a duel against a process. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use super::answer_key::AnswerKey;
    pub use super::cause::MistakeCause;
    pub use super::conclusion::{Conclusion, Diagnosis, Effort};
    pub use super::edges::{CheckedCrossing, CrossingMistake, EdgeSide, check_edges};
    pub use super::failed_run::{FailedRun, OutputSummary, SolverMistake};
    pub use super::formatting::{Formatting, Quirk};
    pub use super::investigate::{diagnose_run, investigate};
    pub use super::judge::{Judge, Stopped};
    pub use super::plan::{DuelEvent, Inputs, Plan};
    pub use super::report::{CaseFile, counted, describe_run, last_that_fit, player_lines, report};
    pub use crate::render::labels::facing_word;
}

use std::fmt::Display;

pub use self::finding::Finding;
use self::formatting::Formatting;
pub use self::function::Reply;
use self::plan::{Inputs, Plan};
use crate::driver::solve_with;
use crate::model::{Error, Options, Part, PerPart, Puzzle};

/// Which inputs a solver is tried on. The same settings give the same result.
///
/// A solver takes an input's text. Its answers may be of any integer type, or anything else that
/// displays as the number, such as a `String`.
#[derive(Clone, Debug)]
#[must_use = "a duel does nothing until it is run"]
pub struct Duel {
    puzzle: Puzzle,
    input: Option<String>,
    seed: u64,
    tries: usize,
    any_shape: bool,
    flat: bool,
}

#[warn(missing_docs)]
impl Duel {
    /// How many generated inputs are tried, unless [`tries`](Self::tries) says otherwise.
    pub const DEFAULT_TRIES: usize = 100;

    /// Tries short inputs that are aimed at common mistakes, and then random full-size ones.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, input: None, seed: 0, tries: Self::DEFAULT_TRIES, any_shape: false, flat: false }
    }

    /// Tries `input`, whole and cut short at a few dozen places. A report names the step of it at
    /// which the solver goes wrong.
    ///
    /// # Errors
    /// If the input is invalid, or lacks one of the two parts. [`run_replies`](Self::run_replies) takes an
    /// input that has only one, such as a [flat](Self::flat) map.
    pub fn from_input(input: &str) -> Result<Self, Error> {
        let solve = |part| solve_with(input, Options::default().part(part));
        let puzzle = solve(Part::One).and(solve(Part::Two))?.puzzle;
        Ok(Self { input: Some(input.into()), ..Self::new(puzzle) })
    }

    /// Chooses the generated inputs. Default 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many generated inputs to try. Default 100.
    ///
    /// # Panics
    /// If `tries` is 0, because any solver would pass such a duel.
    #[track_caller]
    pub fn tries(self, tries: usize) -> Self {
        assert!(tries > 0, "a duel needs at least 1 try");
        Self { tries, ..self }
    }

    /// Whether to try all sizes and nets, and to shrink the map too. By default inputs keep the size
    /// and net of real ones, or of the input given, because many solvers rely on them.
    pub fn any_shape(self, any_shape: bool) -> Self {
        Self { any_shape, ..self }
    }

    /// Whether the input given to [`run_replies`](Self::run_replies) is [meant to be flat](Options::flat).
    ///
    /// ```
    /// use gridjump::duel::{Duel, Reply};
    /// use gridjump::{Part, PerPart, Puzzle};
    ///
    /// // This map does not fold into a cube.
    /// let map = "..\n..\n......\n......\n....\n....\n\n1";
    /// let wrong = |_: &str| Reply::Answers(PerPart { part1: "5".into(), part2: String::new() });
    /// let duel = Duel::new(Puzzle::MonkeyMap);
    /// assert!(duel.run_replies(Some(Part::One), Some(map), wrong).is_err());
    /// assert!(duel.flat(true).run_replies(Some(Part::One), Some(map), wrong).unwrap().is_some());
    /// ```
    pub fn flat(self, flat: bool) -> Self {
        Self { flat, ..self }
    }

    /// Checks a solver that returns the answers to both parts.
    ///
    /// # Errors
    /// If the solver gives a wrong answer or panics.
    pub fn run<A: Display, B: Display>(&self, mut solver: impl FnMut(&str) -> (A, B)) -> Result<(), Finding> {
        self.run_catching_panics(None, &mut |input| {
            let (part1, part2) = solver(input);
            PerPart { part1: part1.to_string(), part2: part2.to_string() }
        })
    }

    /// Checks a solver that returns the answer to one part.
    ///
    /// # Errors
    /// If the solver gives a wrong answer or panics.
    pub fn run_part<A: Display>(&self, part: Part, mut solver: impl FnMut(&str) -> A) -> Result<(), Finding> {
        self.run_catching_panics(Some(part), &mut |input| {
            let mut answers = PerPart::default();
            answers[part] = solver(input).to_string();
            answers
        })
    }

    /// Checks a solver that catches its own failures, as one in another language must. It answers the one
    /// `part`, or else both. An `input` takes the place of the duel's own inputs, and needs only that part.
    ///
    /// # Errors
    /// If `input` is not an input of the duel's puzzle that has this `part`.
    pub fn run_replies(
        &self,
        part: Option<Part>,
        input: Option<&str>,
        mut solver: impl FnMut(&str) -> Reply,
    ) -> Result<Option<Finding>, Error> {
        if let Some(input) = input {
            solve_with(input, Options::default().puzzle(self.puzzle).part(part).flat(self.flat))?;
        }
        Ok(function::find(&self.plan(input, part), &mut solver))
    }

    fn run_catching_panics(
        &self,
        part: Option<Part>,
        solver: &mut dyn FnMut(&str) -> PerPart<String>,
    ) -> Result<(), Finding> {
        let mut guarded = |input: &str| panics::catch(|| Reply::Answers(solver(input)));
        function::find(&self.plan(None, part), &mut guarded).map_or(Ok(()), Err)
    }

    /// An `input` takes the place of the duel's own.
    fn plan(&self, input: Option<&str>, part: Option<Part>) -> Plan {
        let Self { puzzle, seed, tries, any_shape, flat, .. } = *self;
        let input = input.or(self.input.as_deref());
        Plan {
            inputs: input.map_or(Inputs::Generated { puzzle, seed, tries }, |it| Inputs::Own(it.into())),
            options: Options::default().part(part).flat(flat),
            formatting: Formatting::default(),
            any_shape,
            shrink_runs: Plan::DEFAULT_SHRINK_RUNS,
        }
    }
}
