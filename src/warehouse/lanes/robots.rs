//! One part's robots, one to a lane: their steps and their pushes.

use std::hint::cold_path;

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::group::{GROUP, GROUPS, PerLane, selected};
use super::moves::Move;
use super::quad::{Pushed, QUAD, Quad};
use super::slots::{self, Cells, PARKING, SPARE_LANE};
use crate::model::Part;
use crate::simd::ones;
use crate::warehouse::board::Board;
use crate::warehouse::cell::FLOOR;
use crate::warehouse::far::Far;
use crate::warehouse::near;

pub struct Robots {
    /// In its slot, the cell that each last stepped onto.
    places: PerLane,
    /// That step.
    offsets: PerLane,
    /// Has [`FLOOR`] if the robot may stay there.
    entered: PerLane,
    widths: PerLane,
    /// The lanes that have a board. The others are parked, with a width of 0.
    running: u64,
    jammed: u64,
}

impl Robots {
    pub fn parked() -> Self {
        let (zeros, places) = (PerLane::all(0), PerLane::all(PARKING as i16));
        Self { places, offsets: zeros, entered: zeros, widths: zeros, running: 0, jammed: 0 }
    }

    pub fn enter(&mut self, lane: usize, board: Board) {
        self.put(lane, slots::place(lane, board.robot), board.width as i16);
        self.running |= 1 << lane;
    }

    /// Parks the robot of `lane`, and returns its `board` with the place where it stood.
    pub fn leave(&mut self, lane: usize, board: Board) -> Board {
        let undo = if self.entered[lane] & i16::from(FLOOR) == 0 { self.offsets[lane] } else { 0 };
        let robot = slots::index(lane, self.places[lane].wrapping_sub(undo) as u16);
        self.put(lane, PARKING, 0);
        self.running &= !(1 << lane);
        Board { robot, ..board }
    }

    fn put(&mut self, lane: usize, place: u16, width: i16) {
        (self.places[lane], self.offsets[lane], self.widths[lane]) = (place as i16, 0, width);
    }

    /// The lanes that have met a jam since the last call.
    pub fn take_jammed(&mut self) -> u64 {
        std::mem::take(&mut self.jammed)
    }

    #[inline(always)]
    pub fn runs_in(&self, group: usize) -> bool {
        (self.running >> (group * GROUP)) as u16 != 0
    }

    /// Steps each robot of `group` back if it was blocked, and then ahead.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, group: usize, moves: Move<S>) {
        let blocked = (self.entered.load(simd, group) & i16::from(FLOOR)).simd_eq(0);
        let undo = blocked.select(self.offsets.load(simd, group), i16x16::splat(simd, 0));
        let offsets = moves.offsets(self.widths.load(simd, group));
        self.offsets.store(group, offsets);
        self.places.store(group, self.places.load(simd, group) + offsets - undo);
    }

    /// Reads the cell that each robot stepped onto, and returns the lanes where that is a box to push.
    #[inline(always)]
    pub fn read_jumps<S: Simd>(&mut self, simd: S, cells: &Cells, rooms: &PerLane) -> u64 {
        let mut pushes = 0;
        unrolled!(group in GROUPS {
            if self.runs_in(group) {
                // Plain loads are as fast as a gather instruction, and in every instruction set. One of
                // two bytes goes straight into its lane.
                let entered = i16x16::from_fn(simd, #[inline(always)] |member| {
                    let first = self.first(group * GROUP + member);
                    i16::from_le_bytes([cells[first], cells[first + 1]])
                });
                self.entered.store(group, entered);
                let rooms = rooms.load(simd, group);
                pushes |= selected(simd, group, (entered & (rooms | i16::from(FLOOR))).simd_eq(rooms));
            }
        });
        debug_assert_eq!(pushes & !self.running, 0, "a parked robot meets only walls");
        pushes
    }

    /// Where in the cells the robot of `lane` has stepped.
    #[inline(always)]
    fn first(&self, lane: usize) -> usize {
        slots::index(lane, self.places[lane] as u16)
    }

    #[inline(always)]
    pub fn push_narrow(&mut self, cells: &mut Cells, far: &mut Far, lanes: u64) {
        for lane in ones(lanes) {
            match near::narrow(cells, self.first(lane), self.offsets[lane].into()) {
                Some(moved) => self.entered[lane] = i16::from(moved) * i16::from(FLOOR),
                None => self.push_far(Part::One, cells, far, lane),
            }
        }
    }

    /// Pushes in `lanes`, four at a time. Even an empty set takes one turn, to spare a misprediction.
    #[inline(always)]
    pub fn push_wide<S: Simd, const VERTICAL: bool>(
        &mut self,
        simd: S,
        cells: &mut Cells,
        far: &mut Far,
        mut lanes: u64,
    ) {
        loop {
            let (listed, mut members) = (lanes, [SPARE_LANE; QUAD]);
            let mut quad = Quad { firsts: [0; QUAD], offsets: [0; QUAD] };
            unrolled!(push in QUAD {
                members[push] = lanes.trailing_zeros() as usize;
                lanes &= lanes.wrapping_sub(1);
                quad.firsts[push] = self.first(members[push]);
                quad.offsets[push] = self.offsets[members[push]].into();
            });
            let Pushed { moves, too_far } =
                if VERTICAL { quad.vertical(simd, cells) } else { quad.sideways(simd, cells) };
            let (moves, too_far) = (moves.to_array(), too_far.simd_ne(0));
            unrolled!(push in QUAD {
                self.entered[members[push]] = moves[push] as i16;
            });
            if too_far.any_true() {
                cold_path();
                self.push_wide_far(cells, far, listed, too_far.to_bitmask());
            }
            if lanes == 0 {
                break;
            }
        }
    }

    /// Bit `n` of `chosen` stands for the `n`th of `lanes`.
    #[cold]
    #[inline(never)]
    fn push_wide_far(&mut self, cells: &mut Cells, far: &mut Far, lanes: u64, chosen: u64) {
        let members: [usize; QUAD] = {
            let mut lanes = ones(lanes);
            std::array::from_fn(|_| lanes.next().unwrap_or(SPARE_LANE))
        };
        for lane in ones(chosen).map(|push| members[push]) {
            match near::deep(cells, self.first(lane), self.offsets[lane].into()) {
                Some(moved) => self.entered[lane] = i16::from(moved) * i16::from(FLOOR),
                None => self.push_far(Part::Two, cells, far, lane),
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn push_far(&mut self, part: Part, cells: &mut Cells, far: &mut Far, lane: usize) {
        let outcome = far.push_afresh(part, cells, self.first(lane), self.offsets[lane].into());
        self.entered[lane] = i16::from(outcome.moved) * i16::from(FLOOR);
        self.jammed |= u64::from(outcome.is_jam()) << lane;
    }
}
