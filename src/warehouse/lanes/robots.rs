//! One part's robots, one to a lane: where they stand, and how they step.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u8x32};

use super::address::{Address, index};
use super::group::{GROUP, GROUPS, PerLane, SPARE_LANE};
use super::moves::LaneMoves;
use super::slots::{Cells, IDLE_ADDRESS};
use crate::simd::low_bits;
use crate::warehouse::board::Board;
use crate::warehouse::cell::{FLOOR, WALL};

/// A robot always steps onto the cell ahead. If it turns out to be blocked, it steps back as part of its
/// next move.
pub struct Robots<A> {
    /// The cell that each robot last stepped onto.
    addresses: PerLane<A>,
    /// What that step added to its address.
    offsets: PerLane<i16>,
    /// The contents of that cell after any push. The robot stays there only if they have the [`FLOOR`] bit.
    entered: PerLane<u8>,
    widths: PerLane<i16>,
    /// A bit for each lane that has a board. The robots of the others are idle: they step too, but with a
    /// width of 0 they go at most one cell from [`IDLE_ADDRESS`], meet a wall, and step back.
    running: u64,
}

impl<A: Address> Robots<A> {
    /// Makes an idle robot for every lane, and builds the walls that it stands in. With 32-bit addresses, all
    /// of them share the walls at the start of the first slot.
    pub fn idle(cells: &mut Cells) -> Self {
        let (zeros, addresses) = (PerLane::all(0), PerLane::all(A::zeroed()));
        let mut robots =
            Self { addresses, offsets: zeros, entered: PerLane::all(0), widths: zeros, running: 0 };
        for lane in 0..=SPARE_LANE {
            cells[index::<A>(lane, 0)..][..2 * IDLE_ADDRESS].fill(WALL);
            robots.put(lane, IDLE_ADDRESS, 0);
        }
        robots
    }

    pub fn enter(&mut self, lane: usize, board: Board) {
        self.put(lane, board.robot - index::<A>(lane, 0), board.width as i16);
        self.running |= 1 << lane;
    }

    /// Makes the robot of `lane` idle, and returns its `board` with the cell where it stood.
    pub fn leave(&mut self, lane: usize, board: Board) -> Board {
        let (ahead, offset) = self.last_step(lane);
        let robot = if self.entered[lane] & FLOOR == 0 { ahead.wrapping_add_signed(-offset) } else { ahead };
        self.put(lane, IDLE_ADDRESS, 0);
        self.running &= !(1 << lane);
        Board { robot, ..board }
    }

    fn put(&mut self, lane: usize, address: usize, width: i16) {
        let address = A::try_from(address).ok().expect("the slot is within reach of its addresses");
        (self.addresses[lane], self.offsets[lane], self.widths[lane]) = (address, 0, width);
    }

    #[inline(always)]
    fn runs_in(&self, group: usize) -> bool {
        (self.running >> (group * GROUP)) as u32 != 0
    }

    /// Steps each robot back if it was blocked, and then ahead.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, moves: LaneMoves) {
        unrolled!(group in GROUPS {
            if self.runs_in(group) {
                let (low, high) = u8x32::load_array(simd, self.entered.group(group)).widen();
                let blocked = (low.combine(high) & u16::from(FLOOR)).simd_eq(0);
                let last_offsets = i16x32::load_array(simd, self.offsets.group(group));
                let undo = blocked.select(last_offsets, i16x32::splat(simd, 0));

                let offsets = moves.offsets(group, i16x32::load_array(simd, self.widths.group(group)));
                offsets.store_array(self.offsets.group_mut(group));
                A::advance(self.addresses.group_mut(group), offsets - undo);
            }
        });
        // The addresses are needed next as single numbers. `black_box` makes the compiler load them from where
        // they were just stored. Otherwise it extracts each one from its vector, which costs twice as much.
        black_box(self);
    }

    /// Reads the cell that each robot stepped onto, and returns the lanes where that is a box to push.
    #[inline(always)]
    pub fn read_jumps<S: Simd>(&mut self, simd: S, cells: &Cells, moves: LaneMoves) -> u64 {
        let mut pushes = 0;
        unrolled!(group in GROUPS {
            if self.runs_in(group) {
                // This loop is as fast as the processor can issue loads. So one 64-bit load fetches several
                // addresses, and shifts take them apart.
                let words: &[u64] = bytemuck::cast_slice(self.addresses.group_mut(group));
                let (bits, per_word) = (8 * size_of::<A>(), size_of::<u64>() / size_of::<A>());
                // Plain loads are as fast as a gather instruction, and every instruction set has them.
                let entered = u8x32::from_fn(simd, #[inline(always)] |member| {
                    let within = if cfg!(target_endian = "little") { member } else { !member } % per_word;
                    let address = words[member / per_word] >> (bits * within) & low_bits(bits);
                    cells[index::<A>(group * GROUP + member, address as u32)]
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
        (index::<A>(lane, self.addresses[lane].into()), self.offsets[lane].into())
    }

    /// Records how the push of `lane` ended: `cell` has the [`FLOOR`] bit if the boxes moved.
    #[inline(always)]
    pub fn set_entered(&mut self, lane: usize, cell: u8) {
        self.entered[lane] = cell;
    }
}
