//! What a duel has found out about a solver, and what that took.

use super::cause::MistakeCause;
use super::control::Control;
use super::diagnose::find_cause;
use super::failed_run::FailedRun;
use super::judge::{Harness, Stopped};
use super::which_step::WrongStep;

pub struct Conclusion {
    /// `None` if the solver was right on every input tried.
    pub found: Option<Diagnosis>,
    pub effort: Effort,
}

#[derive(Default)]
pub struct Effort {
    /// Inputs that the search tried, up to and including the first that failed.
    pub tried: usize,
    /// All runs of the solver. Those that no other field counts looked for the cause, or confirmed it.
    pub runs: usize,
    /// Runs that looked for the wrong step.
    pub bisecting_runs: usize,
    pub shrinking_runs: usize,
}

/// A solver's failure, and all that is known about it.
pub struct Diagnosis {
    /// The run that shows the failure best. For a bug, it is the one with the smallest input so far.
    pub run: FailedRun,
    /// `None` only if the duel was stopped before the control run had ended.
    pub control: Option<Control>,
    pub cause: MistakeCause,
    /// Where the solver goes wrong in the user's own input.
    pub step: Option<WrongStep>,
    /// Whether the solver has been seen to be right before the last step of `run`'s input.
    pub is_last_step_wrong: bool,
    /// Whether shrinking ended only because it had used all its runs or all its time.
    pub is_over_budget: bool,
}

impl Diagnosis {
    /// A failure is taken for a bug until another cause is found.
    pub(super) fn new(run: FailedRun) -> Self {
        let cause = MistakeCause::Bug;
        Self { run, control: None, cause, step: None, is_last_step_wrong: false, is_over_budget: false }
    }

    /// Makes the control run and finds the cause.
    ///
    /// The control run has the full time limit. The runs after it have the short one if they `may_hang`.
    pub(super) fn diagnose(&mut self, harness: &mut Harness, may_hang: bool) -> Result<(), Stopped> {
        // A flat map has only part 1 and a wide warehouse only part 2, so a solver for one may give a single
        // answer. From here on it also gets inputs that have both parts. The other answer must not be asked
        // for there, or its absence would be reported in place of the real mistake.
        harness.options = harness.options.part(self.run.expected.only_part());
        let control = self.control.insert(Control::run(harness, &self.run)?);
        harness.judge.use_short_time_limit(may_hang);
        let cause = find_cause(harness, &mut self.run, control)?;
        self.set_cause(cause);
        Ok(())
    }

    /// A solver that was quick in the control run is never called too slow as a whole.
    pub(super) fn set_cause(&mut self, cause: MistakeCause) {
        let is_quick = self.control.as_ref().is_some_and(|control| control.is_quick);
        self.cause =
            if is_quick && cause == MistakeCause::TooSlow { MistakeCause::SlowOnThisInput } else { cause };
    }
}
