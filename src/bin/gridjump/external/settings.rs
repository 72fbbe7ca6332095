//! How external solvers are run, and how their output is read.

use std::path::PathBuf;
use std::time::Duration;

use gridjump::duel::internal::Formatting;
use gridjump::{Options, Part};
use regex_lite::Regex;

use super::times::TimePattern;

#[derive(Clone)]
pub struct RunSettings {
    pub part: Option<Part>,
    pub flat: bool,
    /// The paths of `--as`, as the user wrote them.
    pub places: Vec<PathBuf>,
    /// The folders of `--project`.
    pub project: Vec<PathBuf>,
    /// How the solvers need their inputs saved.
    pub formatting: Formatting,
    /// The user's pattern for the answers in a solver's output.
    pub answer_pattern: Option<Regex>,
    /// The user's pattern for the time that a solver reports.
    pub time_pattern: Option<TimePattern>,
    pub timeout: Duration,
}

impl RunSettings {
    /// The default of `--timeout`.
    pub const TIMEOUT: Duration = Duration::from_secs(10);

    /// The options with which gridjump gives the answers that a solver should.
    pub fn options(&self) -> Options {
        Options::default().part(self.part).flat(self.flat)
    }
}
