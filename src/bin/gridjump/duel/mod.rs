//! Runs someone's solver until it goes wrong, finds out why, and shrinks the input.
//!
//! ```text
//! search (traps) -> diagnose -> shrink (stage_push, stage_walk) -> report (boards, explain)
//! ```
//!
//! Up to the report, all that is known of the solver is a [`Judge`].

mod boards;
pub mod case;
pub mod diagnose;
pub mod explain;
pub mod judge;
mod own_file;
pub mod report;
pub mod search;
pub mod shrink;
mod stage_push;
mod stage_walk;
#[cfg(test)]
mod tests;
mod traps;

use self::diagnose::{Cure, Deafness, Diagnosis};
use self::judge::Judge;
use self::shrink::{CutShort, Limits, Shrunk};
use crate::failure::Failure;
use crate::rival::verdict::Finding;

/// What became of a first finding.
pub enum Outcome {
    Found(Box<Found>),
    /// The solver does not read what it is given, so the finding says nothing about it.
    Deaf(Box<Finding>, Deafness),
    Unrepeatable,
}

pub struct Found {
    pub finding: Finding,
    pub blame: Blame,
    /// Runs spent on the diagnosis.
    pub checks: usize,
    pub cut_short: Option<CutShort>,
}

/// What a finding is put down to.
#[derive(Debug, PartialEq)]
pub enum Blame {
    Bug {
        /// Whether it goes wrong in this way on an easy input too.
        is_everywhere: bool,
    },
    Saving(Cure),
    Printing,
}

/// An interruption ends this at once, with the best finding so far.
pub fn pursue(judge: &mut impl Judge, first: Finding, limits: Limits) -> Result<Outcome, Failure> {
    let runs_before = judge.runs();
    let diagnosis = diagnose::diagnose(judge, &first);
    let checks = judge.runs() - runs_before;
    let blame = Blame::Bug { is_everywhere: false };
    let mut found = Found { finding: first, blame, checks, cut_short: None };
    match diagnosis {
        Err(Failure::Interrupted) => found.cut_short = Some(CutShort::Interrupted),
        Err(failure) => return Err(failure),
        Ok(Diagnosis::Deaf(deafness)) => return Ok(Outcome::Deaf(Box::new(found.finding), deafness)),
        Ok(Diagnosis::Saving(cure)) => found.blame = Blame::Saving(cure),
        Ok(Diagnosis::Printing) => found.blame = Blame::Printing,
        Ok(Diagnosis::Bug { respelled, spelling, is_everywhere }) => {
            let first = respelled.map_or(found.finding, |finding| *finding);
            let Shrunk { smallest, mut cut_short } = shrink::shrink(judge, &first, spelling, limits)?;
            let Some(finding) = confirm(judge, smallest.into_iter().chain([first]), &mut cut_short)? else {
                return Ok(Outcome::Unrepeatable);
            };
            found = Found { finding, blame: Blame::Bug { is_everywhere }, checks, cut_short };
        }
    }
    Ok(Outcome::Found(Box::new(found)))
}

/// The first of `findings` that fails twice: a solver that is not deterministic can fail by chance.
fn confirm(
    judge: &mut impl Judge,
    findings: impl Iterator<Item = Finding>,
    cut_short: &mut Option<CutShort>,
) -> Result<Option<Finding>, Failure> {
    for finding in findings {
        match judge.judge(&finding.input) {
            Ok(Some(again)) if again.mistake == finding.mistake => return Ok(Some(again)),
            Ok(_) => {}
            Err(Failure::Interrupted) => {
                *cut_short = Some(CutShort::Interrupted);
                return Ok(Some(finding));
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(None)
}
