//! Where a step over an edge lands, and facing which way.

use super::Map;
use crate::grid::Stride;
use crate::model::Direction;

/// A tile's index and a facing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pose(u32);

impl Pose {
    /// The limit on cells keeps `at`, padding included, under 2^30.
    #[inline(always)]
    pub fn new(at: usize, facing: Direction) -> Self {
        Self((at as u32) << 2 | facing as u32)
    }

    #[inline(always)]
    pub fn at(self) -> usize {
        (self.0 >> 2) as usize
    }

    #[inline(always)]
    pub fn facing(self) -> Direction {
        Direction::from_index(self.0 as usize)
    }
}

/// One part's seams. A row or column has just one outer edge in each direction, so the table is as
/// long as the map's outline, not its area.
#[derive(Clone, Default)]
pub struct Seams {
    /// For each direction, the landing from each row or column.
    landings: Vec<Pose>,
    first_landing: [usize; 4],
    stride: Stride,
    /// Steps over blanks inside a row or column, sorted by where they start. No cube has any.
    pub gaps: Vec<(Pose, Pose)>,
}

impl Seams {
    /// Sizes the table for `map`, and returns the landings to fill in for each direction.
    pub fn reset(&mut self, map: &Map) -> ([&mut [Pose]; 4], &mut Vec<(Pose, Pose)>) {
        let (rows, columns) = (map.spans.len(), map.width);
        self.stride = Stride::new(map.stride);
        self.gaps.clear();
        self.landings.resize(2 * (rows + columns), Pose::default());
        // Rows are looked up as the grid numbers them, from 1, below its padding.
        self.first_landing = [2 * columns - 1, 0, 2 * columns + rows - 1, columns];
        let (vertical, horizontal) = self.landings.split_at_mut(2 * columns);
        let ((down, up), (right, left)) = (vertical.split_at_mut(columns), horizontal.split_at_mut(rows));
        ([right, down, left, up], &mut self.gaps)
    }

    /// The landing from `edge`. `in_line` is any tile of the same run: the division need not wait for
    /// the jump that finds the edge.
    #[inline(always)]
    pub fn cross(&self, in_line: usize, edge: usize, facing: Direction) -> Pose {
        if !self.gaps.is_empty()
            && let Ok(gap) = self.gaps.binary_search_by_key(&Pose::new(edge, facing), |&(from, _)| from)
        {
            return self.gaps[gap].1;
        }
        let (row, column) = self.stride.split(in_line);
        let line = std::hint::select_unpredictable(facing.is_vertical(), column, row);
        self.landings[self.first_landing[facing as usize] + line]
    }
}
