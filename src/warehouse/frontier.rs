//! The general vertical push of wide boxes: a breadth-first search that moves all of them or none.
//!
//! ```text
//!   [][][]    frontier 3     Each row's frontier is the boxes that touch the row before.
//!    [][]     frontier 2     The middle box of frontier 3 is reached twice, and moves once.
//!     []      frontier 1
//!     @
//! ```

use super::cell::{BOX, FLOOR, WALL};
use super::history::Pushed;
use crate::grid::zeroed;
use crate::model::OutOfMemory;

/// Reusable memory for the search.
#[derive(Clone, Default)]
pub struct Frontier {
    /// The left halves of the boxes reached, row after row, and from left to right in each row. It has room
    /// for one more than the board's boxes, because the search writes a slot before it decides to keep it.
    queue: Vec<u32>,
}

impl Frontier {
    /// Call this before the pushes on a board with this many `boxes`. If it fails, the queue keeps its size.
    pub fn reserve(&mut self, boxes: usize) -> Result<(), OutOfMemory> {
        if self.queue.len() <= boxes {
            self.queue = zeroed(boxes + 1)?;
        }
        Ok(())
    }

    /// Pushes the wide box that has a half at `first`. `offset` is one row up or down.
    #[cold]
    pub fn push(&mut self, cells: &mut [u8], first: usize, offset: isize) -> Pushed {
        let queue = &mut self.queue[..];
        queue[0] = (first - usize::from(cells[first] & BOX == 0)) as u32;
        debug_assert!(cells[queue[0] as usize] & BOX != 0);

        let (mut next, mut boxes, mut last) = (0, 1, 0);
        while next < boxes {
            let target = (queue[next] as usize).wrapping_add_signed(offset);
            next += 1;
            // `ahead[1]` and `ahead[2]` are the cells that this box would enter. `ahead[0]` is left of them,
            // and may hold the left half of a box that is in the way.
            let ahead = &cells[target - 1..][..3];
            if (ahead[1] | ahead[2]) & WALL != 0 {
                return Pushed { moved: false, boxes };
            }
            // Each half touches at most one box. To avoid branches, both candidates are written to the queue,
            // and its length grows only for a new box. The queue is in order, so a duplicate is always the
            // box that was written last.
            let left = target - usize::from(ahead[0] & BOX != 0);
            queue[boxes] = left as u32;
            boxes += usize::from(((ahead[0] | ahead[1]) & BOX != 0) & (left != last));
            queue[boxes] = target as u32 + 1;
            boxes += usize::from(ahead[2] & BOX != 0);
            last = target + 1;
        }

        // Toggling a box's bits takes it off the cells it leaves, and puts it on those it enters.
        for left in queue[..boxes].iter().map(|&left| left as usize) {
            for at in [left, left.wrapping_add_signed(offset)] {
                let halves = &mut cells[at..][..2];
                halves[0] ^= FLOOR | BOX;
                halves[1] ^= FLOOR;
            }
        }
        Pushed { moved: true, boxes }
    }
}
