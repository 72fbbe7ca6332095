//! Remembers what long pushes found, so that the next one need not search the same boxes again.
//!
//! A *jam* is a push that met many boxes and then a wall. It stays blocked until some box moves, wherever
//! the robot goes meanwhile. A line of boxes that has just moved is still whole, so the next push along it
//! can start its search at the far end. Without these two facts, a robot that keeps pushing a long row would
//! search the whole row at every move.

use std::collections::HashMap;

/// What a push found.
#[derive(Clone, Copy)]
pub struct Pushed {
    pub moved: bool,
    /// The boxes that moved or, if the push was blocked, those that were looked at.
    pub boxes: usize,
}

impl Pushed {
    /// Fewer boxes than this are cheap to search again. A real input's row holds at most 48, so its blocked
    /// pushes are almost never stored, and the table of jams stays empty and costs it nothing.
    const FEWEST_IN_A_JAM: usize = 64;

    /// Whether the push was blocked after a search so long that it is worth remembering.
    #[inline]
    pub fn is_jam(self) -> bool {
        !self.moved && self.boxes >= Self::FEWEST_IN_A_JAM
    }
}

/// What is known about the long pushes on one board.
#[derive(Clone, Default)]
pub struct History {
    /// A generation counter. It goes up whenever a box moves, which invalidates everything that is
    /// remembered without clearing the map.
    generation: u64,
    /// For a push, given by its first cell and its offset, the generation in which it was a jam.
    jams: HashMap<(u32, i32), u64>,
    last_line: Line,
}

/// A straight line of boxes, as it stood right after it moved.
#[derive(Clone, Default)]
struct Line {
    generation: u64,
    first: usize,
    offset: isize,
    boxes: usize,
}

impl History {
    /// This keeps the map to about 1 MiB.
    const MOST_JAMS: usize = 50_000;

    /// Forgets everything if a box has `moved`. Call it after every push, and with `true` before a new board.
    #[inline(always)]
    pub fn forget_if(&mut self, moved: bool) {
        self.generation += u64::from(moved);
    }

    #[inline]
    pub fn is_jam(&self, first: usize, offset: isize) -> bool {
        !self.jams.is_empty() && self.jams.get(&(first as u32, offset as i32)) == Some(&self.generation)
    }

    #[cold]
    pub fn add_jam(&mut self, first: usize, offset: isize) {
        if self.jams.len() == Self::MOST_JAMS {
            self.jams.clear();
        }
        self.jams.insert((first as u32, offset as i32), self.generation);
    }

    /// Notes that `boxes` boxes have just moved by `offset`, and that the nearest is now at `first`.
    pub fn add_line(&mut self, first: usize, offset: isize, boxes: usize) {
        self.last_line = Line { generation: self.generation, first, offset, boxes };
    }

    /// How many boxes are known to stand in a line from `first`, in the direction of `offset`.
    pub fn known_boxes(&self, first: usize, offset: isize) -> usize {
        let line = &self.last_line;
        if (line.generation, line.first, line.offset) == (self.generation, first, offset) {
            line.boxes
        } else {
            0
        }
    }
}
