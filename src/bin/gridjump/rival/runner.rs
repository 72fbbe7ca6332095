//! Hands a solver an input, runs it, and compares its answers with the right ones.

use std::ffi::OsString;
#[cfg(unix)]
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::time::Duration;

use gridjump::Part;
use gridjump::duel::internal::{Expected, Judge, Spelling};

use super::explain::OUTSIDE_THE_PROJECT;
use super::launch::{Launcher, PLACEHOLDER};
use super::time_limit::TimeLimit;
use super::verdict::{FailedCommand, Patterns, Verdict};
use super::work_dir::WorkDir;
use super::{cannot, process};
use crate::failure::Failure;
use crate::output::messages;

/// How solvers are run and read.
#[derive(Clone)]
pub struct RunSettings {
    pub part: Option<Part>,
    pub flat: bool,
    /// The paths of `--as`, as the user wrote them.
    pub places: Vec<PathBuf>,
    /// The folders of `--project`.
    pub project: Vec<PathBuf>,
    /// How the solvers need their inputs saved.
    pub spelling: Spelling,
    pub patterns: Patterns,
    pub timeout: Duration,
}

impl RunSettings {
    /// The default of `--timeout`.
    pub const TIMEOUT: Duration = Duration::from_secs(10);
}

pub struct Runner<'a> {
    work_dir: &'a WorkDir,
    settings: &'a RunSettings,
    launcher: Launcher,
    /// `None` for gridjump itself, because the user's patterns describe their own solver's output.
    patterns: Option<&'a Patterns>,
    time_limit: TimeLimit,
    runs: usize,
    /// A session keeps the solver away from the terminal. Starting one takes a fork, which is slow enough to
    /// show in a race. So a race goes without, unless the solver proves to need it.
    pub has_session: bool,
}

impl<'a> Runner<'a> {
    pub fn new(
        words: &[OsString],
        work_dir: &'a WorkDir,
        settings: &'a RunSettings,
    ) -> Result<Self, Failure> {
        Ok(Self::with(Launcher::new(words, work_dir)?, Some(&settings.patterns), work_dir, settings))
    }

    /// Runs `gridjump solve`, as a process like any other.
    pub fn of_gridjump(work_dir: &'a WorkDir, settings: &'a RunSettings) -> Result<Self, Failure> {
        let program = std::env::current_exe().map_err(cannot("find gridjump's own program"))?;
        let mut words = vec![program.into(), "solve".into(), PLACEHOLDER.into()];
        words.extend(settings.part.map(|part| format!("--part={part}").into()));
        words.extend(settings.flat.then(|| "--flat".into()));
        Ok(Self::with(Launcher::in_place(words), None, work_dir, settings))
    }

    fn with(
        launcher: Launcher,
        patterns: Option<&'a Patterns>,
        work_dir: &'a WorkDir,
        settings: &'a RunSettings,
    ) -> Self {
        Self {
            work_dir,
            settings,
            launcher,
            patterns,
            time_limit: TimeLimit::new(settings.timeout),
            runs: 0,
            has_session: true,
        }
    }

    pub fn run(&mut self, input: &[u8], expected: Expected) -> Result<Verdict, Failure> {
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
        // Without a session, a solver that touches the terminal is killed. It gets another run, in a session.
        #[cfg(unix)]
        if !self.has_session && output.status.and_then(|it| it.signal()) == Some(signal_hook::consts::SIGKILL)
        {
            self.has_session = true;
            return self.run(input, expected);
        }
        self.time_limit.record(&output);
        self.runs += 1;
        if let Some(project) = &self.work_dir.project {
            (output.stdout, output.stderr) =
                (project.with_original_paths(&output.stdout), project.with_original_paths(&output.stderr));
        }
        let mut verdict = Verdict::on(input, expected, output, self.patterns.unwrap_or(&Patterns::default()));
        if let Verdict::Failed(run) = &mut verdict {
            run.was_in_copy = self.work_dir.project.is_some();
        }
        Ok(verdict)
    }
}

impl Judge for Runner<'_> {
    type Failed = FailedCommand;
    type Stop = Failure;

    fn part(&self) -> Option<Part> {
        self.settings.part
    }

    fn is_flat(&self) -> bool {
        self.settings.flat
    }

    fn runs(&self) -> usize {
        self.runs
    }

    fn compare(&mut self, input: &[u8], expected: Expected) -> Result<Option<FailedCommand>, Failure> {
        Ok(match self.run(input, expected)? {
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
}
