//! Runs the stages of a duel in order, and keeps the best result so far in case it is stopped.

use super::case::{Case, respelled};
use super::diagnose::{Cause, Diagnosis, diagnose};
use super::judge::{FailedRun, Judge, Mistake};
use super::search;
use super::shrink::{self, Shrinker, StopShrinking};
use super::spelling::Spelling;
use super::which_step::{self, WrongStep};
use crate::model::Puzzle;

pub const DEFAULT_TRIES: usize = 100;
pub const DEFAULT_SHRINK_RUNS: usize = 200;

pub struct Plan {
    pub inputs: Inputs,
    /// How the solver needs its inputs saved.
    pub spelling: Spelling,
    /// Whether maps may differ in size and net from real ones, or from the user's.
    pub any_shape: bool,
    pub shrink_runs: usize,
}

pub enum Inputs {
    Generated {
        puzzle: Puzzle,
        seed: u64,
        tries: usize,
    },
    /// The user's own input, which must be valid.
    Own(Vec<u8>),
}

/// Progress, for a caller that shows it.
pub enum Event {
    Searching { tried: usize, total: usize },
    FoundDifference { tried: usize },
    FoundStep(WrongStep),
    Shrinking { spent: usize, budget: usize },
    CheckingEdges { checked: usize, total: usize },
}

pub struct Conclusion<J: Judge> {
    /// `None` if the solver was right on every input tried.
    pub found: Option<Found<J::Failed>>,
    pub effort: Effort,
    /// Why the duel ended early, if it did.
    pub stop: Option<J::Stop>,
}

pub struct Found<F> {
    pub run: F,
    pub cause: Cause,
    /// Where the solver goes wrong in the user's own input.
    pub step: Option<WrongStep>,
    /// Whether shrinking ended only because it had used all its runs.
    pub is_out_of_runs: bool,
}

#[derive(Default)]
pub struct Effort {
    /// Inputs that the search tried, up to and including the first that failed.
    pub tried: usize,
    /// All runs of the solver, including the two kinds below.
    pub runs: usize,
    /// Runs that checked how the solver reads its input.
    pub checking_runs: usize,
    /// Runs that looked for the step of the user's input.
    pub bisecting_runs: usize,
}

pub fn investigate<J: Judge>(judge: &mut J, plan: &Plan, notify: &mut dyn FnMut(Event)) -> Conclusion<J> {
    let mut duel = Investigation { judge, plan, notify, effort: Effort::default(), smaller: None };
    let mut first = None;
    let mut result = duel.search(&mut first);
    let cause = Cause::Bug { fails_easy_input: false };
    let mut found = first.map(|run| Found { run, cause, step: None, is_out_of_runs: false });
    if let Some(found) = &mut found {
        result = result.and_then(|()| duel.explain(found));
        if let Some(smaller) = duel.smaller {
            found.run = smaller;
        }
    }
    Conclusion { found, effort: Effort { runs: duel.judge.runs(), ..duel.effort }, stop: result.err() }
}

struct Investigation<'a, J: Judge> {
    judge: &'a mut J,
    plan: &'a Plan,
    notify: &'a mut dyn FnMut(Event),
    effort: Effort,
    /// The smallest input so far that fails as the first did.
    smaller: Option<J::Failed>,
}

