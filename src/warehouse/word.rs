//! The short pushes that work on words of eight cells, with no branch.
//!
//! Cells stay bytes, so a shift by 8 is a step along a row. Each push is written once: for one robot on a
//! `u64`, and for four lanes on a vector of them.

use std::hint::{black_box, select_unpredictable};
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::cell::{BOX, FLOOR, NOT_BOX, WALL};

/// The number of cells in a word.
pub const WORD: usize = 8;
/// The robot's column within the words of a [`vertical`] push.
pub const CENTRE: usize = 4;

/// Eight cells of a row, the leftmost in the lowest byte, or several such words side by side.
pub trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<Output = Self>
    + BitOr<u64, Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Zero. It takes `self` because making a vector needs a token for the instruction set, and an existing
    /// vector carries one.
    #[inline(always)]
    fn zeroed(self) -> Self {
        self.minus(self)
    }
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// The same cells from right to left.
    fn reversed(self) -> Self;
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    /// Hides the value from the compiler. If it saw that a mask is all ones or zero, it would branch on
    /// which.
    fn opaque(self) -> Self;
}

impl Word for u64 {
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        self.swap_bytes()
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        select_unpredictable(self == 0, then, otherwise)
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        black_box(self)
    }
}

impl<S: Simd> Word for u64x4<S> {
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        self.swap_bytes()
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        self.simd_eq(0).select(then, otherwise)
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        self
    }
}

/// What a push does to `ROWS` words.
pub struct Push<W, const ROWS: usize> {
    /// The bits to toggle in each word. They are all zero unless the boxes move.
    pub toggles: [W; ROWS],
    /// This is all ones if the boxes move, and otherwise zero.
    pub moves: W,
    /// This is not zero if the boxes reach beyond the words, so that the result is unknown.
    pub too_far: W,
}

/// A breadth-first search through `rows`, nearest first, from the box in column [`CENTRE`] of the first.
///
/// A row's frontier is the [`BOX`] bit of each left half that is pushed. Those boxes reach the left halves of
/// the next row that are in the same column or beside it: the frontier, and the frontier shifted either way.
///
/// ```text
///            cells       left halves   reach       frontier
///   row 2    [].[]...    x--x----      -xxxxx--    ---x----
///   row 1    ..[][][]    --x-x-x-      --xxx---    --x-x---
///   row 0    ...[]...    ---x----      ---xx---    ---x----
///                @
/// ```
#[inline(always)]
pub fn vertical<W: Word, const ROWS: usize>(rows: [W; ROWS]) -> Push<W, ROWS> {
    /// The box that the robot faces has its left half in the robot's column, or in the one before.
    const FACED: u64 = (BOX as u64 * 0x101) << (8 * (CENTRE - 1));
    /// A box whose left half is here may touch another that lies outside the word.
    const OUTER_COLUMNS: u64 = u64::from_le_bytes([BOX, 0, 0, 0, 0, 0, 0, BOX]);
    // A shift by 1 stays within each cell: it moves a `WALL` bit to the place of `BOX`, and that to `FLOOR`.
    const { assert!(WALL >> 1 == BOX && BOX >> 1 == FLOOR) };

    let zero = rows[0].zeroed();
    let mut toggles = [zero; ROWS];
    let mut frontier = rows[0] & FACED;
    let (mut pushed, mut walls, mut arriving) = (zero, zero, zero);
    for row in 1..ROWS {
        let halves = frontier | frontier << 8;
        // The bits that these boxes toggle, both in the row they leave and in the next: `BOX` for a left
        // half, and `FLOOR` for either half.
        let leaving = frontier | halves >> 1;
        toggles[row - 1] = leaving ^ arriving;
        arriving = leaving;
        pushed = pushed | frontier;
        walls = walls | halves & rows[row] >> 1;
        frontier = (halves | frontier >> 8) & rows[row];
    }
    toggles[ROWS - 1] = arriving;

    // Any wall blocks the whole push, even if the search has not seen all of the boxes.
    let beyond = frontier | pushed & OUTER_COLUMNS;
    let moves = (walls | beyond).if_zero(zero | u64::MAX, zero).opaque();
    for toggle in &mut toggles {
        *toggle = *toggle & moves;
    }
    Push { toggles, moves, too_far: walls.if_zero(beyond, zero) }
}

/// Pushes up to three wide boxes along a row. The push starts at the left end of `word` if `leftward` is
/// zero, and otherwise at its right end.
///
/// The free cell moves to the other end of the line, and every cell but the rightmost toggles its [`BOX`]
/// bit. A leftward push is worked out on the reversed word. `stops & -stops` keeps only the lowest set bit.
///
/// ```text
///   before     [ ] [ ] . [ ] #
///   stops      - - - - x - - x    no box here
///   free_end   - - - - x - - -    the first stop, if it is floor
///   halves     x x x x - - - -    free_end - 1: these toggle BOX
///   floors     x - - - x - - -    these toggle FLOOR
///   after      . [ ] [ ] [ ] #
/// ```
#[inline(always)]
pub fn sideways<W: Word>(word: W, leftward: W) -> Push<W, 1> {
    let zero = word.zeroed();
    let stops = leftward.if_zero(word, word.reversed()) & in_each_cell(NOT_BOX);
    let free_end = stops & zero.minus(stops) & in_each_cell(FLOOR);
    let halves = free_end.minus(zero | 1) & in_each_cell(BOX);
    let floors = free_end | u64::from(FLOOR);
    let toggle = leftward.if_zero(halves | floors, (halves << 8 | floors).reversed());
    let moves = free_end.if_zero(zero, zero | u64::MAX);
    Push { toggles: [toggle & moves], moves, too_far: stops.if_zero(zero | u64::MAX, zero) }
}

/// Like [`sideways`], but for up to seven narrow boxes. Only the first cell and the free one change.
#[inline(always)]
pub fn narrow_sideways<W: Word>(word: W, leftward: W) -> Push<W, 1> {
    let zero = word.zeroed();
    let stops = leftward.if_zero(word, word.reversed()) & in_each_cell(NOT_BOX);
    let free_end = stops & zero.minus(stops) & in_each_cell(FLOOR);
    let toggle = free_end | free_end << 1 | u64::from(FLOOR | BOX);
    let toggle = leftward.if_zero(toggle, toggle.reversed());
    let moves = free_end.if_zero(zero, zero | u64::MAX);
    Push { toggles: [toggle & moves], moves, too_far: stops.if_zero(zero | u64::MAX, zero) }
}

/// Where the word of a [`sideways`] push from `first` begins: at `first` if `offset` is 1, and seven cells
/// before it if that is -1.
#[inline(always)]
pub fn sideways_start(first: usize, offset: isize) -> usize {
    // The shift leaves only the sign, as zero or all ones, and the remainder makes that 0 or 7.
    first.wrapping_sub((offset >> 8) as usize % WORD)
}

const fn in_each_cell(bits: u8) -> u64 {
    u64::from_le_bytes([bits; WORD])
}
