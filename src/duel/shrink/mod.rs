//! Makes a failing input small in few runs of the solver.
//!
//! The input ends with the step that goes wrong. A short one is built that restarts from the board before
//! that step. What is left is deleted piece by piece, for as long as the mistake stays.

mod constraints;
mod deletion;
mod ending;
mod shrinker;

pub use self::shrinker::{Shrinker, StopShrinking};
use crate::model::Part;

/// `parts` are those that may hold the bug.
pub fn run_passes(shrinker: &mut Shrinker, parts: &[Part]) -> Result<(), StopShrinking> {
    for &part in parts {
        ending::skip_to_ending(shrinker, part)?;
    }
    loop {
        let before = shrinker.best().clone();
        deletion::delete_steps(shrinker)?;
        deletion::merge_steps(shrinker)?;
        deletion::clear_cells(shrinker)?;
        ending::shorten_last_count(shrinker)?;
        if shrinker.constraints.may_lose_lines() {
            deletion::delete_lines(shrinker)?;
        }
        if *shrinker.best() == before {
            return Ok(());
        }
    }
}
