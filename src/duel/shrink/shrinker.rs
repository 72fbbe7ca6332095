//! Runs the solver on smaller cases, within a budget, and keeps the last one that fails.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::Duration;

use super::constraints::Constraints;
use crate::duel::case::Case;
use crate::duel::failed_run::{FailedRun, SolverMistake};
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
    notify: &'a mut dyn FnMut(DuelEvent),
    mistake: SolverMistake,
    formatting: &'a Formatting,
    pub constraints: Constraints,
    best: Case,
    /// The run on `best`, unless that is still the case that shrinking began with.
    pub best_run: Option<FailedRun>,
    /// Hashes of the cases already run.
    tried: HashSet<u64>,
    /// The runs of the solver so far.
    pub spent: usize,
    budget: usize,
    /// The judge's time when shrinking began.
    started: Duration,
    has_timed_out: bool,
}

impl<'a, 'j> Shrinker<'a, 'j> {
    pub fn new(
        harness: &'a mut Harness<'j>,
        start: &FailedRun,
        formatting: &'a Formatting,
        plan: &Plan,
        notify: &'a mut dyn FnMut(DuelEvent),
    ) -> Self {
        let best = Case::parse(&start.input);
        Self {
            started: harness.judge.time_spent(),
            has_timed_out: false,
            harness,
            notify,
            mistake: start.mistake.clone(),
            formatting,
            constraints: Constraints::of(&best, plan.any_shape),
            best,
            best_run: None,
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
        if self.mistake == SolverMistake::TimeOut && self.harness.judge.is_slow() {
            return Err(StopShrinking::TooSlow);
        }
        let seconds = (self.harness.judge.time_spent() - self.started).as_secs();
        if self.spent >= self.budget || self.has_timed_out && seconds >= Plan::SHRINK_SECONDS {
            return Err(StopShrinking::OverBudget);
        }
        let runs_before = self.harness.runs;
        let failed = self.harness.test(&self.formatting.apply(case.text()));
        let failed = failed.map_err(|Stopped| StopShrinking::JudgeStopped)?;
        let mistake = failed.as_ref().map(|run| &run.mistake);
        self.has_timed_out |= mistake == Some(&SolverMistake::TimeOut);
        self.spent += self.harness.runs - runs_before;
        (self.notify)(DuelEvent::Shrinking { spent: self.spent, budget: self.budget });

        let fails = mistake == Some(&self.mistake);
        if fails {
            (self.best, self.best_run) = (case, failed);
        }
        Ok(fails)
    }
}
