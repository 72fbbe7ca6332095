//! One part's robots, one to a lane: where they stand, and how they step.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u8x32};

use super::group::{GROUP, GROUPS, PerLane};
use super::moves::Moves;
use super::slots::{self, Cells, IDLE_PLACE};
use crate::warehouse::board::Board;
use crate::warehouse::cell::FLOOR;

/// A robot always steps onto the cell ahead. If it turns out to be blocked, it steps back as part of its
/// next move.
pub struct Robots {
    /// The cell that each robot last stepped onto, as a place in its slot.
    places: PerLane<i16>,
    /// What that step added to its place.
    offsets: PerLane<i16>,
    /// The contents of that cell after any push. The robot stays there only if they have the [`FLOOR`] bit.
    entered: PerLane<u8>,
    widths: PerLane<i16>,
    /// A bit for each lane that has a board. The robots of the others are idle: they step too, but with a
    /// width of 0 they go at most one cell from [`IDLE_PLACE`], meet a wall, and step back.
    running: u64,
}

impl Robots {
    pub fn idle() -> Self {
        let (zeros, places) = (PerLane::all(0), PerLane::all(IDLE_PLACE as i16));
        Self { places, offsets: zeros, entered: PerLane::all(0), widths: zeros, running: 0 }
    }

    pub fn enter(&mut self, lane: usize, board: Board) {
        self.put(lane, slots::place(lane, board.robot), board.width as i16);
        self.running |= 1 << lane;
    }

    /// Makes the robot of `lane` idle, and returns its `board` with the place where it stood.
    pub fn leave(&mut self, lane: usize, board: Board) -> Board {
        let undo = if self.entered[lane] & FLOOR == 0 { self.offsets[lane] } else { 0 };
        let robot = slots::index(lane, self.places[lane].wrapping_sub(undo) as u16);
        self.put(lane, IDLE_PLACE, 0);
        self.running &= !(1 << lane);
        Board { robot, ..board }
    }

    fn put(&mut self, lane: usize, place: u16, width: i16) {
        (self.places[lane], self.offsets[lane], self.widths[lane]) = (place as i16, 0, width);
    }

    #[inline(always)]
    fn runs_in(&self, group: usize) -> bool {
        (self.running >> (group * GROUP)) as u32 != 0
    }

    /// Steps each robot back if it was blocked, and then ahead.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, moves: Moves) {
        unrolled!(group in GROUPS {
            if self.runs_in(group) {
                let (low, high) = u8x32::load_array(simd, self.entered.group(group)).widen();
                let blocked = (low.combine(high) & u16::from(FLOOR)).simd_eq(0);
                let last_offsets = i16x32::load_array(simd, self.offsets.group(group));
                let undo = blocked.select(last_offsets, i16x32::splat(simd, 0));

                let offsets = moves.offsets(group, i16x32::load_array(simd, self.widths.group(group)));
                let places = i16x32::load_array(simd, self.places.group(group)) + offsets - undo;
                offsets.store_array(self.offsets.group_mut(group));
                places.store_array(self.places.group_mut(group));
            }
        });
        // The places are needed next as single numbers. `black_box` makes the compiler load them from where
        // they were just stored. Otherwise it extracts each one from its vector, which costs twice as much.
        black_box(self);
    }

    /// Reads the cell that each robot stepped onto, and returns the lanes where that is a box to push.
    #[inline(always)]
    pub fn read_jumps<S: Simd>(&mut self, simd: S, cells: &Cells, moves: Moves) -> u64 {
        let mut pushes = 0;
        unrolled!(group in GROUPS {
            if self.runs_in(group) {
                // This loop is as fast as the processor can issue loads. So one 64-bit load fetches four
                // 16-bit places, and shifts take them apart.
                let fours: &[u64] = bytemuck::cast_slice(self.places.group_mut(group));
                // Plain loads are as fast as a gather instruction, and every instruction set has them.
                let entered = u8x32::from_fn(simd, #[inline(always)] |member| {
                    let within = if cfg!(target_endian = "little") { member % 4 } else { 3 - member % 4 };
                    let place = (fours[member / 4] >> (16 * within)) as u16;
                    cells[slots::index(group * GROUP + member, place)]
                });
                entered.store_array(self.entered.group_mut(group));
                let rooms = moves.rooms(simd, group);
                pushes |= (entered & (rooms | FLOOR)).simd_eq(rooms).to_bitmask() << (group * GROUP);
            }
        });
        debug_assert_eq!(pushes & !self.running, 0, "an idle robot meets only walls");
        pushes
    }

    /// The index of the cell that the robot of `lane` has stepped onto, and the offset of that step.
    #[inline(always)]
    pub fn last_step(&self, lane: usize) -> (usize, isize) {
        (slots::index(lane, self.places[lane] as u16), self.offsets[lane].into())
    }

    /// Records how the push of `lane` ended: `cell` has the [`FLOOR`] bit if the boxes moved.
    #[inline(always)]
    pub fn set_entered(&mut self, lane: usize, cell: u8) {
        self.entered[lane] = cell;
    }
}
