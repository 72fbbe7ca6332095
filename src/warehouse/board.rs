//! Builds each part's grid with its jump table, and scores it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Warehouse;
use super::cell::{BOX, WALL, room};
use crate::model::Direction::{Down, Left, Right, Up};
use crate::model::{Part, PerPart, Position};
use crate::simd;

/// Where the grid for one part of one input lies in a larger array of cells, and where its robot stands.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub start: usize,
    pub width: usize,
    pub height: usize,
    /// Like `start`, this is an index into the whole array.
    pub robot: usize,
}

/// The board of each part that is to be solved.
pub type Boards = PerPart<Option<Board>>;

impl Board {
    /// Works out where the board lies. [`build_tables`] fills it in.
    pub fn new(warehouse: &Warehouse, part: Part, start: usize) -> Self {
        let scale = if part == Part::Two && !warehouse.already_wide { 2 } else { 1 };
        let height = warehouse.cells.len() / warehouse.width;
        Self { start, width: warehouse.width * scale, height, robot: start + warehouse.robot * scale }
    }

    pub fn end(self) -> usize {
        self.start + self.width * self.height
    }

    /// Where `position`, which must be on this board, lies in the array.
    pub fn index(self, position: Position) -> usize {
        self.start + position.row * self.width + position.column
    }

    /// The inverse of [`index`](Self::index).
    pub fn position(self, index: usize) -> Position {
        Position { row: (index - self.start) / self.width, column: (index - self.start) % self.width }
    }

    /// The sum of `100 * row + column` over the boxes.
    #[inline(never)] // So that profiles show this phase by name.
    pub fn score(self, cells: &[u8]) -> u64 {
        simd::dispatch!(simd => score_boxes(simd, &cells[self.start..self.end()], self.width))
    }
}

/// Fills `boards`, which were placed for `warehouse`, with its cells and their room bits.
#[inline(never)] // So that profiles show this phase by name.
pub fn build_tables(warehouse: &Warehouse, boards: Boards, cells: &mut [u8]) {
    for board in [boards.part1, boards.part2].into_iter().flatten() {
        let cells = &mut cells[board.start..board.end()];
        let (top, rest) = cells.split_at_mut(board.width);
        let (inner, bottom) = rest.split_at_mut(rest.len() - board.width);
        top.fill(WALL);
        bottom.fill(WALL);
        simd::dispatch!(simd => if board.width == warehouse.width {
            add_rooms(simd, warehouse, inner, #[inline(always)] |cell| cell);
        } else {
            // Each narrow cell becomes two, and the second loses its `BOX` bit, which makes it a right half.
            // Walls are doubled too, so a wide box has room exactly where the narrow one had.
            add_rooms(simd, warehouse, inner.as_chunks_mut().0, #[inline(always)] |cell| [cell, cell & !BOX]);
        });
    }
}

/// Writes each cell of the inner rows, with its room bits, in the form that `encode` gives it.
///
/// The four neighbours come from four shifted views of the map, so the compiler can vectorise the loop. A
/// wide box that is pushed sideways enters the cell beyond its other half, so that neighbour is two cells
/// away.
#[inline(always)]
fn add_rooms<S: Simd, T>(_: S, warehouse: &Warehouse, inner: &mut [T], encode: impl Fn(u8) -> T) {
    let (width, box_width) = (warehouse.width, if warehouse.already_wide { 2 } else { 1 });
    let len = inner.len();
    debug_assert_eq!(len, warehouse.cells.len() - 2 * width);
    let from = |start: usize| &warehouse.cells[start..][..len];
    let (above, here, below) = (from(0), from(width), from(2 * width));
    let (left, right) = (from(width - box_width), from(width + box_width));
    for at in 0..len {
        let open = |beyond: &[u8], direction| if beyond[at] == WALL { 0 } else { room(direction) };
        let rooms = open(right, Right) | open(below, Down) | open(left, Left) | open(above, Up);
        inner[at] = encode(if here[at] == WALL { WALL } else { here[at] | rooms });
    }
}

/// The score is 100 times the sum of the boxes' rows plus the sum of their columns, so it is enough to count
/// the boxes in each row and in each column. A row's are the set bits of a mask. The columns are counted 64
/// at a time, each in one byte of a vector.
#[inline(always)]
fn score_boxes<S: Simd>(simd: S, cells: &[u8], width: usize) -> u64 {
    /// A byte can count the boxes of this many rows.
    const BAND: usize = u8::MAX as usize;
    let (height, zero) = (cells.len() / width, u8x64::splat(simd, 0));
    let mut sum = 0;
    for top in (0..height).step_by(BAND) {
        // A large board may have left the cache. The loops below read it by columns, which the processor's own
        // prefetcher cannot follow, so it is first fetched in order.
        let band = &cells[top * width..height.min(top + BAND) * width];
        band.iter().step_by(simd::CHUNK).for_each(simd::prefetch_line);
        for left in (0..width).step_by(simd::CHUNK) {
            let (mut in_columns, on_board) = (zero, simd::low_bits(width - left));
            for row in top..height.min(top + BAND) {
                let is_box = (simd::load(simd, cells, row * width + left, WALL) & BOX).simd_ne(0);
                in_columns += is_box.select(zero + 1, zero);
                sum += 100 * row as u64 * u64::from((is_box.to_bitmask() & on_board).count_ones());
            }
            let columns = (left as u64..width as u64).zip(in_columns.to_array());
            sum += columns.map(|(column, boxes)| column * u64::from(boxes)).sum::<u64>();
        }
    }
    sum
}
