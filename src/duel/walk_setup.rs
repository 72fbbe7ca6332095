//! Builds a short monkey map input that leads up to a given stretch of walk.
//!
//! The route there crosses no edge and meets no wall, so that it is unlikely to hold a bug itself.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;

use bitvec::bitvec;

use crate::{Action, Cell, Direction, Part, Position, Puzzle};

use super::case::{Case, CellRows, Point, ahead, cell_at, count_of, find, point};

/// No route is searched for if the number of tiles times the largest count is above this.
const MOST_WORK: u64 = 20_000_000;

type WalkerPose = (Point, Direction);

/// A map, and the steps that a walker takes from a given place. The first step is a count.
pub struct WalkScenario {
    pub rows: CellRows,
    pub pose: WalkerPose,
    pub steps: Vec<Action>,
}

impl WalkScenario {
    /// The last `counts` of `case`, on a map with only the walls that they meet.
    pub fn ending_of(case: &Case, part: Part, counts: usize) -> Option<Self> {
        let skipped = (0..case.steps.len())
            .rev()
            .filter(|&step| count_of(case.steps[step]).is_some())
            .nth(counts - 1)?;
        let mut replay = case.replay(part, skipped)?;
        let pose = (point(replay.location()), replay.facing()?);
        let mut rows = without_walls(&case.rows);
        for Position { row, column } in replay.by_ref().filter_map(|step| step.wall) {
            rows[row][column] = Cell::Wall;
        }
        Some(Self { rows, pose, steps: case.steps[skipped..].to_vec() })
    }

    /// The same scenario on a smaller cube. Whatever was near an edge keeps its distance from that edge.
    pub fn on_side(&self, old: usize, new: usize) -> Self {
        let (old, new) = (old as isize, new as isize);
        let scaled = |at: isize| {
            let (face, offset) = (at / old, at % old);
            face * new
                + if offset < old / 2 {
                    offset.min(new / 2)
                } else {
                    new - 1 - (old - 1 - offset).min(new / 2)
                }
        };
        let faces = self.rows.iter().step_by(old as usize).flat_map(|row| {
            let row =
                row.iter().step_by(old as usize).flat_map(|&tile| std::iter::repeat_n(tile, new as usize));
            std::iter::repeat_n(row.collect(), new as usize)
        });
        let mut rows = without_walls(&faces.collect());
        for (row, column) in find(&self.rows, &[Cell::Wall]) {
            rows[scaled(row) as usize][scaled(column) as usize] = Cell::Wall;
        }
        let ((row, column), facing) = self.pose;
        let steps = self
            .steps
            .iter()
            .map(|&step| count_of(step).map_or(step, |count| Action::Forward(count.min(new as u64))));
        Self { rows, pose: ((scaled(row), scaled(column)), facing), steps: steps.collect() }
    }

    /// An input that walks to the scenario and takes its steps. It has the fewest counts that will do, and
    /// none is above `longest`.
    pub fn to_case(&self, longest: u64) -> Option<Case> {
        let work = ((self.rows[0].len() * self.rows.len()) as u64).saturating_mul(longest);
        if work > MOST_WORK { None } else { self.to_case_with(1..=longest, |_| true) }
    }

    /// Like [`to_case`](Self::to_case), but the route uses only these `counts`, and turns only on the tiles
    /// allowed. It is found by a breadth-first search.
    pub fn to_case_with(
        &self,
        counts: RangeInclusive<u64>,
        may_turn_at: impl Fn(Point) -> bool,
    ) -> Option<Case> {
        let (width, start) = (self.rows[0].len(), find(&self.rows, &[Cell::Open]).next()?);
        let index = |((row, column), facing): WalkerPose| {
            (row as usize * width + column as usize) * 4 + facing as usize
        };
        let first = (start, Direction::Right);
        let mut seen = bitvec![0; width * self.rows.len() * 4];
        seen.set(index(first), true);
        let mut came_from: HashMap<WalkerPose, (WalkerPose, [Action; 2])> = HashMap::new();
        let mut queue = VecDeque::from([first]);
        let joins = |pose| Some((pose, self.first_count_from(pose, *counts.end())?));
        let mut joined = joins(first);
        while joined.is_none() {
            let pose @ (at, facing) = queue.pop_front()?;
            let turns =
                [(Action::TurnRight, facing.clockwise()), (Action::TurnLeft, facing.counterclockwise())];
            let line = counts.clone().map(|count| (count, ahead(at, facing, count as isize)));
            for (count, tile) in line.take_while(|&(_, tile)| self.is_open(tile)) {
                for (turn, turned) in turns {
                    let next = (tile, turned);
                    if may_turn_at(tile) && !seen.replace(index(next), true) {
                        came_from.insert(next, (pose, [Action::Forward(count), turn]));
                        queue.push_back(next);
                        joined = joined.or_else(|| joins(next));
                    }
                }
            }
        }
        let (mut pose, first_count) = joined?;
        let mut steps = [&[Action::Forward(first_count)], &self.steps[1..]].concat();
        while let Some(&(before, leg)) = came_from.get(&pose) {
            steps.splice(..0, leg);
            pose = before;
        }
        Some(Case { puzzle: Puzzle::MonkeyMap, rows: self.rows.clone(), steps })
    }

    /// The walker can join the scenario anywhere on the line of its first count. This is the count that it
    /// then needs, if it can join from this pose.
    fn first_count_from(&self, (at, facing): WalkerPose, longest: u64) -> Option<u64> {
        let (goal, heading) = self.pose;
        let (down, right) = heading.step();
        let distance = (goal.0 - at.0) * down + (goal.1 - at.1) * right;
        let count = count_of(self.steps[0])?.checked_add_signed(distance as i64)?;
        let joins =
            facing == heading && ahead(at, facing, distance) == goal && (1..=longest).contains(&count);
        (joins && (distance.min(0)..=distance.max(0)).all(|steps| self.is_open(ahead(at, facing, steps))))
            .then_some(count)
    }

    fn is_open(&self, at: Point) -> bool {
        cell_at(&self.rows, at) == Cell::Open
    }
}

pub fn without_walls(rows: &CellRows) -> CellRows {
    rows.iter()
        .map(|row| row.iter().map(|&tile| if tile == Cell::Wall { Cell::Open } else { tile }).collect())
        .collect()
}
