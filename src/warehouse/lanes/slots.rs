//! The memory in which the lanes run: one array, in which each input takes a *slot* for its boards.
//!
//! The slots lie end to end. Any input of up to about 100 x 100 cells takes a slot of one fixed size, and a
//! larger input takes as much as it needs. The array is long enough for any [address](super::address) and any
//! 16-bit offset. The compiler can prove that, so it removes the bounds checks.

use std::cell::Cell;

use crate::model::{OutOfMemory, Part, PerPart};
use crate::warehouse::Warehouse;
use crate::warehouse::board::Board;
use crate::warehouse::word::WORD;

/// A push in a quad looks at most this many steps beyond the first box.
pub const REACH: usize = 7;
/// A robot with no board stands this far into a slot, with as many walls on either side of it.
pub const IDLE_ADDRESS: usize = WORD;

/// The size of the smallest slot. Like every slot's, it is an odd number of 64-byte cache lines. Were it a
/// power of two, the same address in every slot would compete for the same few lines of the cache.
pub const SMALL_SLOT: usize = (32 << 10) + 5 * 64;
/// The padding at each end of the array. It covers [`REACH`] steps of any 16-bit offset, and the word that is
/// read there.
pub const MARGIN: usize = (REACH + 1) * i16::MIN.unsigned_abs() as usize;
/// The most bytes that all slots take together, which is enough for 30 warehouses of 300 x 300. With more,
/// the boards would leave the last-level cache while they wait. It is a power of two, so that taking a
/// remainder is one instruction.
pub const CAPACITY: usize = 8 << 20;
const LEN: usize = MARGIN + CAPACITY + MARGIN;
/// A blocked robot steps back and ahead at once, so twice the width must fit in an offset.
const WIDEST: usize = i16::MAX as usize / 2;

pub type Cells = [u8; LEN];

/// The array is mapped directly, so that the pages which no slot uses cost nothing. An allocator may clear all
/// of them, which takes longer than solving a small batch.
#[cfg(not(target_family = "wasm"))]
type Pages = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Pages = Vec<u8>;

thread_local!(static SPARE: Cell<Option<Pages>> = const { Cell::new(None) });

/// The [`Cells`], once they are needed. The page faults of fresh memory would cost a small batch more than
/// its moves, so a thread passes this memory on from one batch to the next.
#[derive(Default)]
pub struct Slots {
    pages: Option<Pages>,
    /// The total size of the slots that are taken.
    pub used: usize,
}

impl Slots {
    /// Takes the next slot for `warehouse`, and returns where its boards lie.
    pub fn take(&mut self, warehouse: &Warehouse) -> Result<PerPart<Board>, OutOfMemory> {
        let kept = self.pages.take().or_else(|| SPARE.try_with(Cell::take).ok()?);
        #[cfg(not(target_family = "wasm"))]
        let fresh = || Pages::map_anon(LEN).ok();
        #[cfg(target_family = "wasm")]
        let fresh = || crate::grid::zeroed(LEN).ok();
        self.pages = Some(kept.or_else(fresh).ok_or(OutOfMemory)?);
        let (boards, size) = lay_out(warehouse, MARGIN + self.used).expect("the lanes accept the warehouse");
        self.used += size;
        Ok(boards)
    }

    pub fn cells(&mut self) -> &mut Cells {
        self.pages.as_mut().and_then(|pages| pages.first_chunk_mut()).expect("a slot has been taken")
    }
}

impl Drop for Slots {
    fn drop(&mut self) {
        if self.pages.is_some() {
            _ = SPARE.try_with(|spare| spare.set(self.pages.take()));
        }
    }
}

/// Where the boards of `warehouse` lie in a slot that begins at `start`, and the size of that slot. Returns
/// `None` if the warehouse is too narrow or too wide for the lanes.
///
/// A quad loads all of its words, and then writes them all back. If two overlapped, the second would undo the
/// first one's change. So a wide board must be at least a word wide, and must lie [`REACH`] rows from either
/// end of its slot, where another lane's words begin.
pub fn lay_out(warehouse: &Warehouse, start: usize) -> Option<(PerPart<Board>, usize)> {
    let narrow = Board::new(warehouse, Part::One, start + 2 * IDLE_ADDRESS);
    let reach = REACH * Board::new(warehouse, Part::Two, 0).width;
    let wide = Board::new(warehouse, Part::Two, narrow.end().max(narrow.start + reach));
    // Setting the bit for 64 makes the number of cache lines odd.
    let size = ((wide.end() + reach - start).next_multiple_of(64) | 64).max(SMALL_SLOT);
    (WORD..=WIDEST).contains(&wide.width).then_some((PerPart { part1: narrow, part2: wide }, size))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::warehouse::WarehouseGenerator;

    #[test]
    fn no_wide_push_reaches_out_of_its_slot() {
        for (width, height) in [(4, 2700), (100, 100), (50, 50), (700, 5), (4, 3), (200, 200), (8191, 3)] {
            let input = WarehouseGenerator::default().width(width).height(height).moves(1).generate(0);
            let (boards, size) = lay_out(&Warehouse::parse(input.unwrap()).unwrap(), MARGIN).unwrap();
            let wide = boards.part2;
            assert!(wide.start - REACH * wide.width >= MARGIN);
            assert!(wide.end() + REACH * wide.width <= MARGIN + size);
        }
    }
}
