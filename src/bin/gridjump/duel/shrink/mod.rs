//! Makes a failing input small in few runs of the solver.
//!
//! Bisection finds the first step that goes wrong, and that step is staged alone. What is left is
//! deleted piece by piece, for as long as the mistake stays.

mod deletion;
mod ending;
mod likeness;
mod shrinker;

use gridjump::Part;

pub use self::shrinker::{CutShort, Limits, Shrunk, TIME_OUT_COST};
use self::shrinker::{Shrinker, Stop};
use super::judge::Judge;
use crate::failure::Failure;
use crate::rival::spelling::Spelling;
use crate::rival::verdict::Finding;

/// Looks for a smaller input than `first`'s, in this `spelling`, that shows the same mistake.
pub fn shrink(
    judge: &mut impl Judge,
    first: &Finding,
    spelling: Spelling,
    limits: Limits,
) -> Result<Shrunk, Failure> {
    let mut shrinker = Shrinker::new(judge, first, spelling, limits);
    let ending = passes(&mut shrinker, &first.suspects());
    shrinker.finish(ending)
}

fn passes(shrinker: &mut Shrinker<impl Judge>, suspects: &[Part]) -> Result<(), Stop> {
    ending::cut_after_mistake(shrinker)?;
    for &part in suspects {
        ending::stage(shrinker, part)?;
    }
    loop {
        let before = shrinker.best().clone();
        deletion::delete_steps(shrinker)?;
        deletion::merge_steps(shrinker)?;
        deletion::clear_cells(shrinker)?;
        if shrinker.likeness().may_lose_lines() {
            deletion::delete_lines(shrinker)?;
        }
        if *shrinker.best() == before {
            return Ok(());
        }
    }
}
