//! The memory in which one input runs alone.

use super::Warehouse;
use super::board::{self, Board, Boards};
use super::long_push::LongPushes;
use super::short_push::PADDING;
use crate::grid::Bytes;
use crate::model::{OutOfMemory, Part, PerPart};

/// One flat, padded grid that holds an input's boards end to end. Their outer walls keep them apart, and the
/// loop that runs both parts needs only one register for the address of their cells.
#[derive(Clone, Default)]
#[repr(align(128))] // Two threads may each write to one of these, so they must share no cache line.
pub struct BoardMemory {
    cells: Bytes,
    long_pushes: LongPushes,
}

impl BoardMemory {
    /// Replaces the boards with those of `warehouse`. This reserves all the memory that running them needs.
    pub fn load(&mut self, warehouse: &Warehouse, parts: PerPart<bool>) -> Result<Boards, OutOfMemory> {
        let mut end = PADDING;
        let boards = PerPart::from_fn(|part| {
            let board = parts[part].then(|| Board::new(warehouse, part, end))?;
            end = board.end();
            Some(board)
        });
        if parts.part2 {
            self.long_pushes.reserve(warehouse.boxes)?;
        }
        board::build_tables(warehouse, boards, self.cells.try_reuse(end + PADDING)?);
        Ok(boards)
    }

    /// Like [`load`](Self::load), for the board of one `part`.
    pub fn load_part(&mut self, warehouse: &Warehouse, part: Part) -> Result<Board, OutOfMemory> {
        Ok(self.load(warehouse, PerPart::only(part))?[part].expect("the part was asked for"))
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Borrows the cells and the state of the long pushes at the same time.
    pub fn cells_and_pushes(&mut self) -> (&mut [u8], &mut LongPushes) {
        (&mut self.cells, &mut self.long_pushes)
    }
}
