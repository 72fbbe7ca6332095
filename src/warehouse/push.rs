//! The move rules. Each push looks a fixed distance ahead without a branch, and has a general path
//! behind it for the rare line of boxes that is longer.
//!
//! A push only toggles bits: off where a box leaves, on where one arrives. So the order of the
//! writes does not matter, and a blocked push is the same code with a toggle of zero.

use std::hint::{cold_path, select_unpredictable};

use fearless_simd::Simd;

use super::cell::{self, BOX, FLOOR, NOT_BOX, STAY, WALL};
use super::frontier::Frontier;
use super::outcome::Outcome;
use crate::model::Direction::{Down, Up};

/// One move of the robot at `robot`, which it updates. `offset` is one step in the direction whose
/// [`room`](cell::room) bit is given.
#[inline(always)]
pub fn step<S: Simd, const WIDE: bool>(
    simd: S,
    cells: &mut [u8],
    frontier: &mut Frontier,
    robot: &mut usize,
    room: u8,
    offset: isize,
) -> Outcome {
    let ahead = robot.wrapping_add_signed(offset);
    let jump = cells[ahead] & cell::probe(room);
    *robot = select_unpredictable(jump != STAY, ahead, *robot);
    if jump != room {
        return Outcome { moved: jump != STAY, boxes: 0 };
    }
    let outcome = if !WIDE {
        narrow(cells, ahead, offset)
    } else if room & (cell::room(Up) | cell::room(Down)) != 0 {
        frontier.push(simd, cells, ahead, offset)
    } else {
        sideways(cells, ahead, offset)
    };
    *robot = select_unpredictable(outcome.moved, ahead, ahead.wrapping_add_signed(-offset));
    outcome
}

/// Pushes the narrow box at `first`: in effect it hops to the end of the line.
#[inline(always)]
pub fn narrow(cells: &mut [u8], first: usize, offset: isize) -> Outcome {
    /// Enough for 49 pushes in 50 on real inputs.
    const LOOK_AHEAD: isize = 5;

    let ahead = |distance: isize| first.wrapping_add_signed(distance * offset);
    let mut end = ahead(LOOK_AHEAD);
    if end < cells.len() {
        for distance in (1..LOOK_AHEAD).rev() {
            end = select_unpredictable(cells[ahead(distance)] & NOT_BOX != 0, ahead(distance), end);
        }
    } else {
        cold_path();
        end = first;
    }
    end = end_of_line(cells, end, offset);

    let free = cells[end] & FLOOR;
    let toggle = free * ((FLOOR | BOX) / FLOOR);
    cells[end] ^= toggle;
    cells[first] ^= toggle;
    Outcome { moved: free != 0, boxes: end.abs_diff(first) / offset.unsigned_abs().max(1) }
}

/// Pushes the wide box at `first` left or right, as `offset` is -1 or 1.
///
/// `[][].` becomes `.[][]`: the floor changes ends, and every cell but the rightmost toggles its
/// [`BOX`] bit. Up to three boxes fit in a word of eight cells.
#[inline(always)]
pub fn sideways(cells: &mut [u8], first: usize, offset: isize) -> Outcome {
    const EACH: u64 = u64::from_le_bytes([1; 8]);

    let leftward = offset < 0;
    let start = select_unpredictable(leftward, first - 7, first);
    let window: &mut [u8; 8] = cells[start..].first_chunk_mut().expect("the floor is padded");
    let word = u64::from_le_bytes(*window);
    let nearest_first = select_unpredictable(leftward, word.swap_bytes(), word);
    let stops = nearest_first & (EACH * u64::from(NOT_BOX));
    if stops == 0 {
        return sideways_far(cells, first, offset);
    }
    let free_end = stops & stops.wrapping_neg() & (EACH * u64::from(FLOOR));
    let halves = free_end.wrapping_sub(1) & (EACH * u64::from(BOX));
    let floors = free_end | u64::from(FLOOR);
    let toggle = select_unpredictable(leftward, (halves << 8 | floors).swap_bytes(), halves | floors);
    *window = (word ^ select_unpredictable(free_end != 0, toggle, 0)).to_le_bytes();
    Outcome { moved: free_end != 0, boxes: stops.trailing_zeros() as usize / 16 }
}

#[cold]
fn sideways_far(cells: &mut [u8], first: usize, offset: isize) -> Outcome {
    let end = end_of_line(cells, first, offset);
    let moved = cells[end] & WALL == 0;
    if moved {
        cells[first] ^= FLOOR;
        cells[end] ^= FLOOR;
        for cell in &mut cells[first.min(end)..first.max(end)] {
            *cell ^= BOX;
        }
    }
    Outcome { moved, boxes: end.abs_diff(first) / 2 }
}

/// The first cell from `at` onward that holds no box.
#[inline(always)]
fn end_of_line(cells: &[u8], mut at: usize, offset: isize) -> usize {
    while cells[at] & NOT_BOX == 0 {
        cold_path();
        at = at.wrapping_add_signed(offset);
    }
    at
}
