//! Times one way to solve a set of inputs, and checks what comes back.

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::case::TestCase;
use crate::model::{Answers, Error};

/// Solves some cases, and returns the time that counts.
type Solve = Box<dyn FnMut(&[&TestCase]) -> Result<Duration, String>>;

pub struct Timer {
    pub cases: Vec<TestCase>,
    solve: Solve,
    /// A batch is slower if it is given only a few inputs at a time.
    pub(super) is_batch: bool,
}

impl Timer {
    pub fn new(
        cases: &[TestCase],
        solve: impl FnMut(&[&TestCase]) -> Result<Duration, String> + 'static,
    ) -> Self {
        Self { cases: cases.to_vec(), solve: Box::new(solve), is_batch: false }
    }

    pub fn one_by_one(
        cases: &[TestCase],
        mut solve: impl FnMut(&TestCase) -> Result<(), String> + 'static,
    ) -> Self {
        Self::new(cases, move |cases| {
            let started = Instant::now();
            cases.iter().try_for_each(|case| solve(case))?;
            Ok(started.elapsed())
        })
    }

    /// Times gridjump on one input at a time.
    pub fn alone(cases: &[TestCase], mut solver: crate::Solver) -> Self {
        Self::one_by_one(cases, move |case| case.check_gridjump(solver.solve(black_box(&*case.text))))
    }

    /// Times gridjump on many inputs at once.
    pub fn batch(
        cases: &[TestCase],
        mut solve: impl FnMut(&[&str]) -> Vec<Result<Answers, Error>> + 'static,
    ) -> Self {
        let timer = Self::new(cases, move |cases| {
            let texts: Vec<&str> = cases.iter().map(|case| &*case.text).collect();
            let started = Instant::now();
            let results = solve(&texts);
            let elapsed = started.elapsed();
            assert_eq!(results.len(), cases.len());
            cases.iter().zip(results).try_for_each(|(case, result)| case.check_gridjump(result))?;
            Ok(elapsed)
        });
        Self { is_batch: true, ..timer }
    }

    /// Solves the inputs at these positions of an endless rotation, and returns the time that they took.
    pub fn time(&mut self, positions: Range<usize>) -> Result<Duration, String> {
        let cases: Vec<&TestCase> =
            positions.map(|position| &self.cases[position % self.cases.len()]).collect();
        (self.solve)(&cases)
    }

    pub(super) fn check_every_input(&mut self) -> Result<(), String> {
        self.time(0..self.cases.len()).map(drop)
    }
}
