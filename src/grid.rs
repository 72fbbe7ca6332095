//! Flat byte grids, and the four directions across them.

use std::ops::{Deref, DerefMut};

/// A direction on the page, numbered as the monkey map's answer numbers facings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `>`
    Right = 0,
    /// `v`
    Down = 1,
    /// `<`
    Left = 2,
    /// `^`
    Up = 3,
}

impl Direction {
    /// All four, clockwise from [`Right`](Self::Right).
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// The puzzles' own notation: one of `>v<^`.
    pub const fn arrow(self) -> char {
        b">v<^"[self as usize] as char
    }

    /// The direction numbered by the low two bits of `index`.
    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        match index % 4 {
            0 => Self::Right,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Up,
        }
    }

    #[inline(always)]
    pub(crate) const fn turned(self, clockwise_quarters: usize) -> Self {
        Self::from_index(self as usize + clockwise_quarters)
    }

    #[inline(always)]
    pub(crate) const fn is_vertical(self) -> bool {
        self as usize & 1 != 0
    }
}

/// What one step in each [`Direction`] adds to an index into a grid whose rows are `stride` apart.
#[inline(always)]
pub(crate) const fn offsets(stride: usize) -> [isize; 4] {
    [1, stride as isize, -1, -(stride as isize)]
}

/// The distance between a grid's rows, 2 or more, ready to divide by.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stride {
    cells: usize,
    /// 2^64 / `cells`, rounded up. Multiplying by it divides any 32-bit index exactly, and sooner.
    reciprocal: u64,
}

impl Stride {
    pub fn new(cells: usize) -> Self {
        Self { cells, reciprocal: u64::MAX / cells as u64 + 1 }
    }

    #[inline(always)]
    pub fn get(self) -> usize {
        self.cells
    }

    /// The grid's row and column at `index`.
    #[inline(always)]
    pub fn split(self, index: usize) -> (usize, usize) {
        let row = ((index as u128 * u128::from(self.reciprocal)) >> 64) as usize;
        (row, index - row * self.cells)
    }
}

/// A cell of a map, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Rows below the top one.
    pub row: usize,
    /// Columns right of the leftmost one.
    pub column: usize,
}

/// Reusable bytes that start on a cache line, so that no vector store straddles two.
#[derive(Clone, Default)]
pub(crate) struct Bytes {
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl Bytes {
    const CACHE_LINE: usize = 64;

    /// Sets the length. The contents are stale: clearing would cost as much as filling.
    pub fn reuse(&mut self, len: usize) -> &mut [u8] {
        if self.buffer.len() < len + Self::CACHE_LINE {
            self.buffer = vec![0; len + Self::CACHE_LINE];
        }
        self.start = self.buffer.as_ptr().addr().wrapping_neg() % Self::CACHE_LINE;
        self.end = self.start + len;
        self
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }
}

impl DerefMut for Bytes {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..self.end]
    }
}
