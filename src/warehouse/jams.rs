//! Remembers jams: pushes that met many boxes and then a wall.
//!
//! A jam stays one until a box moves, wherever the robot goes meanwhile. Without this, a robot that
//! leans on a long row would pay for the whole row at each move.

use std::collections::HashMap;

/// The jams of one board.
#[derive(Clone, Default)]
pub struct Jams {
    /// Changes whenever a box moves, which so forgets every jam at no cost.
    era: u64,
    /// The era in which a push, by its first cell and its offset, was a jam.
    found_in: HashMap<(u32, i32), u64>,
}

impl Jams {
    /// Keeps the memory to about 1 MiB.
    const MOST: usize = 50_000;

    /// To be called after every push, and with `true` before a new board.
    #[inline(always)]
    pub fn forget_if(&mut self, moved: bool) {
        self.era += u64::from(moved);
    }

    #[inline]
    pub fn has(&self, first: usize, offset: isize) -> bool {
        !self.found_in.is_empty() && self.found_in.get(&(first as u32, offset as i32)) == Some(&self.era)
    }

    #[cold]
    pub fn add(&mut self, first: usize, offset: isize) {
        if self.found_in.len() == Self::MOST {
            self.found_in.clear();
        }
        // Short of memory, the jam is only found again.
        if self.found_in.try_reserve(1).is_ok() {
            self.found_in.insert((first as u32, offset as i32), self.era);
        }
    }
}
