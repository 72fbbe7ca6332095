//! Handles a map of any outline, with its jump table packed into bits.
//!
//! A *line* is a row or a column. All the rows lie end to end, and then all the columns, each followed by
//! a blank. So the tiles ahead of a walker are neighbouring bits, and a jump is a count of zeros:
//!
//! ```text
//!   row          .  .     .  #  .
//!   tiles        1  1  0  1  1  1  0
//!   walls        0  0  0  0  1  0  0
//! ```
//!
//! Longer distances come from ranks. The *rank* of a bit is the number of tiles before it. The first tile
//! here has rank 0 and the wall has rank 3, so two open tiles lie between them, however wide the gap is.

mod bits;
mod outline;

use std::hint::select_unpredictable;

use bits::{Bits, WINDOW, WindowsMut};
use fearless_simd::prelude::*;

use super::walker::Walker;
use crate::input::{Expected, InputFault, Layout};
use crate::model::{Cell, Direction, Position};
use crate::simd::{self, CHUNK, low_bits, transpose};

/// This many blanks come before the first row, so that a load behind a walker there stays in bounds.
const LEAD: usize = CHUNK;

#[derive(Clone, Default)]
pub struct Lines {
    tiles: Bits,
    walls: Bits,
    width: usize,
    height: usize,
}

impl Lines {
    /// Validates the map and sets the bits of its rows. Returns how many tiles it has.
    pub fn read(&mut self, layout: &Layout) -> Result<usize, InputFault> {
        (self.width, self.height) = (layout.width, layout.rows.len());
        let len = self.in_columns(Position { row: 0, column: self.width });
        self.tiles.reset(len)?;
        self.walls.reset(len)?;
        simd::dispatch!(simd => self.read_rows(simd, layout))
    }

    /// Sets the bits of the columns and counts the ranks. Call this once after each [`read`](Self::read).
    pub fn build(&mut self) {
        let size = (self.width, self.height);
        let (rows, columns) = (self.line_starts(Direction::Right), self.line_starts(Direction::Down));
        for bits in [&mut self.tiles, &mut self.walls] {
            simd::dispatch!(_simd => {
                copy_rows_to_columns(bits.windows_mut(), size, rows, columns);
                bits.count_ones();
            });
        }
    }

    /// What lies at `position`: a blank, a wall or an open tile.
    #[inline(always)]
    pub fn cell(&self, position: Position) -> Cell {
        if position.row >= self.height || position.column >= self.width {
            return Cell::Blank;
        }
        match self.in_rows(position) {
            bit if self.walls.get(bit) => Cell::Wall,
            bit if self.tiles.get(bit) => Cell::Open,
            _ => Cell::Blank,
        }
    }

    /// The walker's bit, in the line that it faces along.
    #[inline]
    fn bit(&self, Walker { position, facing }: Walker) -> usize {
        select_unpredictable(facing.is_vertical(), self.in_columns(position), self.in_rows(position))
    }

    /// Where the lines that run along `direction` start.
    #[inline(always)]
    fn line_starts(&self, direction: Direction) -> LineStarts {
        let rows = LineStarts { first: LEAD, stride: self.width + 1 };
        if direction.is_vertical() {
            LineStarts { first: rows.of(self.height), stride: self.height + 1 }
        } else {
            rows
        }
    }

    #[inline(always)]
    fn in_rows(&self, Position { row, column }: Position) -> usize {
        self.line_starts(Direction::Right).of(row) + column
    }

    #[inline(always)]
    fn in_columns(&self, Position { row, column }: Position) -> usize {
        self.line_starts(Direction::Down).of(column) + row
    }

    #[inline(always)]
    fn read_rows<S: Simd>(&mut self, simd: S, layout: &Layout) -> Result<usize, InputFault> {
        let (mut count, starts) = (0, self.line_starts(Direction::Right));
        let (mut all_tiles, mut all_walls) = (self.tiles.windows_mut(), self.walls.windows_mut());
        for (index, row) in layout.rows.iter().enumerate() {
            let first_bit = starts.of(index) + row.indent() - layout.indent;
            for done in (0..row.len()).step_by(WINDOW) {
                let glyphs = simd::load(simd, layout.text, row.first() + done, b' ');
                let in_row = low_bits(WINDOW.min(row.len() - done));
                let walls = glyphs.simd_eq(b'#').to_bitmask() & in_row;
                let tiles = glyphs.simd_eq(b'.').to_bitmask() & in_row | walls;
                let strays = glyphs.simd_ne(b' ').to_bitmask() & in_row & !tiles;
                if strays != 0 {
                    return Err(
                        Expected::Tile.not_found_at(row.first() + done + strays.trailing_zeros() as usize)
                    );
                }
                all_tiles.insert(first_bit + done, tiles);
                all_walls.insert(first_bit + done, walls);
                count += tiles.count_ones() as usize;
            }
        }
        Ok(count)
    }
}

#[derive(Clone, Copy)]
struct LineStarts {
    first: usize,
    stride: usize,
}

impl LineStarts {
    #[inline(always)]
    fn of(self, line: usize) -> usize {
        self.first + line * self.stride
    }
}

/// Whether a step this way leads to a lower bit.
#[inline(always)]
fn is_backward(facing: Direction) -> bool {
    matches!(facing, Direction::Left | Direction::Up)
}

/// Transposes one square of [`WINDOW`] bits at a time.
#[inline(always)]
fn copy_rows_to_columns(
    mut bits: WindowsMut,
    (width, height): (usize, usize),
    rows: LineStarts,
    columns: LineStarts,
) {
    for top in (0..height).step_by(WINDOW) {
        for left in (0..width).step_by(WINDOW) {
            let (mut square, windows) = ([0; CHUNK], bits.windows());
            for (word, row) in square[..WINDOW].iter_mut().zip(top..height) {
                *word = windows.from(rows.of(row) + left) & low_bits(WINDOW.min(width - left));
            }
            if square.iter().fold(0, |any, word| any | word) == 0 {
                continue;
            }
            transpose(&mut square);
            for (&word, column) in square[..WINDOW].iter().zip(left..width) {
                bits.insert(columns.of(column) + top, word);
            }
        }
    }
}
