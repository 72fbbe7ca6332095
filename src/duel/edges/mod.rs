//! Tests each of the 14 ways off a cube's net on its own, and says how a wrong one is wrong.
//!
//! Every input is the net with no walls, or with one. Its path stays on the map until the last count,
//! which takes the walker over the edge under test. So no input depends on any other glued edge, and
//! the password tells where the solver's walker arrived.

mod inputs;
mod problem;

use self::inputs::{Attempt, OpenNet};
pub use self::problem::EdgeProblem;
use super::case::Case;
use super::diagnose::{Cause, diagnose};
use super::investigate::Event;
use super::judge::{FailedRun, Judge, Mistake};
use super::spelling::Spelling;
use crate::model::{Direction, GluedEdge, Position};

/// One of the two ways over a pair of glued edges.
#[derive(Clone, Copy, PartialEq)]
pub struct EdgeCrossing {
    pub letter: char,
    pub from: EdgeSide,
    pub to: EdgeSide,
}

/// The tiles along an edge. A walker that leaves by one side's first tile arrives on the other's first.
#[derive(Clone, Copy, PartialEq)]
pub struct EdgeSide {
    pub ends: [Position; 2],
    /// The walker's facing there: off the map as it leaves, and onto the map as it arrives.
    pub facing: Direction,
}

impl EdgeCrossing {
    /// The crossing from one edge to the other, with the tiles that it leaves by in reading order.
    fn new(letter: char, from: GluedEdge, to: GluedEdge) -> Self {
        let is_backwards = matches!(from.along, Direction::Left | Direction::Up);
        let ends =
            |edge: GluedEdge| if is_backwards { [edge.last, edge.first] } else { [edge.first, edge.last] };
        Self {
            letter,
            from: EdgeSide { ends: ends(from), facing: from.outward },
            to: EdgeSide { ends: ends(to), facing: to.outward.reversed() },
        }
    }
}

impl EdgeSide {
    /// The tile that lies `offset` tiles from the first end.
    fn tile(&self, offset: usize) -> Position {
        let [first, last] = self.ends;
        let towards = |from: usize, to: usize| if to < from { from - offset } else { to.min(from + offset) };
        Position { row: towards(first.row, last.row), column: towards(first.column, last.column) }
    }
}

pub struct CheckedCrossing<F> {
    pub crossing: EdgeCrossing,
    /// How the solver goes wrong there, and a run that shows it. `None` if it is right.
    pub wrong: Option<(EdgeProblem, F)>,
}

/// Why not all crossings were checked.
pub enum EdgesStop<J: Judge> {
    Judge(J::Stop),
    /// The first failure was no bug, but came from how the solver reads its input or prints.
    NoBug(Cause, J::Failed),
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
    fn check(&mut self, crossing: &EdgeCrossing) -> Result<Option<(EdgeProblem, J::Failed)>, EdgesStop<J>> {
        for attempt in Attempt::ALL {
            let Some(case) = self.net.input_for(crossing, attempt) else { continue };
            let Some(failed) = self.test(&case)? else { continue };
            if let Some(approach) = inputs::stopping_at_the_edge(&case, self.net.tiles_beyond(attempt))
                && let Some(failed) = self.test(&approach)?
            {
                return Ok(Some((EdgeProblem::BeforeTheEdge, failed)));
            }
            let problem = match (failed.mistake(), attempt) {
                (Mistake::Wrong(_), Attempt::FirstEnd) => {
                    // One tile can belong to two edges, so it takes both ends to tell where a crossing leads.
                    let last = self.net.input_for(crossing, Attempt::LastEnd);
                    let last = last.map(|case| self.test(&case)).transpose()?.flatten();
                    problem::at_the_ends(self.net, crossing, [Some(&failed), last.as_ref()])
                }
                (Mistake::Wrong(_), Attempt::LastEnd) => {
                    problem::at_the_ends(self.net, crossing, [None, Some(&failed)])
                }
                (Mistake::Wrong(_), Attempt::Middle) => EdgeProblem::WrongInTheMiddle,
                (Mistake::Wrong(_), Attempt::Blocked) => problem::when_blocked(self.net, crossing, &failed),
                (mistake, _) => EdgeProblem::NoPassword(mistake.clone()),
            };
            return Ok(Some((problem, failed)));
        }
        Ok(None)
    }

    /// Runs the solver. Its first failure is diagnosed, in case the edges are not to blame.
    fn test(&mut self, case: &Case) -> Result<Option<J::Failed>, EdgesStop<J>> {
        self.judge.use_short_time_limit(self.has_hung);
        let failed = self.judge.test(&self.spelling.apply(case.text())).map_err(EdgesStop::Judge)?;
        let Some(failed) = failed else { return Ok(None) };
        self.has_hung |= *failed.mistake() == Mistake::TimeOut;
        if std::mem::replace(&mut self.is_diagnosed, true) {
            return Ok(Some(failed));
        }
        // The diagnosis uses the real net, on which a solver that was written for another may hang.
        self.judge.use_short_time_limit(true);
        match diagnose(self.judge, &failed).map_err(EdgesStop::Judge)?.cause {
            Cause::Bug { .. } => Ok(Some(failed)),
            cause => Err(EdgesStop::NoBug(cause, failed)),
        }
    }
}
