//! Hands a solver an input, runs it, and compares its answers with the right ones.

use std::time::Duration;

use gridjump::duel::internal::{AnswerKey, FailedRun, Judge, Stopped};

use super::explain::OUTSIDE_THE_PROJECT;
use super::launch::Launcher;
use super::process;
use super::settings::RunSettings;
use super::time_limit::TimeLimit;
use super::verdict::Verdict;
use super::work_dir::WorkDir;
use crate::failure::Failure;
use crate::output::messages;

pub struct ExternalSolver<'a> {
    launcher: Launcher,
    work_dir: &'a WorkDir,
    pub settings: RunSettings,
    time_limit: TimeLimit,
    /// A session keeps the solver away from the terminal. Starting one takes a fork, which is slow enough to
    /// show in a race. So a race goes without, unless the solver proves to need it.
    pub has_session: bool,
    /// Why a duel could not run the solver any more, if it came to that.
    pub stopped_by: Option<Failure>,
}

impl<'a> ExternalSolver<'a> {
    pub fn new(launcher: Launcher, work_dir: &'a WorkDir, settings: RunSettings) -> Self {
        let time_limit = TimeLimit::new(settings.timeout);
        Self { launcher, work_dir, settings, time_limit, has_session: true, stopped_by: None }
    }

    pub fn run(&mut self, input: &[u8], expected: AnswerKey) -> Result<Verdict, Failure> {
        let command = self.launcher.command(&self.work_dir.write_input(input)?)?;
        let (limit, usual_limit) = (self.time_limit.for_next_run(), self.settings.timeout);
        let mut is_overdue = false;
        let on_wait = |elapsed| {
            if elapsed > usual_limit && !std::mem::replace(&mut is_overdue, true) {
                messages::note(format_args!(
                    "the solver's first run is past --timeout; waiting up to {limit:?}, in case it builds. \
                     If it hangs, press Ctrl-C to stop"
                ));
            }
        };
        let mut output =
            match process::run(command, self.has_session, limit, &self.work_dir.interrupt, on_wait) {
                Err(Failure::Usage(unstarted)) if self.work_dir.project.is_some() => {
                    return Err(Failure::Usage(format!("{unstarted}\n{OUTSIDE_THE_PROJECT}")));
                }
                output => output?,
            };
        // Without a session, a solver that touches the terminal is stopped. It gets another run, in a session.
        if output.was_stopped_by_terminal && !self.has_session {
            self.has_session = true;
            return self.run(input, expected);
        }
        self.time_limit.record(&output);
        if let Some(project) = &self.work_dir.project {
            (output.stdout, output.stderr) =
                (project.with_original_paths(&output.stdout), project.with_original_paths(&output.stderr));
        }
        Ok(Verdict::on(input, expected, output, &self.settings))
    }
}

impl Judge for ExternalSolver<'_> {
    fn compare(&mut self, input: &[u8], expected: AnswerKey) -> Result<Option<FailedRun>, Stopped> {
        let verdict = self.run(input, expected).map_err(|failure| self.stopped_by = Some(failure));
        Ok(match verdict.or(Err(Stopped))? {
            Verdict::Right(_) => None,
            Verdict::Failed(failed) => Some(*failed),
        })
    }

    fn use_short_time_limit(&mut self, is_on: bool) {
        self.time_limit.is_short = is_on;
    }

    fn is_slow(&self) -> bool {
        self.time_limit.is_near()
    }

    fn time_spent(&self) -> Duration {
        self.time_limit.spent
    }

    fn timeout(&self) -> Duration {
        self.settings.timeout
    }
}
