//! Hands a solver an input, runs it, and gives the verdict.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use gridjump::Part;
use gridjump::duel::internal::{Judge, Key, Spelling};

use super::launch::{Launcher, PLACEHOLDER};
use super::time_limit::TimeLimit;
use super::venue::Venue;
use super::verdict::{FailedCommand, Patterns, Verdict};
use super::{cannot, process};
use crate::failure::Failure;
use crate::output::messages;

/// How solvers are run and read.
#[derive(Clone)]
pub struct Terms {
    pub part: Option<Part>,
    /// Where each input is to appear, as the user wrote them.
    pub places: Vec<PathBuf>,
    /// How the solvers need their inputs saved.
    pub spelling: Spelling,
    pub patterns: Patterns,
    pub timeout: Duration,
}

impl Terms {
    /// Unless the user gives another.
    pub const TIMEOUT: Duration = Duration::from_secs(10);
}

pub struct Referee<'a> {
    venue: &'a Venue,
    terms: &'a Terms,
    launcher: Launcher,
    /// `None` for gridjump itself, whose output needs none.
    patterns: Option<&'a Patterns>,
    time_limit: TimeLimit,
    runs: usize,
}

impl<'a> Referee<'a> {
    pub fn new(words: &[OsString], venue: &'a Venue, terms: &'a Terms) -> Result<Self, Failure> {
        Ok(Self {
            venue,
            terms,
            launcher: Launcher::new(words, venue)?,
            patterns: Some(&terms.patterns),
            time_limit: TimeLimit::new(terms.timeout),
            runs: 0,
        })
    }

    /// For `gridjump solve`, as a process like any other.
    pub fn of_gridjump(venue: &'a Venue, terms: &'a Terms) -> Result<Self, Failure> {
        let program = std::env::current_exe().map_err(cannot("find gridjump's own program"))?;
        let mut words = vec![program.into(), "solve".into(), PLACEHOLDER.into()];
        words.extend(terms.part.map(|part| format!("--part={part}").into()));
        Ok(Self {
            venue,
            terms,
            launcher: Launcher::in_place(words),
            patterns: None,
            time_limit: TimeLimit::new(terms.timeout),
            runs: 0,
        })
    }

    pub fn run(&mut self, input: &[u8], key: Key) -> Result<Verdict, Failure> {
        let command = self.launcher.command(&self.venue.serve(input)?)?;
        let (limit, usual_limit) = (self.time_limit.for_next_run(), self.terms.timeout);
        let mut is_overdue = false;
        let mut output = process::run(command, limit, self.venue.interrupt(), |elapsed| {
            if elapsed > usual_limit && !std::mem::replace(&mut is_overdue, true) {
                let seconds = limit.as_secs();
                messages::note(format_args!(
                    "still running; a first run may take {seconds} s, in case it builds"
                ));
            }
        })?;
        self.time_limit.record(&output);
        self.runs += 1;
        if let Some(mirror) = self.venue.mirror() {
            (output.stdout, output.stderr) = (mirror.unmask(&output.stdout), mirror.unmask(&output.stderr));
        }
        Ok(Verdict::on(input, key, output, self.patterns.unwrap_or(&Patterns::default())))
    }
}

impl Judge for Referee<'_> {
    type Failed = FailedCommand;
    type Stop = Failure;

    fn part(&self) -> Option<Part> {
        self.terms.part
    }

    fn runs(&self) -> usize {
        self.runs
    }

    fn compare(&mut self, input: &[u8], key: Key) -> Result<Option<FailedCommand>, Failure> {
        Ok(match self.run(input, key)? {
            Verdict::Right(_) => None,
            Verdict::Failed(failed) => Some(*failed),
        })
    }

    fn use_short_time_limit(&mut self, is_on: bool) {
        self.time_limit.is_short = is_on;
    }
}
