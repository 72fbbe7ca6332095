//! All that a duel knows of the solver that it is up against.

use gridjump::Part;

use crate::failure::Failure;
use crate::rival::answers::Key;
use crate::rival::referee::Referee;
use crate::rival::verdict::{Finding, Verdict};

pub trait Judge {
    /// The only part that is compared, if not both.
    fn part(&self) -> Option<Part>;

    /// How often the solver has been run.
    fn runs(&self) -> usize;

    /// Runs the solver on a valid input.
    fn run(&mut self, input: &[u8], key: Key) -> Result<Verdict, Failure>;

    /// What the solver does wrong on `input`. An invalid input is never handed to it.
    fn judge(&mut self, input: &[u8]) -> Result<Option<Finding>, Failure> {
        Key::of(input, self.part()).map_or(Ok(None), |key| self.run(input, key).map(Verdict::finding))
    }
}

impl Judge for Referee<'_> {
    fn part(&self) -> Option<Part> {
        Referee::part(self)
    }

    fn runs(&self) -> usize {
        Referee::runs(self)
    }

    fn run(&mut self, input: &[u8], key: Key) -> Result<Verdict, Failure> {
        Referee::run(self, input, key)
    }
}
