//! Runs one part a move at a time, for [`Replay`](crate::Replay).

use std::sync::Arc;

use super::Warehouse;
use super::board::Board;
use super::board_memory::BoardMemory;
use super::cell::{FLOOR, STAY, contents, probe, room};
use super::history::Pushed;
use crate::model::{Action, Cell, OutOfMemory, Part, Position, Step};

#[derive(Clone)]
pub struct Stepper {
    /// The input never changes, so clones share it.
    warehouse: Arc<Warehouse>,
    memory: BoardMemory,
    board: Board,
    part: Part,
    score: u64,
}

impl Stepper {
    pub fn new(warehouse: Arc<Warehouse>, part: Part) -> Result<Self, OutOfMemory> {
        let mut memory = BoardMemory::default();
        let board = memory.load_part(&warehouse, part)?;
        Ok(Self { score: board.score(memory.cells()), warehouse, memory, board, part })
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut copy = Self::new(Arc::clone(&self.warehouse), self.part)?;
        copy.memory.cells_and_pushes().0.copy_from_slice(self.memory.cells());
        Ok(Self { board: self.board, score: self.score, ..copy })
    }

    /// Goes back to before the first move.
    pub fn rewind(&mut self) {
        self.board = self.memory.load_part(&self.warehouse, self.part).expect("the memory is reserved");
        self.memory.cells_and_pushes().1.forget_history();
        self.score = self.board.score(self.memory.cells());
    }

    pub fn step_count(&self) -> usize {
        self.warehouse.moves.len
    }

    pub fn score(&self) -> u64 {
        self.score
    }

    pub fn size(&self) -> (usize, usize) {
        (self.board.width, self.board.height)
    }

    pub fn position(&self) -> Position {
        self.board.position(self.board.robot)
    }

    pub fn cell(&self, position: Position) -> Cell {
        let at = self.board.index(position);
        if at == self.board.robot { Cell::Robot } else { contents(self.memory.cells()[at], self.part) }
    }

    /// Makes move `index`, which must be the one after the last made.
    pub fn step(&mut self, index: usize) -> Option<Step> {
        let direction = self.warehouse.moves.get(index)?;
        let offset = direction.offset(self.board.width);
        let ahead = self.board.robot.wrapping_add_signed(offset);
        let (cells, long_pushes) = self.memory.cells_and_pushes();
        // The bits of the cell ahead tell whether it is blocked outright, is empty, or holds a box to push.
        let result = match cells[ahead] & probe(room(direction)) {
            STAY => Pushed { moved: false, boxes: 0 },
            FLOOR.. => Pushed { moved: true, boxes: 0 },
            _ => long_pushes.push(self.part, cells, ahead, offset),
        };
        if result.moved {
            self.board.robot = ahead;
        }
        let pushed = if result.moved { result.boxes } else { 0 };
        let (rows, columns) = direction.step();
        // A box scores 100 for each row and 1 for each column, so the score follows without a scan.
        let gain_per_box = (100 * rows + columns) as i64;
        self.score = self.score.wrapping_add_signed(gain_per_box * pushed as i64);
        let step = Step::new(index + 1, Action::Move(direction), self.position(), direction, self.score);
        Some(Step { pushed, blocked: !result.moved, ..step })
    }
}
