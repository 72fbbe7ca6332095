//! All that a duel knows of the solver, which may be a function or a process.

use std::time::Duration;

use super::answer_key::AnswerKey;
use super::conclusion::Effort;
use super::failed_run::FailedRun;
use super::plan::DuelEvent;
use crate::model::Options;

/// The solver cannot be run any more, as after Ctrl-C. The judge keeps the reason, if its owner needs one.
pub struct Stopped;

/// Runs a solver and compares its answers with the right ones.
pub trait Judge {
    /// Runs the solver on a valid input. `None` means that it was right.
    fn compare(&mut self, input: &[u8], expected: AnswerKey) -> Result<Option<FailedRun>, Stopped>;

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

/// Puts inputs to a judge, keeps count of the runs, and tells the caller how far the duel has come.
pub struct Harness<'a> {
    pub judge: &'a mut dyn Judge,
    /// Which parts are compared, and whether a monkey map may be flat.
    pub options: Options,
    pub notify: &'a mut dyn FnMut(DuelEvent),
    pub effort: Effort,
    /// Whether any run has ended with an answer, right or wrong.
    pub has_answered: bool,
    /// Whether any run has timed out.
    pub has_timed_out: bool,
}

impl<'a> Harness<'a> {
    pub fn new(judge: &'a mut dyn Judge, options: Options, notify: &'a mut dyn FnMut(DuelEvent)) -> Self {
        Self { judge, options, notify, effort: Effort::default(), has_answered: false, has_timed_out: false }
    }

    /// Returns the run if the solver fails on `input`. An invalid input is never handed to the solver.
    pub fn test(&mut self, input: &[u8]) -> Result<Option<FailedRun>, Stopped> {
        let Some(expected) = AnswerKey::of(input, self.options) else { return Ok(None) };
        let failed = self.judge.compare(input, expected)?;
        self.effort.runs += 1;
        self.has_answered |= failed.as_ref().is_none_or(FailedRun::has_answers);
        self.has_timed_out |= failed.as_ref().is_some_and(FailedRun::is_time_out);
        Ok(failed)
    }

    /// Whether `run` is a time-out that shows no hang, because the solver is slow where it does finish.
    pub fn is_merely_slow(&self, run: &FailedRun) -> bool {
        run.is_time_out() && self.judge.is_slow()
    }
}
