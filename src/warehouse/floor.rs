//! The memory in which one input runs alone.

use super::Warehouse;
use super::board::{self, Board, Boards};
use super::far::Far;
use super::near::PADDING;
use crate::grid::Bytes;
use crate::model::{OutOfMemory, PerPart};

/// One flat, padded grid that holds an input's boards end to end. Their outer walls keep them apart, and
/// one base address serves both.
#[derive(Clone, Default)]
#[repr(align(128))] // Two threads write to a floor each, which must share no cache line.
pub struct Floor {
    cells: Bytes,
    far: Far,
}

impl Floor {
    /// Replaces the boards on this floor with those of `warehouse`. Running them cannot fail.
    pub fn lay(&mut self, warehouse: &Warehouse, parts: PerPart<bool>) -> Result<Boards, OutOfMemory> {
        let mut end = PADDING;
        let boards = PerPart::from_fn(|part| {
            let board = parts[part].then(|| Board::new(warehouse, part, end))?;
            end = board.end();
            Some(board)
        });
        if parts.part2 {
            self.far.reserve(warehouse.boxes)?;
        }
        board::build_tables(warehouse, boards, self.cells.try_reuse(end + PADDING)?);
        Ok(boards)
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// All that a move needs.
    pub fn open(&mut self) -> (&mut [u8], &mut Far) {
        (&mut self.cells, &mut self.far)
    }
}
