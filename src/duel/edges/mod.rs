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
use super::diagnose::{Diagnosis, MistakeCause, diagnose};
use super::judge::{FailedRun, Judge, SolverMistake};
use super::plan::Event;
use super::spelling::Spelling;

pub struct CheckedCrossing<F> {
    pub crossing: EdgeCrossing,
    /// How the solver goes wrong there, and a run that shows it. `None` if it is right.
    pub wrong: Option<(CrossingMistake, F)>,
}

/// Why not all crossings were checked.
pub enum EdgesStop<J: Judge> {
    Judge(J::Stop),
    /// The first failure was no bug, but came from how the solver reads its input or prints.
    NoBug(MistakeCause, J::Failed),
}

/// Checks the crossings of the real net, or those of `input`, and adds each to `checked`.
///
/// The judge must compare part 2 alone, and `input` must be a monkey map that has a part 2.
pub fn check_edges<J: Judge>(
    judge: &mut J,
    input: Option<&[u8]>,
    spelling: &Spelling,
    checked: &mut Vec<CheckedCrossing<J::Failed>>,
    notify: &mut dyn FnMut(Event),
) -> Result<(), EdgesStop<J>> {
    let net = OpenNet::new(input);
    let spelling = input.filter(|_| spelling.is_plain()).map_or_else(|| spelling.clone(), Spelling::of);
    let mut checker = Checker { judge, net: &net, spelling, has_hung: false, is_diagnosed: false };
    // The first input crosses no edge. It shows whether the solver can read these inputs at all, and it
    // will not hang at an edge during a command's first run, which is given minutes. If it shows a bug,
    // that bug will show again on the way to each edge.
    checker.test(&net.short_walk())?;
    for &crossing in &net.crossings {
        checked.push(CheckedCrossing { crossing, wrong: checker.check(&crossing)? });
        notify(Event::CheckingEdges { checked: checked.len(), total: net.crossings.len() });
    }
    Ok(())
}

struct Checker<'a, J> {
    judge: &'a mut J,
    net: &'a OpenNet,
    spelling: Spelling,
    has_hung: bool,
    is_diagnosed: bool,
}

impl<J: Judge> Checker<'_, J> {
    fn check(
        &mut self,
        crossing: &EdgeCrossing,
    ) -> Result<Option<(CrossingMistake, J::Failed)>, EdgesStop<J>> {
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
    fn test(&mut self, case: &Case) -> Result<Option<J::Failed>, EdgesStop<J>> {
        self.judge.use_short_time_limit(self.has_hung);
        let failed = self.judge.test(&self.spelling.apply(case.text())).map_err(EdgesStop::Judge)?;
        let Some(failed) = failed else { return Ok(None) };
        self.has_hung |= *failed.mistake() == SolverMistake::TimeOut;
        if std::mem::replace(&mut self.is_diagnosed, true) {
            return Ok(Some(failed));
        }
        // The diagnosis uses the real net, on which a solver that was written for another may hang.
        self.judge.use_short_time_limit(true);
        match diagnose(self.judge, &failed).map_err(EdgesStop::Judge)? {
            Diagnosis { cause: MistakeCause::Bug { .. }, .. } => Ok(Some(failed)),
            Diagnosis { cause, run, .. } => Err(EdgesStop::NoBug(cause, run.unwrap_or(failed))),
        }
    }
}
