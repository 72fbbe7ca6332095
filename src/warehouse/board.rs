//! Builds each part's grid with its jump table, and scores it.

use fearless_simd::prelude::*;

use super::Warehouse;
use super::cell::{BOX, RIGHT_HALF, WALL, room};
use super::frontier::Frontier;
use crate::model::Direction::{Down, Left, Right, Up};
use crate::model::{OutOfMemory, Part, PerPart};
use crate::simd;

/// Wall bytes before the first board and after the last. Pushes look several rows ahead without a
/// branch; one that would look beyond even these takes the general path.
pub const PADDING: usize = 1024;

/// Where one part of one input lies on a [`Floor`], and where its robot stands.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub start: usize,
    pub width: usize,
    pub height: usize,
    /// An index into the whole floor.
    pub robot: usize,
}

/// The boards of parts 1 and 2, where wanted.
pub type Boards = PerPart<Option<Board>>;

/// One flat, padded grid that holds any number of boards end to end. Their outer walls keep them
/// apart, and one base address serves them all.
#[derive(Clone, Default)]
pub struct Floor {
    pub(super) cells: Vec<u8>,
    pub(super) frontier: Frontier,
    widened: Vec<[u8; 2]>,
}

impl Floor {
    pub fn clear(&mut self) {
        self.cells.clear();
    }

    #[inline(never)] // So that profiles show this phase by name.
    pub fn lay_boards(&mut self, warehouse: &Warehouse, parts: PerPart<bool>) -> Result<Boards, OutOfMemory> {
        let mut lay = |part| parts[part].then(|| self.lay_board(warehouse, part)).transpose();
        Ok(PerPart { part1: lay(Part::One)?, part2: lay(Part::Two)? })
    }

    pub(super) fn lay_board(&mut self, warehouse: &Warehouse, part: Part) -> Result<Board, OutOfMemory> {
        let (contents, scale) = if part == Part::Two && !warehouse.already_wide {
            self.widened.clear();
            self.widened.try_reserve(warehouse.cells.len())?;
            simd::dispatch!(simd => widen(simd, &warehouse.cells, &mut self.widened));
            (self.widened.as_flattened(), 2)
        } else {
            (&warehouse.cells[..], 1)
        };
        let width = warehouse.width * scale;
        let start = self.cells.len().saturating_sub(PADDING).max(PADDING);
        self.cells.try_reserve(start + contents.len() + PADDING - self.cells.len())?;
        self.cells.resize(start + contents.len() + PADDING, WALL);
        let cells = &mut self.cells[start..][..contents.len()];
        let box_width = if part == Part::Two { 2 } else { 1 };
        simd::dispatch!(simd => build_jump_table(simd, contents, width, box_width, cells));
        Ok(Board { start, width, height: contents.len() / width, robot: start + warehouse.robot * scale })
    }

    /// The sum of `100 * row + column` over the boxes.
    #[inline(never)] // So that profiles show this phase by name.
    pub(super) fn score(&self, board: Board) -> u64 {
        let cells = &self.cells[board.start..][..board.width * board.height];
        simd::dispatch!(simd => score_boxes(simd, cells, board.width))
    }
}

#[inline(always)]
fn widen<S: Simd>(_: S, narrow: &[u8], wide: &mut Vec<[u8; 2]>) {
    wide.resize(narrow.len(), [0; 2]);
    for (pair, &cell) in wide.iter_mut().zip(narrow) {
        *pair = [cell, if cell == BOX { RIGHT_HALF } else { cell }];
    }
}

/// Copies `contents` to `cells`, adding the room bits. The outer rows of `cells` are already wall.
#[inline(always)]
fn build_jump_table<S: Simd>(_: S, contents: &[u8], width: usize, box_width: usize, cells: &mut [u8]) {
    let inner = contents.len() - 2 * width;
    let from = |start: usize| &contents[start..][..inner];
    let (above, here, below) = (from(0), from(width), from(2 * width));
    let (left, right) = (from(width - box_width), from(width + box_width));
    let cells = &mut cells[width..][..inner];
    for at in 0..inner {
        let open = |beyond: &[u8], direction| if beyond[at] == WALL { 0 } else { room(direction) };
        let rooms = open(right, Right) | open(below, Down) | open(left, Left) | open(above, Up);
        cells[at] = if here[at] == WALL { WALL } else { here[at] | rooms };
    }
}

#[inline(always)]
fn score_boxes<S: Simd>(simd: S, cells: &[u8], width: usize) -> u64 {
    // Bit `k` of a column number is set in the columns that mask `k` selects.
    const COLUMN_BITS: [u64; 6] = [
        0xaaaa_aaaa_aaaa_aaaa,
        0xcccc_cccc_cccc_cccc,
        0xf0f0_f0f0_f0f0_f0f0,
        0xff00_ff00_ff00_ff00,
        0xffff_0000_ffff_0000,
        0xffff_ffff_0000_0000,
    ];
    let mut sum = 0;
    for row in 0..cells.len() / width {
        for column in (0..width).step_by(simd::CHUNK) {
            let chunk = simd::load(simd, cells, row * width + column, WALL);
            let boxes = (chunk & BOX).simd_ne(0).to_bitmask() & simd::low_bits(width - column);
            sum += u64::from(boxes.count_ones()) * (100 * row as u64 + column as u64);
            for (bit, columns) in COLUMN_BITS.iter().enumerate() {
                sum += u64::from((boxes & columns).count_ones()) << bit;
            }
        }
    }
    sum
}
