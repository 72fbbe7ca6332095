//! What a duel against a function returns.

use std::fmt;

use crate::model::Part;

/// A small input on which a solver goes wrong.
///
/// Both `Display` and `Debug` print the report, so `unwrap` shows it too.
#[derive(Clone, PartialEq, Eq)]
pub struct Finding {
    pub(super) input: String,
    pub(super) part: Part,
    pub(super) expected: u64,
    /// The solver's answer as it displays. `None` if it returned none.
    pub(super) got: Option<String>,
    pub(super) report: String,
}

impl Finding {
    /// The text that the solver was given.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The part that is wrong. If a solver of both parts panicked, it is part 2.
    pub fn part(&self) -> Part {
        self.part
    }

    /// The right answer to that part.
    pub fn expected(&self) -> u64 {
        self.expected
    }

    /// The solver's answer to that part. `None` if it panicked, or returned no number that fits.
    pub fn got(&self) -> Option<i128> {
        self.got.as_ref()?.trim().parse().ok()
    }

    /// That answer exactly as it was given, even if it is no number. `None` if the solver panicked.
    pub fn got_text(&self) -> Option<&str> {
        self.got.as_deref()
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
