//! The next few hundred moves of one input, unpacked from two bits each into arrays of room bits and offsets.
//!
//! After a mispredicted branch, the processor can do nothing until it knows the next move. Loading that from
//! an array is quicker than working it out from its bits.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i32x16};

use super::moves::{BLOCK, Block};
use super::short_push::PADDING;
use crate::model::{Part, PerPart};
use crate::simd;

/// This many moves are unpacked at a time. Leaving the loop over them costs one mispredicted branch.
pub const UNPACKED_MOVES: usize = 8 * BLOCK;

/// The type of what one step adds to an index. It is `i8` if the boards' width fits in that, and else `i32`.
pub trait Offset: Copy + Default + Into<i32> {
    /// The offsets of steps by `rows` and `columns`, on a board of this `width`.
    fn store<S: Simd>(rows: i8x64<S>, columns: i8x64<S>, width: usize, offsets: &mut [Self; BLOCK]);
    /// The cells that a short push from `first` may look at, and where `first` is among them.
    fn around(cells: &mut [u8], first: usize) -> (&mut [u8], usize);
}

impl Offset for i8 {
    #[inline(always)]
    fn store<S: Simd>(rows: i8x64<S>, columns: i8x64<S>, width: usize, offsets: &mut [Self; BLOCK]) {
        (rows * width as i8 + columns).store_array(offsets);
    }

    /// A short push looks a few steps ahead, each of at most 128 cells, so it stays within [`PADDING`] cells
    /// of `first`. Given a slice of just those, the compiler can prove that, and removes the push's bounds
    /// checks.
    #[inline(always)]
    fn around(cells: &mut [u8], first: usize) -> (&mut [u8], usize) {
        (&mut cells[first - PADDING..first + PADDING], PADDING)
    }
}

impl Offset for i32 {
    #[inline(always)]
    fn store<S: Simd>(rows: i8x64<S>, columns: i8x64<S>, width: usize, offsets: &mut [Self; BLOCK]) {
        let (rows, columns) = (widen(rows), widen(columns));
        for (quarter, offsets) in offsets.as_chunks_mut().0.iter_mut().enumerate() {
            (rows[quarter] * width as i32 + columns[quarter]).store_array(offsets);
        }
    }

    #[inline(always)]
    fn around(cells: &mut [u8], first: usize) -> (&mut [u8], usize) {
        (cells, first)
    }
}

#[inline(always)]
fn widen<S: Simd>(bytes: i8x64<S>) -> [i32x16<S>; 4] {
    let (low, high) = bytes.widen();
    let ((first, second), (third, fourth)) = (low.widen(), high.widen());
    [first, second, third, fourth]
}

pub struct Unpacked<O> {
    rooms: [[u8; BLOCK]; UNPACKED_MOVES / BLOCK],
    offsets: PerPart<[[O; BLOCK]; UNPACKED_MOVES / BLOCK]>,
}

impl<O: Offset> Unpacked<O> {
    pub fn new() -> Self {
        Self { rooms: [[0; _]; _], offsets: PerPart::from_fn(|_| [[O::default(); _]; _]) }
    }

    /// Replaces the moves with those of `blocks`, for boards of these `widths`.
    pub fn unpack(&mut self, blocks: &[Block], widths: PerPart<usize>) {
        debug_assert!(blocks.len() * BLOCK <= UNPACKED_MOVES);
        simd::dispatch!(simd => for (index, block) in blocks.iter().enumerate() {
            self.rooms[index] = block.rooms(simd).to_array();
            let (rows, columns) = block.steps(simd);
            O::store(rows, columns, widths.part1, &mut self.offsets.part1[index]);
            O::store(rows, columns, widths.part2, &mut self.offsets.part2[index]);
        });
    }

    /// The [`room`](super::cell::room) bit of move `index`.
    #[inline(always)]
    pub fn room(&self, index: usize) -> u8 {
        self.rooms.as_flattened()[index]
    }

    #[inline(always)]
    pub fn offset(&self, part: Part, index: usize) -> isize {
        self.offsets[part].as_flattened()[index].into() as isize
    }
}
