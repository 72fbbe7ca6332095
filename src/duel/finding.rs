//! What a duel against a function returns.

use std::fmt;

use super::failed_run::FailedRun;
use crate::model::Part;

/// A small input on which a solver goes wrong.
///
/// Both `Display` and `Debug` print the report, so `unwrap` shows it too.
#[derive(Clone, PartialEq, Eq)]
pub struct Finding {
    pub(super) run: Box<FailedRun>,
    pub(super) report: String,
}

impl Finding {
    /// The text that the solver was given.
    pub fn input(&self) -> &str {
        str::from_utf8(&self.run.input).expect("a function is given only text")
    }

    /// The part that is wrong. If a solver of both parts panicked, it is part 2.
    pub fn part(&self) -> Part {
        self.run.part()
    }

    /// The right answer to that part.
    pub fn expected(&self) -> u64 {
        self.run.expected.compared[self.part()].expect("the part that went wrong was compared")
    }

    /// The solver's answer to that part. `None` if it panicked, or returned no number that fits.
    pub fn got(&self) -> Option<i128> {
        self.run.answer(self.part())
    }

    /// That answer exactly as it was given, even if it is no number. `None` if the solver panicked.
    pub fn got_text(&self) -> Option<&str> {
        self.run.answers[self.part()].as_deref()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The report starts on a new line, because `unwrap` prints its own words in front of it.
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Finding {}
