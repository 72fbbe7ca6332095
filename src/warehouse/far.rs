//! The far pushes: the move rules for boxes of any number and spread.
//!
//! A push only toggles bits: off where a box leaves, on where one arrives. So the order of the writes
//! does not matter and, in the near pushes, a blocked push is the same code with a toggle of zero.

use super::cell::{BOX, FLOOR, NOT_BOX};
use super::frontier::Frontier;
use super::jams::Jams;
use super::outcome::Outcome;
use crate::model::{OutOfMemory, Part, PerPart};

/// The memory that far pushes need, on the two boards of one input.
#[derive(Clone, Default)]
pub struct Far {
    frontier: Frontier,
    jams: PerPart<Jams>,
}

impl Far {
    /// To be called before the pushes on a wide board of this many `boxes`.
    pub fn reserve(&mut self, boxes: usize) -> Result<(), OutOfMemory> {
        self.frontier.reserve(boxes)
    }

    /// To be called before the moves of another input.
    pub fn forget_jams(&mut self) {
        Part::BOTH.into_iter().for_each(|part| self.jams[part].forget_if(true));
    }

    /// To be called after each near push that comes between far ones.
    #[inline(always)]
    pub fn note_near_push(&mut self, part: Part, moved: bool) {
        self.jams[part].forget_if(moved);
    }

    /// Pushes the box at `first`, unless that is known to be a jam.
    #[cold]
    #[inline(never)]
    pub fn push(&mut self, part: Part, cells: &mut [u8], first: usize, offset: isize) -> Outcome {
        if self.jams[part].has(first, offset) {
            return Outcome { moved: false, boxes: 0 };
        }
        let outcome = self.push_afresh(part, cells, first, offset);
        self.jams[part].forget_if(outcome.moved);
        if outcome.is_jam() {
            self.jams[part].add(first, offset);
        }
        outcome
    }

    /// Pushes the box at `first`, on any board, with no memory of jams.
    #[inline(always)]
    pub fn push_afresh(&mut self, part: Part, cells: &mut [u8], first: usize, offset: isize) -> Outcome {
        debug_assert_eq!(cells[first] & NOT_BOX, 0);
        match (part, offset) {
            (Part::One, _) => narrow(cells, first, offset),
            (Part::Two, -1 | 1) => sideways(cells, first, offset),
            (Part::Two, _) => self.frontier.push(cells, first, offset),
        }
    }
}

#[inline]
fn narrow(cells: &mut [u8], first: usize, offset: isize) -> Outcome {
    let (end, outcome) = measure_line(cells, first, offset);
    let toggle = u8::from(outcome.moved) * (FLOOR | BOX);
    cells[first] ^= toggle;
    cells[end] ^= toggle;
    outcome
}

#[inline]
fn sideways(cells: &mut [u8], first: usize, offset: isize) -> Outcome {
    let (end, outcome) = measure_line(cells, first, 2 * offset);
    if outcome.moved {
        cells[first] ^= FLOOR;
        cells[end] ^= FLOOR;
        for cell in &mut cells[first.min(end)..first.max(end)] {
            *cell ^= BOX;
        }
    }
    outcome
}

/// The cell after a line of boxes that are `stride` apart, and what pushing them does.
#[inline]
fn measure_line(cells: &[u8], first: usize, stride: isize) -> (usize, Outcome) {
    let (mut end, mut boxes) = (first, 0);
    while cells[end] & NOT_BOX == 0 {
        end = end.wrapping_add_signed(stride);
        boxes += 1;
    }
    (end, Outcome { moved: cells[end] & FLOOR != 0, boxes })
}
