//! The vertical push of wide boxes: a breadth-first search that moves all of them or none.
//!
//! ```text
//!   [][][]    frontier 3     Each row's frontier is the boxes that touch the row before.
//!    [][]     frontier 2     The middle box of frontier 3 is reached twice, and moves once.
//!     []      frontier 1
//!     @
//! ```
//!
//! Nearly every push fits in the 8 x 8 cells ahead of the robot. Those are one `u64` of boxes, in
//! which the frontier advances by shifts, with no branch. A push that spreads further uses a queue.

use std::hint::select_unpredictable;

use bitvec::vec::BitVec;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u64x8};

use super::cell::{BOX, FLOOR, WALL};
use super::outcome::Outcome;

/// The window is this many cells square. Its bit `8 * r + c` is row `r` ahead, column `c`.
const SIDE: usize = 8;
/// The robot's column in the window.
const CENTRE: usize = 4;
const OUTER_COLUMNS: u64 = 0x8181_8181_8181_8181;

/// Reusable memory for the search.
#[derive(Clone, Default)]
pub struct Frontier {
    /// Left halves, in the order found.
    queue: Vec<u32>,
    /// Which cells are in the queue. All clear between pushes.
    queued: BitVec,
}

impl Frontier {
    /// Pushes the wide box that has a half at `first`. `offset` is one row up or down.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, cells: &mut [u8], first: usize, offset: isize) -> Outcome {
        // Where a vector holds only half the window, the nearer half is tried first.
        if S::u8s::LEN < SIDE * SIDE
            && let Some(outcome) = push_in_window::<S, { SIDE / 2 }>(simd, cells, first, offset)
        {
            return outcome;
        }
        match push_in_window::<S, SIDE>(simd, cells, first, offset) {
            Some(outcome) => outcome,
            None => self.push_by_queue(cells, first, offset),
        }
    }

    #[cold]
    fn push_by_queue(&mut self, cells: &mut [u8], first: usize, offset: isize) -> Outcome {
        if self.queued.len() < cells.len() {
            self.queued.resize(cells.len(), false);
        }
        self.queue.clear();
        self.queue.push(if cells[first] & BOX != 0 { first } else { first - 1 } as u32);

        let (mut next, mut moved) = (0, true);
        while let Some(&left) = self.queue.get(next) {
            next += 1;
            let target = (left as usize).wrapping_add_signed(offset);
            if (cells[target] | cells[target + 1]) & WALL != 0 {
                moved = false;
                break;
            }
            for touched in [target - 1, target, target + 1] {
                if cells[touched] & BOX != 0 && !self.queued.replace(touched, true) {
                    self.queue.push(touched as u32);
                }
            }
        }

        for left in self.queue.iter().map(|&left| left as usize) {
            self.queued.set(left, false);
            if moved {
                for at in [left, left.wrapping_add_signed(offset)] {
                    cells[at] ^= FLOOR | BOX;
                    cells[at + 1] ^= FLOOR;
                }
            }
        }
        Outcome { moved, boxes: self.queue.len() }
    }
}

/// `None`, with nothing changed, if the push may reach outside the window's first `ROWS` rows.
#[inline(always)]
fn push_in_window<S: Simd, const ROWS: usize>(
    simd: S,
    cells: &mut [u8],
    first: usize,
    offset: isize,
) -> Option<Outcome> {
    if offset.unsigned_abs() < SIDE {
        return None; // The window's rows would overlap.
    }
    let row_start = |row: usize| (first - CENTRE).wrapping_add_signed(row as isize * offset);
    let mut rows = [0; SIDE];
    for (row, word) in rows[..ROWS].iter_mut().enumerate() {
        *word = u64::from_ne_bytes(*cells.get(row_start(row)..)?.first_chunk()?);
    }
    let window: u8x64<S> = u64x8::load_array(simd, rows).bitcast();
    let boxes = (window & BOX).simd_ne(0).to_bitmask();
    let walls = (window & WALL).simd_ne(0).to_bitmask();

    let mut frontier = boxes & (0b11 << (CENTRE - 1));
    let mut pushed = frontier;
    for row in 1..ROWS {
        // A box touches the three left halves 7, 8 and 9 bits on. Shifting the boxes back, not the
        // frontier on, keeps that shift off the chain; left halves never adjoin, so * 3 never carries.
        frontier = boxes >> (7 * row) & (frontier.wrapping_mul(3) | frontier << 2);
        pushed |= frontier << (7 * row);
    }
    let moved = (pushed | pushed << 1) << SIDE & walls == 0;
    if pushed & (OUTER_COLUMNS | select_unpredictable(moved, 0xff << (SIDE * (ROWS - 1)), 0)) != 0 {
        return None;
    }

    let leaving = select_unpredictable(moved, pushed, 0);
    let left_halves = leaving ^ leaving << SIDE;
    let window = mask8x64::from_bitmask(simd, left_halves).select(window ^ BOX, window);
    let window = mask8x64::from_bitmask(simd, left_halves ^ left_halves << 1).select(window ^ FLOOR, window);
    for (row, word) in window.bitcast::<u64x8<S>>().to_array().into_iter().take(ROWS).enumerate() {
        *cells.get_mut(row_start(row)..)?.first_chunk_mut()? = word.to_ne_bytes();
    }
    Some(Outcome { moved, boxes: pushed.count_ones() as usize })
}
