//! Walks eight inputs at once, with a vector for each part and a lane for each input.
//!
//! A count of at most the cube's side ends on this face or the next. So it takes two loads that do not
//! wait for each other, and no branch:
//!
//! ```text
//!   reached = max(ahead - count, exit's stop, stop)
//!   if reached < 0:  page = exit's page, reached += side
//! ```
//!
//! Each lane has its own table and side, so nets and sizes mix freely.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, u8x16, u64x2};

use super::small::{ADDRESSES, EXITS, FIRST_STOP, Page, ROW, Table};
use crate::model::{Part, PerPart};
use crate::monkey_map::cube::Pose;
use crate::monkey_map::walk::Cursor;
use crate::simd;

/// The tables of this many inputs fit in a second-level cache of 512 KiB.
pub const LANES: usize = 8;
/// Legs are fetched this many at a time.
pub const BLOCK: usize = 16;

/// The same number of packed legs for each lane. See [`Leg::unpack`](crate::monkey_map::path::Leg::unpack).
pub type Paths<'a> = [&'a [[u8; BLOCK]]; LANES];

/// The walkers of every lane. A lane with no input is walked too, and its result is ignored.
#[derive(Default)]
pub struct Walkers {
    poses: PerPart<Poses<[i16; LANES]>>,
    side: [i16; LANES],
}

#[derive(Clone, Copy, Default)]
struct Poses<V> {
    /// The address of the view's [`Page`].
    page: V,
    ahead: V,
    across: V,
}

impl Walkers {
    pub fn set_lane(&mut self, lane: usize, side: usize, poses: PerPart<Pose>) {
        self.side[lane] = side as i16;
        for part in Part::BOTH {
            let (Cursor { view, ahead, across }, all) =
                (Cursor::<Page>::new(poses[part]), &mut self.poses[part]);
            (all.page[lane], all.ahead[lane], all.across[lane]) =
                (view.start() as i16, ahead as i16, across as i16);
        }
    }

    pub fn poses(&self, lane: usize) -> PerPart<Pose> {
        self.poses.map(|Poses { page, ahead, across }| {
            let view = Page::holding(page[lane] as u16);
            Cursor { view, ahead: ahead[lane].into(), across: across[lane].into() }.pose()
        })
    }

    /// Moves the walkers of both parts to the ends of `paths`, in which no count is above its cube's side.
    pub fn walk(&mut self, tables: &[Table; LANES], paths: &Paths) {
        simd::dispatch!(simd => self.take_legs(simd, tables, paths));
    }

    #[inline(always)]
    fn take_legs<S: Simd>(&mut self, simd: S, tables: &[Table; LANES], paths: &Paths) {
        let side = i16x8::load_array(simd, self.side);
        let (mut flat, mut folded) = (self.poses.part1.load(simd), self.poses.part2.load(simd));
        for block in 0..paths[0].len() {
            for legs in legs_by_step(simd, paths, block).as_chunks::<LANES>().0 {
                let legs = i16x8::from_fn(simd, |lane| legs[lane].into());
                // The loads often miss the first-level cache. Issued side by side, they share one wait.
                let entries = (flat.look_up(tables, Part::One), folded.look_up(tables, Part::Two));
                flat = flat.take(legs, entries.0, side);
                folded = folded.take(legs, entries.1, side);
            }
        }
        self.poses = PerPart { part1: flat.store(), part2: folded.store() };
    }
}

impl Poses<[i16; LANES]> {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S) -> Poses<i16x8<S>> {
        let Self { page, ahead, across } = self;
        Poses { page: page.simd_into(simd), ahead: ahead.simd_into(simd), across: across.simd_into(simd) }
    }
}

/// What the tables say about each walker's tile and facing.
#[derive(Clone, Copy)]
struct Entries<S: Simd> {
    stop: i16x8<S>,
    exit_page: i16x8<S>,
    exit_stop: i16x8<S>,
}

