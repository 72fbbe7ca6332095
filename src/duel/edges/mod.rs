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
use super::formatting::Formatting;
use super::found::{Conclusion, Effort, Found};
use super::judge::{FailedRun, Harness, Judge, SolverMistake};
use super::plan::Event;
use crate::model::{Options, Part};

pub struct CheckedCrossing<F> {
    pub crossing: EdgeCrossing,
    /// How the solver goes wrong there, and a run that shows it. `None` if it is right.
    pub wrong: Option<(CrossingMistake, F)>,
}

/// Checks the crossings of the real net, or those of `input`, and adds each to `checked`. The conclusion holds
/// the first failure. Unless its cause is a bug, the check has ended there.
///
/// `input` must be a monkey map that has a part 2.
pub fn check_edges<J: Judge>(
    judge: &mut J,
    input: Option<&[u8]>,
    formatting: &Formatting,
    checked: &mut Vec<CheckedCrossing<J::Failed>>,
    notify: &mut dyn FnMut(Event),
) -> Conclusion<J> {
    let (net, harness) = (&OpenNet::new(input), Harness::new(judge, Options::default().part(Part::Two)));
    let formatting =
        input.filter(|_| formatting.is_plain()).map_or_else(|| formatting.clone(), Formatting::of);
    let mut checker = Checker { harness, net, formatting, has_hung: false, found: None, tried: 0 };
    let stop = checker.check_all(checked, notify).err().flatten();
    let effort = Effort { tried: checker.tried, runs: checker.harness.runs, ..Effort::default() };
    Conclusion { found: checker.found, effort, stop }
}

/// Why not all crossings were checked: the judge's reason, or `None` for a failure that is no bug.
type Stop<J> = Option<<J as Judge>::Stop>;

struct Checker<'a, J: Judge> {
    harness: Harness<'a, J>,
    net: &'a OpenNet,
    formatting: Formatting,
    has_hung: bool,
    found: Option<Found<J::Failed>>,
    tried: usize,
}

impl<J: Judge> Checker<'_, J> {
    fn check_all(
        &mut self,
        checked: &mut Vec<CheckedCrossing<J::Failed>>,
        notify: &mut dyn FnMut(Event),
    ) -> Result<(), Stop<J>> {
        // A solver that fails without meeting an edge would seem to fail at every edge, or at every edge that
        // ends in one facing. These walks also cannot hang at an edge during a command's first run, which is
        // given minutes.
        for walk in self.net.walks_without_crossing() {
            let ending = self.test(&walk);
            if let Some(Found { run, cause, .. }) = &mut self.found {
                if *cause == MistakeCause::Bug {
                    *cause = match run.mistake() {
                        SolverMistake::Wrong(_) => MistakeCause::WrongWithoutCrossing(walk.path()),
                        mistake => MistakeCause::FailsOnTestMaps(mistake.clone()),
                    };
                }
                let wrong = Some((CrossingMistake::BeforeTheEdge, run.clone()));
                checked.extend(
                    self.net
                        .crossings
                        .iter()
                        .map(|&crossing| CheckedCrossing { crossing, wrong: wrong.clone() }),
                );
                return ending.map(drop);
            }
            ending?;
        }
        for &crossing in &self.net.crossings {
            checked.push(CheckedCrossing { crossing, wrong: self.check(&crossing)? });
            notify(Event::CheckingEdges { checked: checked.len(), total: self.net.crossings.len() });
        }
        Ok(())
    }

    fn check(&mut self, crossing: &EdgeCrossing) -> Result<Option<(CrossingMistake, J::Failed)>, Stop<J>> {
        for attempt in Attempt::ALL {
            let Some(case) = self.net.input_for(crossing, attempt) else { continue };
            let Some(failed) = self.test(&case)? else { continue };
            if let Some(approach) = inputs::stopping_at_the_edge(&case, self.net.tiles_beyond(attempt))
                && let Some(failed) = self.test(&approach)?
            {
                return Ok(Some((CrossingMistake::BeforeTheEdge, failed)));
            }
            let mistake = match (failed.mistake(), attempt) {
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

    /// Runs the solver. Its first failure is diagnosed, in case the edges are not to blame.
    fn test(&mut self, case: &Case) -> Result<Option<J::Failed>, Stop<J>> {
        self.harness.judge.use_short_time_limit(self.has_hung);
        let failed = self.harness.test(&self.formatting.apply(case.text()))?;
        self.tried += 1;
        self.has_hung |= failed.as_ref().is_some_and(|run| *run.mistake() == SolverMistake::TimeOut);
        if let (Some(run), None) = (&failed, &self.found) {
            let found = self.found.insert(Found::new(run.clone(), self.harness.options));
            // The diagnosis uses the real net, on which a solver that was written for another may hang.
            found.diagnose(&mut self.harness, true)?;
            if found.cause != MistakeCause::Bug {
                return Err(None);
            }
        }
        Ok(failed)
    }
}
