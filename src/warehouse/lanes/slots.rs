//! The memory in which the lanes run: one array, with a slot of fixed size for each lane's boards.
//!
//! Places in a slot and offsets are 16-bit numbers, and the array is long enough for any value of
//! either. The compiler can prove that, so it removes the bounds checks. Most of the array is
//! never touched, and costs no memory.

use std::cell::Cell;

use crate::grid::zeroed;
use crate::model::{OutOfMemory, Part, PerPart};
use crate::warehouse::Warehouse;
use crate::warehouse::board::{Board, Boards};
use crate::warehouse::cell::WALL;
use crate::warehouse::word::WORD;

pub const LANES: usize = 64;
/// A lane with no input, which fills up a short list of pushes. It is what `trailing_zeros` gives for
/// an empty set of lanes.
pub const SPARE_LANE: usize = LANES;
/// A push in a quad looks at most this many steps beyond the first box.
pub const REACH: usize = 7;
/// A robot with no board stands here, in the middle of the walls that each slot begins with.
pub const IDLE_PLACE: u16 = WORD as u16;

/// A slot holds both boards of a warehouse of 100 x 100. Its size is an odd number of 64-byte cache lines.
/// Were it a power of two, the same place in every slot would compete for the same few lines of the cache.
const SLOT: usize = (32 << 10) + 5 * 64;
/// How many values a place can have, and how far an offset can lead.
const PLACES: usize = 1 << u16::BITS;
const LONGEST_OFFSET: usize = i16::MIN.unsigned_abs() as usize;
/// The padding at each end of the array. It covers [`REACH`] steps of any offset, and the word that is read
/// there.
const MARGIN: usize = (REACH + 1) * LONGEST_OFFSET;
const LEN: usize = MARGIN + SPARE_LANE * SLOT + PLACES + MARGIN;

pub type Cells = [u8; LEN];

thread_local!(static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });

/// The [`Cells`], once they are needed. The page faults of fresh memory would cost a small batch more than
/// its moves, so a thread passes this memory on from one batch to the next.
#[derive(Default)]
pub struct Slots(Vec<u8>);

impl Slots {
    pub fn reserve(&mut self) -> Result<(), OutOfMemory> {
        if self.0.is_empty() {
            self.0 = SPARE.try_with(Cell::take).unwrap_or_default();
        }
        if self.0.is_empty() {
            self.0 = zeroed(LEN)?;
            for lane in 0..=SPARE_LANE {
                self.0[index(lane, 0)..index(lane, 2 * IDLE_PLACE)].fill(WALL);
            }
        }
        Ok(())
    }

    pub fn cells(&mut self) -> &mut Cells {
        self.0.first_chunk_mut().expect("the slots are reserved")
    }
}

impl Drop for Slots {
    fn drop(&mut self) {
        if !self.0.is_empty() {
            _ = SPARE.try_with(|spare| spare.set(std::mem::take(&mut self.0)));
        }
    }
}

/// Where `place` of a lane's slot is in the [`Cells`].
#[inline(always)]
pub fn index(lane: usize, place: u16) -> usize {
    MARGIN + lane * SLOT + usize::from(place)
}

/// The inverse of [`index`].
pub fn place(lane: usize, at: usize) -> u16 {
    debug_assert!(at - index(lane, 0) < SLOT);
    (at - index(lane, 0)) as u16
}

/// Where the boards of `warehouse` lie in the slot of `lane`, if they fit.
///
/// A quad loads all of its words, and then writes them all back. If two overlapped, the second would undo the
/// first one's change. So a wide board must be at least a word wide, and must lie [`REACH`] rows from either
/// end of its slot, where another lane's words begin.
pub fn boards(lane: usize, warehouse: &Warehouse) -> Option<Boards> {
    let narrow = Board::new(warehouse, Part::One, index(lane, 2 * IDLE_PLACE));
    let reach = REACH * Board::new(warehouse, Part::Two, 0).width;
    let wide = Board::new(warehouse, Part::Two, narrow.end().max(narrow.start + reach));
    let fits = wide.width >= WORD && wide.end() + reach <= index(lane + 1, 0);
    fits.then_some(PerPart { part1: Some(narrow), part2: Some(wide) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::warehouse::WarehouseGenerator;

    #[test]
    fn no_wide_push_reaches_out_of_its_slot() {
        for (width, height) in [(4, 2700), (100, 100), (50, 50), (700, 5), (4, 3)] {
            let input = WarehouseGenerator::default().width(width).height(height).moves(1).generate(0);
            let wide = boards(1, &Warehouse::parse(input.unwrap()).unwrap()).unwrap().part2.unwrap();
            assert!(wide.start - REACH * wide.width >= index(1, 0));
            assert!(wide.end() + REACH * wide.width <= index(2, 0));
        }
    }
}
