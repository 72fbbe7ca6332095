//! The ways off a cube's net.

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
    pub(super) fn new(letter: char, from: GluedEdge, to: GluedEdge) -> Self {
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
    pub(super) fn tile(&self, offset: usize) -> Position {
        let [first, last] = self.ends;
        let towards = |from: usize, to: usize| if to < from { from - offset } else { to.min(from + offset) };
        Position { row: towards(first.row, last.row), column: towards(first.column, last.column) }
    }
}
