//! Tries cases within a budget, and keeps the last that fails.

use std::collections::HashSet;
use std::hash::BuildHasher;

use super::likeness::Likeness;
use crate::duel::case::Case;
use crate::duel::judge::Judge;
use crate::failure::Failure;
use crate::output::progress::Progress;
use crate::rival::spelling::Spelling;
use crate::rival::verdict::{Finding, Mistake};

/// A time-out takes far longer than a run that ends, and is charged as this many.
pub const TIME_OUT_COST: usize = 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub runs: usize,
    /// Whether the map may change its size.
    pub any_shape: bool,
}

pub struct Shrunk {
    /// `None` if nothing smaller failed.
    pub smallest: Option<Finding>,
    pub cut_short: Option<CutShort>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CutShort {
    Budget,
    Interrupted,
}

pub enum Stop {
    Early(CutShort),
    Failed(Failure),
}

pub struct Shrinker<'a, J> {
    judge: &'a mut J,
    mistake: Mistake,
    spelling: Spelling,
    likeness: Likeness,
    best: Case,
    smallest: Option<Finding>,
    /// Hashes of the cases already run.
    tried: HashSet<u64>,
    spent: usize,
    budget: usize,
    progress: Progress,
}

impl<'a, J: Judge> Shrinker<'a, J> {
    pub fn new(judge: &'a mut J, first: &Finding, spelling: Spelling, limits: Limits) -> Self {
        let best = Case::parse(&first.input);
        Self {
            judge,
            mistake: first.mistake,
            spelling,
            likeness: Likeness::of(&best, limits.any_shape),
            best,
            smallest: None,
            tried: HashSet::new(),
            spent: 0,
            budget: limits.runs,
            progress: Progress::new(limits.runs, "runs to shrink"),
        }
    }

    pub fn best(&self) -> &Case {
        &self.best
    }

    pub fn likeness(&self) -> &Likeness {
        &self.likeness
    }

    /// Whether `case` fails as the first input did. If so it is the new best.
    pub fn fails(&mut self, case: Case) -> Result<bool, Stop> {
        let hash = self.tried.hasher().hash_one(&case);
        if !self.tried.insert(hash) || !self.likeness.allows(&case) {
            return Ok(false);
        }
        if self.spent >= self.budget {
            return Err(Stop::Early(CutShort::Budget));
        }
        let runs_before = self.judge.runs();
        let finding =
            self.judge.judge(&self.spelling.apply(case.text())).map_err(|failure| match failure {
                Failure::Interrupted => Stop::Early(CutShort::Interrupted),
                failure => Stop::Failed(failure),
            })?;
        let mistake = finding.as_ref().map(|finding| finding.mistake);
        self.spent +=
            if mistake == Some(Mistake::TimeOut) { TIME_OUT_COST } else { self.judge.runs() - runs_before };
        self.progress.set(self.spent);

        let fails = mistake == Some(self.mistake);
        if fails {
            (self.best, self.smallest) = (case, finding);
        }
        Ok(fails)
    }

    pub fn finish(self, ending: Result<(), Stop>) -> Result<Shrunk, Failure> {
        let cut_short = match ending {
            Ok(()) => None,
            Err(Stop::Early(reason)) => Some(reason),
            Err(Stop::Failed(failure)) => return Err(failure),
        };
        Ok(Shrunk { smallest: self.smallest, cut_short })
    }
}