impl<J: Judge> Investigation<'_, J> {
    /// Leaves the first failed run in `first`.
    fn search(&mut self, first: &mut Option<J::Failed>) -> Result<(), J::Stop> {
        let Plan { inputs, spelling, any_shape, .. } = self.plan;
        match *inputs {
            Inputs::Generated { puzzle, seed, tries } => {
                let inputs = search::inputs(puzzle, self.judge.part(), seed, *any_shape).take(tries);
                *first = self.try_each(inputs.map(|text| spelling.apply(text)), tries)?;
            }
            Inputs::Own(ref file) => {
                let whole = respelled(file.clone(), spelling);
                let (case, spelling) = (Case::parse(&whole), Spelling::of(&whole));
                let cut = |steps| spelling.apply(case.cut_after(steps).text());
                let places = which_step::places_to_cut(&case);
                // A command's first run may take minutes, in case it has to build. Spending that run on
                // the shortest input means that a hang on the whole one is noticed in the usual time.
                if let Some(&shortest) = places.first() {
                    *first = self.judge.test(&cut(shortest))?;
                    self.effort.checking_runs += 1;
                }
                // The whole input is preferred even if the short one failed: it is as the user saved it.
                let cuts = places.iter().skip(1).filter(|_| first.is_none()).map(|&steps| cut(steps));
                let failed = self.try_each(std::iter::once(whole).chain(cuts), places.len().max(1))?;
                *first = failed.or(first.take());
            }
        }
        Ok(())
    }

    fn try_each(
        &mut self,
        inputs: impl Iterator<Item = Vec<u8>>,
        total: usize,
    ) -> Result<Option<J::Failed>, J::Stop> {
        for input in inputs {
            let failed = self.judge.test(&input)?;
            self.effort.tried += 1;
            if failed.is_some() {
                return Ok(failed);
            }
            (self.notify)(Event::Searching { tried: self.effort.tried, total });
        }
        Ok(None)
    }

    /// Finds the cause of the first failure and, if that is a bug, a small input that shows it.
    fn explain(&mut self, found: &mut Found<J::Failed>) -> Result<(), J::Stop> {
        (self.notify)(Event::FoundDifference { tried: self.effort.tried });
        let is_hang = *found.run.mistake() == Mistake::TimeOut;
        self.judge.use_short_time_limit(is_hang);

        let runs_before = self.judge.runs();
        let diagnosis = diagnose(self.judge, &found.run);
        self.effort.checking_runs += self.judge.runs() - runs_before;
        let Diagnosis { cause, spelling, respelled } = diagnosis?;
        found.cause = cause;
        if !matches!(found.cause, Cause::Bug { .. }) {
            return Ok(());
        }
        if let Some(respelled) = respelled {
            found.run = respelled;
        }

        // A short time limit can mistake a slow run for a hang. If it did, start again without it.
        if self.narrow(found, &spelling)? || is_hang && self.narrow(found, &spelling)? {
            return Ok(());
        }
        if !self.fails_again(&found.run)? {
            found.cause = Cause::Unrepeatable;
        }
        Ok(())
    }

    /// Finds the step and shrinks the input. Returns whether the smallest input fails a second time,
    /// with the full time limit: a solver that is not deterministic can fail by chance.
    fn narrow(&mut self, found: &mut Found<J::Failed>, spelling: &Spelling) -> Result<bool, J::Stop> {
        if let Inputs::Own(file) = &self.plan.inputs {
            let runs_before = self.judge.runs();
            let step = which_step::bisect(self.judge, file, &found.run, spelling, &mut self.smaller);
            self.effort.bisecting_runs += self.judge.runs() - runs_before;
            (self.notify)(Event::FoundStep(*found.step.insert(step?)));
        }

        let start = self.smaller.as_ref().unwrap_or(&found.run);
        let parts = start.suspect_parts();
        let mut shrinker = Shrinker::new(self.judge, start, spelling, self.plan, self.notify);
        let ending = shrink::run_passes(&mut shrinker, &parts, found.step.is_some());
        let (smallest, stop) = shrinker.finish();
        self.smaller = smallest.or(self.smaller.take());
        found.is_out_of_runs = ending == Err(StopShrinking::OutOfRuns);
        stop.map_or(Ok(()), Err)?;

        self.judge.use_short_time_limit(false);
        let smallest = self.smaller.as_ref().unwrap_or(&found.run);
        let again = self.judge.test(smallest.input())?;
        self.smaller = again.filter(|again| again.mistake() == smallest.mistake());
        found.step = found.step.filter(|_| self.smaller.is_some());
        Ok(self.smaller.is_some())
    }

    fn fails_again(&mut self, run: &J::Failed) -> Result<bool, J::Stop> {
        Ok(self.judge.test(run.input())?.is_some_and(|again| again.mistake() == run.mistake()))
    }
}
