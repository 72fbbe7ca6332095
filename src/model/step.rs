//! What a [`Replay`](crate::Replay) reports.

use std::fmt;

use super::{Direction, Position};

/// One instruction of an input. It displays as it is written there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// A warehouse move.
    Move(Direction),
    /// A monkey map count.
    Forward(u64),
    /// `L`
    TurnLeft,
    /// `R`
    TurnRight,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(direction) => direction.arrow().fmt(f),
            Self::Forward(count) => count.fmt(f),
            Self::TurnLeft => 'L'.fmt(f),
            Self::TurnRight => 'R'.fmt(f),
        }
    }
}

/// One move, count or turn, and the state after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The step's number, counted from 1.
    pub number: usize,
    /// The instruction.
    pub action: Action,
    /// Where the robot or the walker now stands.
    pub position: Position,
    /// The walker's facing, or the direction of the robot's move.
    pub facing: Direction,
    /// The answer if the input ended here.
    pub score: u64,
    /// Whether a wall stopped the move, or cut the count short.
    pub blocked: bool,
    /// Warehouse: how many boxes moved.
    pub pushed: usize,
    /// Monkey map: the wall that cut the count short.
    pub wall: Option<Position>,
    /// Monkey map: the edges crossed, in order, leaving out those of skipped laps.
    ///
    /// A long count crosses each gap in its row or column up to twice. Like any `Vec`, this list aborts the
    /// process if it cannot grow. [`advance_to`](crate::Replay::advance_to) and `seek` do not build it.
    pub crossings: Vec<Crossing>,
    /// Monkey map: whole laps of a long count that were skipped, as they change nothing.
    pub laps_skipped: u64,
}

impl Step {
    pub(crate) fn new(
        number: usize,
        action: Action,
        position: Position,
        facing: Direction,
        score: u64,
    ) -> Self {
        Self {
            number,
            action,
            position,
            facing,
            score,
            blocked: false,
            pushed: 0,
            wall: None,
            crossings: Vec::new(),
            laps_skipped: 0,
        }
    }

    /// Whether the wall that cut the count short lies beyond an edge, so that it blocked a crossing.
    pub(crate) fn is_blocked_at_edge(&self) -> bool {
        self.wall.is_some_and(|wall| wall != self.position.ahead(self.facing, 1))
    }
}

/// A step off an edge of a monkey map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossing {
    /// The last tile before the edge.
    pub from: Position,
    /// The facing on that last tile.
    pub heading: Direction,
    /// The tile landed on.
    pub to: Position,
    /// The facing after landing.
    pub facing: Direction,
}

/// One of a pair of edges that meet when the net is folded: `first` meets `first`, `last` meets `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GluedEdge {
    /// The tile at one end.
    pub first: Position,
    /// The tile at the other end.
    pub last: Position,
    /// The direction from `first` to `last`, which is defined even if they are the same tile.
    pub along: Direction,
    /// The direction that leads off the map.
    pub outward: Direction,
}

impl GluedEdge {
    /// Whether a step from `tile` with this `heading` goes over this edge.
    pub fn is_crossed_from(&self, tile: Position, heading: Direction) -> bool {
        let between = |value, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&value);
        heading == self.outward
            && between(tile.row, self.first.row, self.last.row)
            && between(tile.column, self.first.column, self.last.column)
    }
}
