//! The general rules for a push, for any number of boxes in any arrangement.
//!
//! A push only toggles bits: off where a box leaves, on where one arrives. So the order of the writes
//! does not matter. The short pushes do the same, and handle a blocked push by toggling nothing.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::cell::{BOX, FLOOR, NOT_BOX};
use super::frontier::Frontier;
use super::history::{History, Pushed};
use crate::model::{OutOfMemory, Part, PerPart};
use crate::simd::{self, CHUNK};

/// The state that long pushes keep, for the two boards of one input.
#[derive(Clone, Default)]
pub struct LongPushes {
    frontier: Frontier,
    history: PerPart<History>,
}

impl LongPushes {
    /// Call this before the pushes on a wide board with this many `boxes`.
    pub fn reserve(&mut self, boxes: usize) -> Result<(), OutOfMemory> {
        self.frontier.reserve(boxes)
    }

    /// Call this before the moves of another input.
    pub fn forget_history(&mut self) {
        Part::BOTH.into_iter().for_each(|part| self.history[part].forget_if(true));
    }

    /// Call this after each short push, because a box that moves makes the history out of date.
    #[inline(always)]
    pub fn note_short_push(&mut self, part: Part, moved: bool) {
        self.history[part].forget_if(moved);
    }

    /// Pushes the box at `first`, unless that is known to be a jam.
    #[cold]
    #[inline(never)]
    pub fn push(&mut self, part: Part, cells: &mut [u8], first: usize, offset: isize) -> Pushed {
        if self.history[part].is_jam(first, offset) {
            return Pushed { moved: false, boxes: 0 };
        }
        let known = self.history[part].known_boxes(first, offset);
        let pushed = self.push_without_history(part, cells, first, offset, known);
        let history = &mut self.history[part];
        history.forget_if(pushed.moved);
        if pushed.moved {
            history.add_line(first.wrapping_add_signed(offset), offset, pushed.boxes);
        } else if pushed.is_jam() {
            history.add_jam(first, offset);
        }
        pushed
    }

    /// Pushes the box at `first`, on any board, without reading or changing the history. If the push runs along
    /// a line, its search skips the first `known` boxes.
    #[inline(always)]
    pub fn push_without_history(
        &mut self,
        part: Part,
        cells: &mut [u8],
        first: usize,
        offset: isize,
        known: usize,
    ) -> Pushed {
        debug_assert_eq!(cells[first] & NOT_BOX, 0);
        match (part, offset) {
            (Part::One, _) => narrow(cells, first, offset, known),
            (Part::Two, -1 | 1) => sideways(cells, first, offset, known),
            (Part::Two, _) => self.frontier.push(cells, first, offset),
        }
    }
}

#[inline]
fn narrow(cells: &mut [u8], first: usize, offset: isize, known: usize) -> Pushed {
    let (end, pushed) = measure_line(cells, first, offset, known);
    let toggle = u8::from(pushed.moved) * (FLOOR | BOX);
    cells[first] ^= toggle;
    cells[end] ^= toggle;
    pushed
}

#[inline]
fn sideways(cells: &mut [u8], first: usize, offset: isize, known: usize) -> Pushed {
    let (end, pushed) = measure_line(cells, first, 2 * offset, known);
    if pushed.moved {
        cells[first] ^= FLOOR;
        cells[end] ^= FLOOR;
        swap_halves(&mut cells[first.min(end)..first.max(end)]);
    }
    pushed
}

/// When a row of wide boxes moves by one cell, each left half becomes a right half, and the other way round.
#[inline]
fn swap_halves(row: &mut [u8]) {
    let (chunks, rest) = row.as_chunks_mut::<CHUNK>();
    if !chunks.is_empty() {
        simd::dispatch!(simd => for chunk in chunks {
            (u8x64::load_array(simd, *chunk) ^ BOX).store_array(chunk);
        });
    }
    rest.iter_mut().for_each(|cell| *cell ^= BOX);
}

/// The cell after a line of boxes that are `stride` apart, and what pushing them does.
#[inline]
fn measure_line(cells: &[u8], first: usize, stride: isize, known: usize) -> (usize, Pushed) {
    let (mut end, mut boxes) = (first.wrapping_add_signed(known as isize * stride), known);
    while cells[end] & NOT_BOX == 0 {
        end = end.wrapping_add_signed(stride);
        boxes += 1;
    }
    (end, Pushed { moved: cells[end] & FLOOR != 0, boxes })
}
