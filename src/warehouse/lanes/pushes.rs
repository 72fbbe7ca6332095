//! Pushes the boxes that the robots of the lanes have met.
//!
//! Most pushes run in *quads*: four at once, in a vector that holds a word from each of four boards.

use std::hint::{black_box, cold_path};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::address::Address;
use super::robots::Robots;
use super::slots::{Cells, REACH};
use crate::model::Part;
use crate::simd::ones;
use crate::warehouse::cell::FLOOR;
use crate::warehouse::long_push::LongPushes;
use crate::warehouse::short_push;
use crate::warehouse::word::{self, CENTRE, Push, WORD};

const QUAD: usize = 4;
/// The rows that a quad of wide vertical pushes searches. A push that reaches farther changes nothing, and is
/// left to the [`Fallback`].
const VERTICAL_ROWS: usize = 6;

/// A kind of push that looks at `ROWS` words of a board.
pub trait Shape<const ROWS: usize> {
    const PART: Part;

    /// The index of the word for `row`, when the robot has stepped by `offset` onto the box at `first`.
    #[inline(always)]
    fn word_start(first: usize, offset: isize, _row: usize) -> usize {
        word::sideways_start(first, offset)
    }

    /// Works out four pushes. For a sideways one, `offsets - 1` is zero exactly if it goes right.
    fn push<S: Simd>(rows: [u64x4<S>; ROWS], offsets: u64x4<S>) -> Push<u64x4<S>, ROWS>;
}

pub struct NarrowSideways;
pub struct WideSideways;
pub struct WideVertical;

impl Shape<1> for NarrowSideways {
    const PART: Part = Part::One;

    #[inline(always)]
    fn push<S: Simd>([row]: [u64x4<S>; 1], offsets: u64x4<S>) -> Push<u64x4<S>, 1> {
        word::narrow_sideways(row, offsets - 1)
    }
}

impl Shape<1> for WideSideways {
    const PART: Part = Part::Two;

    #[inline(always)]
    fn push<S: Simd>([row]: [u64x4<S>; 1], offsets: u64x4<S>) -> Push<u64x4<S>, 1> {
        word::sideways(row, offsets - 1)
    }
}

impl Shape<VERTICAL_ROWS> for WideVertical {
    const PART: Part = Part::Two;

    #[inline(always)]
    fn word_start(first: usize, offset: isize, row: usize) -> usize {
        (first - CENTRE).wrapping_add_signed(row as isize * offset)
    }

    #[inline(always)]
    fn push<S: Simd>(rows: [u64x4<S>; VERTICAL_ROWS], _: u64x4<S>) -> Push<u64x4<S>, VERTICAL_ROWS> {
        word::vertical(rows)
    }
}

/// What the pushes that are too long for a vector need, and what they report.
pub struct Fallback<'a> {
    pub long_pushes: &'a mut LongPushes,
    /// A bit for each lane that has met a jam.
    pub jammed: u64,
}

/// Pushes narrow boxes up or down in `lanes`, one lane at a time. The cells of a column are not next to each
/// other in memory, so they cannot be loaded as one word, as a quad would need.
#[inline(always)]
pub fn narrow_vertical(
    robots: &mut Robots<impl Address>,
    cells: &mut Cells,
    fallback: &mut Fallback,
    lanes: u64,
) {
    for lane in ones(lanes) {
        let (first, offset) = robots.last_step(lane);
        match short_push::narrow::<false>(cells, first, offset) {
            Some(moved) => robots.set_entered(lane, u8::from(moved) * FLOOR),
            None => fallback.push(Part::One, robots, cells, lane),
        }
    }
}

/// Makes the pushes of `lanes`, four at a time. The spare lane fills up the last quad. Even an empty set
/// runs one quad, as that is cheaper than a mispredicted branch.
#[inline(always)]
pub fn in_quads<S: Simd, P: Shape<ROWS>, const ROWS: usize>(
    simd: S,
    _shape: P,
    robots: &mut Robots<impl Address>,
    cells: &mut Cells,
    fallback: &mut Fallback,
    mut lanes: u64,
) {
    const { assert!(ROWS <= REACH + 1) };
    loop {
        let (listed, mut words, mut offsets) = (lanes, [[0; QUAD]; ROWS], [0; QUAD]);
        unrolled!(member in QUAD {
            let (first, offset) = robots.last_step(take_lowest(&mut lanes));
            offsets[member] = offset as u64;
            unrolled!(row in ROWS {
                words[row][member] = u64::from_le_bytes(*word_at(cells, P::word_start(first, offset, row)));
            });
        });

        let mut rows = [u64x4::splat(simd, 0); ROWS];
        unrolled!(row in ROWS { rows[row] = u64x4::load_array(simd, words[row]); });
        let Push { toggles, moves, too_far } = P::push(rows, u64x4::load_array(simd, offsets));
        unrolled!(row in ROWS { words[row] = (rows[row] ^ toggles[row]).to_array(); });

        // The words go back to the addresses that they came from. With several rows for each of four lanes,
        // those are too many for the registers, and the compiler would save them all on the stack. Computing
        // them again is cheaper. `black_box` forces that, as it hides that these are the same lanes as above.
        lanes = if ROWS > 1 { black_box(listed) } else { listed };
        let moves = moves.to_array();
        unrolled!(member in QUAD {
            let lane = take_lowest(&mut lanes);
            let (first, offset) = robots.last_step(lane);
            unrolled!(row in ROWS {
                *word_at(cells, P::word_start(first, offset, row)) = words[row][member].to_le_bytes();
            });
            robots.set_entered(lane, moves[member] as u8);
        });

        let too_far = too_far.simd_ne(0);
        if too_far.any_true() {
            cold_path();
            fallback.push_members(P::PART, robots, cells, listed, too_far.to_bitmask());
        }
        if lanes == 0 {
            break;
        }
    }
}

/// Removes the lowest lane from a set. An empty set gives the spare lane.
#[inline(always)]
fn take_lowest(lanes: &mut u64) -> usize {
    let lowest = lanes.trailing_zeros() as usize;
    *lanes &= lanes.wrapping_sub(1);
    lowest
}

#[inline(always)]
fn word_at(cells: &mut Cells, start: usize) -> &mut [u8; WORD] {
    cells[start..].first_chunk_mut().expect("the margin holds every word")
}

impl Fallback<'_> {
    /// Finishes some pushes of a quad. Bit `n` of `members` stands for the `n`th lowest of `lanes`.
    #[cold]
    #[inline(never)]
    fn push_members(
        &mut self,
        part: Part,
        robots: &mut Robots<impl Address>,
        cells: &mut Cells,
        mut lanes: u64,
        members: u64,
    ) {
        let quad: [usize; QUAD] = std::array::from_fn(|_| take_lowest(&mut lanes));
        for lane in ones(members).map(|member| quad[member]) {
            let (first, offset) = robots.last_step(lane);
            match short_push::deep(cells, first, offset) {
                Some(moved) => robots.set_entered(lane, u8::from(moved) * FLOOR),
                None => self.push(part, robots, cells, lane),
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn push(&mut self, part: Part, robots: &mut Robots<impl Address>, cells: &mut Cells, lane: usize) {
        let (first, offset) = robots.last_step(lane);
        let pushed = self.long_pushes.push_without_history(part, cells, first, offset, 0);
        robots.set_entered(lane, u8::from(pushed.moved) * FLOOR);
        self.jammed |= u64::from(pushed.is_jam()) << lane;
    }
}
