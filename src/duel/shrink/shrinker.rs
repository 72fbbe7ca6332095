//! Runs the solver on smaller cases, within a budget, and keeps the last one that fails.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::Duration;

use super::constraints::Constraints;
use crate::duel::case::Case;
use crate::duel::failed_run::FailedRun;
use crate::duel::formatting::Formatting;
use crate::duel::judge::{Harness, Stopped};
use crate::duel::plan::{DuelEvent, Plan};

#[derive(PartialEq)]
pub enum StopShrinking {
    OverBudget,
    /// The time-outs show no hang, so there is nothing to find.
    TooSlow,
    JudgeStopped,
}

pub struct Shrinker<'a, 'j> {
    harness: &'a mut Harness<'j>,
    formatting: Formatting,
    pub constraints: Constraints,
    best: Case,
    /// The run on `best`.
    best_run: &'a mut FailedRun,
    /// Hashes of the cases already run.
    tried: HashSet<u64>,
    /// The runs of the solver so far.
    spent: usize,
    budget: usize,
    /// The judge's time when shrinking began.
    started: Duration,
}

impl<'a, 'j> Shrinker<'a, 'j> {
    /// Starts from `run`, and replaces it with each smaller one that fails in the same way.
    pub fn new(harness: &'a mut Harness<'j>, run: &'a mut FailedRun, plan: &Plan) -> Self {
        let best = Case::parse(&run.input);
        Self {
            started: harness.judge.time_spent(),
            harness,
            formatting: Formatting::of(&run.input),
            constraints: Constraints::of(&best, plan.any_shape),
            best,
            best_run: run,
            tried: HashSet::new(),
            spent: 0,
            budget: plan.shrink_runs,
        }
    }

    pub fn best(&self) -> &Case {
        &self.best
    }

    /// Whether `case` fails as the first input did. If so, it becomes the best case.
    pub fn fails(&mut self, case: Case) -> Result<bool, StopShrinking> {
        let hash = self.tried.hasher().hash_one(&case);
        if !self.tried.insert(hash) || !self.constraints.allow(&case) {
            return Ok(false);
        }
        if self.harness.is_merely_slow(self.best_run) {
            return Err(StopShrinking::TooSlow);
        }
        let seconds = (self.harness.judge.time_spent() - self.started).as_secs();
        if self.spent >= self.budget || self.harness.has_timed_out && seconds >= Plan::SHRINK_SECONDS {
            return Err(StopShrinking::OverBudget);
        }
        let runs_before = self.harness.effort.runs;
        let failed = self.harness.test(&self.formatting.apply(case.text()));
        let failed = failed.map_err(|Stopped| StopShrinking::JudgeStopped)?;
        // A case that is no valid input has cost no run.
        let runs = self.harness.effort.runs - runs_before;
        self.spent += runs;
        self.harness.effort.shrinking_runs += runs;
        (self.harness.notify)(DuelEvent::Shrinking { spent: self.spent, budget: self.budget });

        let Some(run) = failed.filter(|run| run.mistake == self.best_run.mistake) else { return Ok(false) };
        (self.best, *self.best_run) = (case, run);
        Ok(true)
    }
}
