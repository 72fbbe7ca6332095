//! Builds the inputs that test one crossing.

use super::crossing::EdgeCrossing;
use crate::duel::case::{Case, Point, find, point};
use crate::duel::walk_setup::{WalkScenario, without_walls};
use crate::model::{Action, Cell, Direction, Part, Position};
use crate::render::labels::edge_letter;

/// Where and how an edge is crossed.
#[derive(Clone, Copy, PartialEq)]
pub enum Attempt {
    /// At the ends the walk stops on the first tile beyond the edge, so the password names that tile.
    FirstEnd,
    LastEnd,
    /// Here it goes on for a few tiles, which shows a solver that keeps moving in the old direction.
    Middle,
    /// A wall stands on the tile beyond the middle of the edge.
    Blocked,
}

impl Attempt {
    pub const ALL: [Self; 4] = [Self::FirstEnd, Self::LastEnd, Self::Middle, Self::Blocked];
}

/// A cube's net without walls.
pub struct OpenNet {
    map: Case,
    side: usize,
    start: Position,
    pub crossings: Vec<EdgeCrossing>,
}

impl OpenNet {
    /// The net and size of `map`.
    pub fn new(map: &Case) -> Self {
        let map = map.with_rows(without_walls(&map.rows));
        let cube = map.replay(Part::Two, 0).expect("the input has a part 2");
        let crossings = cube.glued_edges().into_iter().enumerate().flat_map(|(pair, [a, b])| {
            [EdgeCrossing::new(edge_letter(pair), a, b), EdgeCrossing::new(edge_letter(pair), b, a)]
        });
        Self {
            side: cube.cube_side().expect("the input is a monkey map"),
            start: cube.location(),
            crossings: crossings.collect(),
            map,
        }
    }

    /// Four walks round the first tiles of the map, which cross no edge and end in each of the facings.
    pub fn walks_without_crossing(&self) -> [Case; 4] {
        // On a cube of side 1, any step could cross an edge.
        let count = Action::Forward(u64::from(self.side > 1));
        [1, 2, 3, 4].map(|counts| self.map.with_steps(vec![[count]; counts].join(&Action::TurnRight)))
    }

    /// How far along the edge `attempt` crosses it.
    pub fn offset(&self, crossing: &EdgeCrossing, attempt: Attempt) -> usize {
        let middle = self.side / 2;
        // On a small cube the wall could stand on the first tile or the second, and block the way.
        let keeps_start_clear = |&offset: &usize| {
            ![self.start, self.start.ahead(Direction::Right, 1)].contains(&crossing.to.tile(offset))
        };
        match attempt {
            Attempt::FirstEnd => 0,
            Attempt::LastEnd => self.side - 1,
            Attempt::Middle => middle,
            Attempt::Blocked => {
                (middle..self.side).chain(0..middle).find(keeps_start_clear).unwrap_or(middle)
            }
        }
    }

    /// How many tiles the last count reaches past the edge. It never gets across the next face.
    pub fn tiles_beyond(&self, attempt: Attempt) -> u64 {
        if attempt == Attempt::Middle { (self.side as u64 - 1).clamp(1, 3) } else { 1 }
    }

    /// Returns `None` if a wall beyond the edge would stand on the start or cut the walker off, which
    /// can happen only on a cube of side 1 or 2.
    pub fn input_for(&self, crossing: &EdgeCrossing, attempt: Attempt) -> Option<Case> {
        let (offset, mut rows) = (self.offset(crossing, attempt), self.map.rows.clone());
        if attempt == Attempt::Blocked {
            let wall = crossing.to.tile(offset);
            if wall == self.start {
                return None;
            }
            rows[wall.row][wall.column] = Cell::Wall;
        }
        let pose = (point(crossing.from.tile(offset)), crossing.from.facing);
        let scenario = WalkScenario { rows, pose, steps: vec![Action::Forward(self.tiles_beyond(attempt))] };

        // The route may turn only near the borders and the middle of a face, which keeps the search for
        // it small on a cube of any size.
        let side = self.side as isize;
        let is_turning_line = |at: isize| [0, 1, side / 2, side - 2, side - 1].contains(&(at % side));
        let is_junction = |(row, column): Point| is_turning_line(row) && is_turning_line(column);
        // Real paths have no count of 0. The last turn comes before the edge's own tile, so that a walk
        // which stops on that tile tests the turn too. The smallest cubes may leave no room for either.
        let longest = self.side as u64;
        (scenario.to_case_with(1..=longest, |tile| is_junction(tile) && tile != pose.0))
            .or_else(|| scenario.to_case_with(1..=longest, is_junction))
            .or_else(|| scenario.to_case_with(0..=longest, is_junction))
    }
}

/// `case` with about as many walls as a real map has, none of which its path meets in either part.
pub fn among_walls(case: &Case) -> Case {
    let ends = Part::BOTH.map(|part| case.replay(part, case.steps.len()).expect("a cube has both parts"));
    let mut rows = case.rows.clone();
    for (row, column) in find(&case.rows, &[Cell::Open]).step_by(11) {
        let tile = Position { row: row as usize, column: column as usize };
        if !ends.iter().any(|end| end.visited(tile)) {
            rows[tile.row][tile.column] = Cell::Wall;
        }
    }
    case.with_rows(rows)
}

/// `case`, but stopping on the last tile before the edge, unless that leaves no path.
pub fn stopping_at_the_edge(case: &Case, tiles_beyond: u64) -> Option<Case> {
    let [ref earlier @ .., Action::Forward(count)] = case.steps[..] else { return None };
    let steps = match earlier {
        _ if count > tiles_beyond => [earlier, &[Action::Forward(count - tiles_beyond)]].concat(),
        // The walker stands at the edge already, and a real path does not end with a turn.
        [before @ .., _turn] => before.to_vec(),
        [] => return None,
    };
    Some(case.with_steps(steps))
}