impl<S: Simd> Poses<i16x8<S>> {
    #[inline(always)]
    fn store(self) -> Poses<[i16; LANES]> {
        Poses { page: self.page.to_array(), ahead: self.ahead.to_array(), across: self.across.to_array() }
    }

    /// Loads each walker's stop and exit from its own table.
    #[inline(always)]
    fn look_up(self, tables: &[Table; LANES], part: Part) -> Entries<S> {
        let Self { page, ahead, across } = self;
        let stop_addresses = page + ((ahead >> 1) << ROW.ilog2()) + across;
        let exit_addresses = page + across + across;
        // Each load needs its address in a scalar register, and moving a number out of a vector is slow. So the
        // stops' addresses are moved four at a time, as a `u64`, and split with shifts. The exits' addresses
        // are moved one by one, which shares the work between the vector and the scalar units.
        let stop_addresses = stop_addresses.bitcast::<u64x2<S>>().to_array();
        let (mut stops, mut exits) = ([[0; 2]; LANES], [0; LANES]);
        for (lane, table) in tables.iter().enumerate() {
            let within = if cfg!(target_endian = "little") { lane % 4 } else { 3 - lane % 4 };
            let stop = usize::from((stop_addresses[lane / 4] >> (16 * within)) as u16) + FIRST_STOP;
            let exit = usize::from(exit_addresses.to_array()[lane] as u16) + part as usize * EXITS;
            // Each stop goes into the high byte of its lane, so that a shift extends its sign.
            stops[lane][usize::from(cfg!(target_endian = "little"))] = table[stop];
            exits[lane] = i16::from_le_bytes([table[exit], table[exit + 1]]);
        }
        let stops = u8x16::from_slice(page.simd, stops.as_flattened()).bitcast::<i16x8<S>>();
        let exits = i16x8::load_array(page.simd, exits);
        Entries { stop: stops >> 8, exit_page: exits << 8, exit_stop: exits >> 8 }
    }

    /// Walks the count of each lane's leg, and makes its turn.
    #[inline(always)]
    fn take(self, legs: i16x8<S>, entries: Entries<S>, side: i16x8<S>) -> Self {
        let (Self { page, ahead, across }, Entries { stop, exit_page, exit_stop }) = (self, entries);
        let farthest = (ahead - (legs >> 1)).max(exit_stop);
        let (here, beyond) = (farthest.max(stop), farthest + side);
        // The walker crosses the edge if both are negative.
        let crossed = (farthest & stop).simd_lt(0);

        // The facing is the top two bits of an address, and a left turn is a right turn plus a half turn.
        let half_turn_if_left = legs << 15;
        let turn = half_turn_if_left + (ADDRESSES / 4) as i16;
        // A turn swaps the coordinates and mirrors one. `left` is all ones for a left turn, and `(x ^ !0) + side`
        // is `side - 1 - x`, so a mask decides which one is mirrored.
        let left = half_turn_if_left >> 15;
        Self {
            page: crossed.select(exit_page, page) + turn,
            ahead: (across ^ !left) + (side & !left),
            across: (crossed.select(beyond, here) ^ left) + (side & left),
        }
    }
}

/// Transposes a block of each path: the first leg of every input, then the second, and so on.
#[inline(always)]
fn legs_by_step<S: Simd>(simd: S, paths: &Paths, block: usize) -> [u8; LANES * BLOCK] {
    let mut rows = [u8x16::splat(simd, 0); LANES];
    for (row, path) in rows.iter_mut().zip(paths) {
        *row = u8x16::load_array(simd, path[block]);
    }
    for _ in 0..LANES.ilog2() {
        let before = rows;
        for row in 0..LANES / 2 {
            (rows[2 * row], rows[2 * row + 1]) = before[row].interleave(before[row + LANES / 2]);
        }
    }
    let mut legs = [0; LANES * BLOCK];
    for (row, legs) in rows.iter().zip(legs.as_chunks_mut().0) {
        row.store_array(legs);
    }
    legs
}
