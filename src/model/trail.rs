//! Where a robot or a walker has been.

use bitvec::vec::BitVec;

use super::{OutOfMemory, Position};

/// The cells of a board that have been stood on.
#[derive(Clone)]
pub(crate) struct Trail {
    visited: BitVec,
    width: usize,
    height: usize,
}

impl Trail {
    pub fn new(width: usize, height: usize) -> Result<Self, OutOfMemory> {
        let words = bytemuck::try_zeroed_vec((width * height).div_ceil(usize::BITS as usize));
        Ok(Self { visited: BitVec::from_vec(words.map_err(|()| OutOfMemory)?), width, height })
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut copy = Self::new(self.width, self.height)?;
        copy.visited.copy_from_bitslice(&self.visited);
        Ok(copy)
    }

    pub fn clear(&mut self) {
        self.visited.fill(false);
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn is_on_board(&self, Position { row, column }: Position) -> bool {
        row < self.height && column < self.width
    }

    pub fn mark(&mut self, position: Position) {
        debug_assert!(self.is_on_board(position));
        self.visited.set(position.row * self.width + position.column, true);
    }

    pub fn has_visited(&self, position: Position) -> bool {
        self.is_on_board(position) && self.visited[position.row * self.width + position.column]
    }
}
