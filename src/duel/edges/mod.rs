//! Tests each of the 14 ways off a cube's net on its own, and says how a wrong one is wrong.
//!
//! Every input is the net with no walls, or with one. Its path stays on the map until the last count,
//! which takes the walker over the edge under test. So no input depends on any other glued edge, and
//! the password tells where the solver's walker arrived.

mod crossing;
mod inputs;
mod mistake;

pub use self::crossing::{EdgeCrossing, EdgeSide};
use self::inputs::{Attempt, OpenNet};
pub use self::mistake::CrossingMistake;
use super::case::Case;
use super::cause::MistakeCause;
use super::conclusion::{Conclusion, Diagnosis};
use super::failed_run::{FailedRun, SolverMistake};
use super::formatting::Formatting;
use super::judge::{Harness, Judge, Stopped};
use super::plan::{DuelEvent, Inputs, Plan};
use super::traps;

pub struct CheckedCrossing {
    pub crossing: EdgeCrossing,
    /// How the solver goes wrong there, and a run that shows it. `None` if it is right.
    pub wrong: Option<(CrossingMistake, FailedRun)>,
}

/// Checks the crossings of the real net, or those of the plan's own input, and adds each to `checked`. The
/// conclusion holds the first failure. Unless its cause is a bug, the check has ended there, and the crossings
/// that are left are added as untested.
///
/// The `plan` must be for part 2 of a monkey map.
pub fn check_edges(
    judge: &mut dyn Judge,
    plan: &Plan,
    checked: &mut Vec<CheckedCrossing>,
    notify: &mut dyn FnMut(DuelEvent),
) -> Conclusion {
    let (map, formatting) = match &plan.inputs {
        Inputs::Own(file) => (Case::parse(file), Formatting::of(&plan.formatting.rewrite(file.clone()))),
        Inputs::Generated { .. } => (traps::open_real_net(), plan.formatting.clone()),
    };
    let (net, harness) = (&OpenNet::new(&map), Harness::new(judge, plan.options, notify));
    let mut checker = Checker { harness, net, formatting, found: None };
    // If the check ends early, the crossings so far stand.
    let _ = checker.check_all(checked);
    if let Some(found) = checker.found.as_ref().filter(|found| found.cause != MistakeCause::Bug) {
        let wrong = Some((CrossingMistake::BeforeTheEdge, found.run.clone()));
        let untested = |&crossing| CheckedCrossing { crossing, wrong: wrong.clone() };
        checked.extend(net.crossings[checked.len()..].iter().map(untested));
    }
    Conclusion { found: checker.found, effort: checker.harness.effort }
}

struct Checker<'a, 'j> {
    harness: Harness<'j>,
    net: &'a OpenNet,
    formatting: Formatting,
    found: Option<Diagnosis>,
}

impl Checker<'_, '_> {
    fn check_all(&mut self, checked: &mut Vec<CheckedCrossing>) -> Result<(), Stopped> {
        // A solver that fails without meeting an edge would seem to fail at every edge, or at every edge that
        // ends in one facing. These walks also cannot hang at an edge during a command's first run, which is
        // given minutes.
        for walk in self.net.walks_without_crossing() {
            let ending = self.test(&walk);
            if let Some(found) = self.found.as_mut().filter(|found| found.cause == MistakeCause::Bug) {
                found.cause = match found.run.has_answers() {
                    true => MistakeCause::WrongWithoutCrossing(walk.path()),
                    false => MistakeCause::FailsOnTestMaps(found.run.mistake.clone()),
                };
                return Ok(());
            }
            ending?;
        }
        let total = self.net.crossings.len();
        for &crossing in &self.net.crossings {
            checked.push(CheckedCrossing { crossing, wrong: self.check(&crossing)? });
            (self.harness.notify)(DuelEvent::CheckingEdges { checked: checked.len(), total });
        }
        Ok(())
    }

    fn check(&mut self, crossing: &EdgeCrossing) -> Result<Option<(CrossingMistake, FailedRun)>, Stopped> {
        for attempt in Attempt::ALL {
            let Some(case) = self.net.input_for(crossing, attempt) else { continue };
            let Some(failed) = self.test(&case)? else { continue };
            if let Some(approach) = inputs::stopping_at_the_edge(&case, self.net.tiles_beyond(attempt))
                && let Some(failed) = self.test(&approach)?
            {
                return Ok(Some((CrossingMistake::BeforeTheEdge, failed)));
            }
            let mistake = match (&failed.mistake, attempt) {
                (SolverMistake::Wrong(_), Attempt::FirstEnd) => {
                    // One tile can belong to two edges, so it takes both ends to tell where a crossing leads.
                    let last = self.net.input_for(crossing, Attempt::LastEnd);
                    let last = last.map(|case| self.test(&case)).transpose()?.flatten();
                    mistake::at_the_ends(self.net, crossing, [Some(&failed), last.as_ref()])
                }
                (SolverMistake::Wrong(_), Attempt::LastEnd) => {
                    mistake::at_the_ends(self.net, crossing, [None, Some(&failed)])
                }
                (SolverMistake::Wrong(_), Attempt::Middle) => CrossingMistake::WrongInTheMiddle,
                (SolverMistake::Wrong(_), Attempt::Blocked) => {
                    mistake::when_blocked(self.net, crossing, &failed)
                }
                (mistake, _) => CrossingMistake::NoPassword(mistake.clone()),
            };
            return Ok(Some((mistake, failed)));
        }
        Ok(None)
    }

    /// Runs the solver. Its first failure is diagnosed, and stops the check if the edges are not to blame.
    fn test(&mut self, case: &Case) -> Result<Option<FailedRun>, Stopped> {
        self.harness.judge.use_short_time_limit(self.harness.has_timed_out);
        let failed = self.harness.test(&self.formatting.apply(case.text()))?;
        self.harness.effort.tried += 1;
        if let (Some(run), None) = (&failed, &self.found) {
            let found = self.found.insert(Diagnosis::new(run.clone()));
            // The diagnosis uses the real net, on which a solver that was written for another may hang.
            found.diagnose(&mut self.harness, true)?;
            // Many solvers look for a wall in the row or column that they wrap round, and fail if there is none.
            if found.cause == MistakeCause::Bug
                && !run.has_answers()
                && self.harness.test(&self.formatting.apply(inputs::among_walls(case).text()))?.is_none()
            {
                found.cause = MistakeCause::FailsOnTestMaps(run.mistake.clone());
            }
            if found.cause != MistakeCause::Bug {
                return Err(Stopped);
            }
        }
        Ok(failed)
    }
}
