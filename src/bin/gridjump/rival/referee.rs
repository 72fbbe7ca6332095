//! Hands a solver an input, runs it, and gives the verdict.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use gridjump::Part;

use super::answers::Key;
use super::launch::{Launcher, PLACEHOLDER};
use super::spelling::Spelling;
use super::venue::Venue;
use super::verdict::{Patterns, Verdict};
use super::{cannot, process};
use crate::failure::Failure;
use crate::output::messages;

/// The least time that a first run through cargo gets, as it may have to build everything.
const FIRST_BUILD: Duration = Duration::from_secs(300);

/// How solvers are run and read.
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
    runs: usize,
}

impl<'a> Referee<'a> {
    pub fn new(words: &[OsString], venue: &'a Venue, terms: &'a Terms) -> Result<Self, Failure> {
        Ok(Self {
            venue,
            terms,
            launcher: Launcher::new(words, venue)?,
            patterns: Some(&terms.patterns),
            runs: 0,
        })
    }

    /// For `gridjump solve`, as a process like any other.
    pub fn of_gridjump(venue: &'a Venue, terms: &'a Terms) -> Result<Self, Failure> {
        let program = std::env::current_exe().map_err(cannot("find gridjump's own program"))?;
        let mut words = vec![program.into(), "solve".into(), PLACEHOLDER.into()];
        words.extend(terms.part.map(|part| format!("--part={part}").into()));
        Ok(Self { venue, terms, launcher: Launcher::in_place(words), patterns: None, runs: 0 })
    }

    pub fn part(&self) -> Option<Part> {
        self.terms.part
    }

    /// How often the solver has been run.
    pub fn runs(&self) -> usize {
        self.runs
    }

    pub fn run(&mut self, input: &[u8], key: Key) -> Result<Verdict, Failure> {
        let command = self.launcher.command(&self.venue.serve(input)?)?;
        let may_build = self.runs == 0 && self.launcher.runs_cargo();
        if may_build && self.venue.mirror().is_some() {
            messages::note("cargo builds in a copy of the project, so the first run takes longer");
        }
        let timeout = if may_build { self.terms.timeout.max(FIRST_BUILD) } else { self.terms.timeout };
        let mut output = process::run(command, timeout, self.venue.interrupt())?;
        self.runs += 1;
        if let Some(mirror) = self.venue.mirror() {
            (output.stdout, output.stderr) = (mirror.unmask(&output.stdout), mirror.unmask(&output.stderr));
        }
        Ok(Verdict::on(input, key, output, self.patterns.unwrap_or(&Patterns::default())))
    }
}
