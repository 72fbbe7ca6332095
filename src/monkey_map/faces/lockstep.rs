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

/// A real input uses 44 KB of its table, so this many fit in a second-level cache of 512 KiB.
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
                let legs = Legs::unpack(i16x8::from_fn(simd, |lane| legs[lane].into()));
                // Both parts start their loads before either uses a result, so their waits for memory
                // overlap.
                let entries = (flat.look_up(tables, Part::One), folded.look_up(tables, Part::Two));
                flat.prefetch_next_stops(tables, legs, side);
                folded.prefetch_next_stops(tables, legs, side);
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

/// One leg of each lane.
#[derive(Clone, Copy)]
struct Legs<S: Simd> {
    count: i16x8<S>,
    /// What the turn adds to the address of a page.
    turn: i16x8<S>,
    /// All ones for a left turn, and zero for a right turn.
    left: i16x8<S>,
}

impl<S: Simd> Legs<S> {
    #[inline(always)]
    fn unpack(packed: i16x8<S>) -> Self {
        // The facing is the top two bits of an address, and a left turn is a right turn plus a half turn.
        let half_turn_if_left = packed << 15;
        let turn = half_turn_if_left + (ADDRESSES / 4) as i16;
        Self { count: packed >> 1, turn, left: half_turn_if_left >> 15 }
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
        let stop_addresses = Addresses::new(row_of_stops(page, ahead) + across);
        let exit_addresses = Addresses::new(page + across + across);
        let (mut stops, mut exits) = ([[0; 2]; LANES], [0; LANES]);
        for (lane, table) in tables.iter().enumerate() {
            let (stop, exit) = (stop_addresses.of(lane), exit_addresses.of(lane) + part as usize * EXITS);
            // Each stop goes into the high byte of its lane, so that a shift extends its sign.
            stops[lane][usize::from(cfg!(target_endian = "little"))] = table[FIRST_STOP + stop];
            exits[lane] = i16::from_le_bytes([table[exit], table[exit + 1]]);
        }
        let stops = u8x16::from_slice(page.simd, stops.as_flattened()).bitcast::<i16x8<S>>();
        let exits = i16x8::load_array(page.simd, exits);
        Entries { stop: stops >> 8, exit_page: exits << 8, exit_stop: exits >> 8 }
    }

    /// The tables are too large for the first-level cache. But a turn makes this leg's `across` the next
    /// one's `ahead`, so the next row of stops is known a leg early, unless the walker crosses an edge.
    #[inline(always)]
    fn prefetch_next_stops(self, tables: &[Table; LANES], legs: Legs<S>, side: i16x8<S>) {
        let rows = Addresses::new(row_of_stops(self.page + legs.turn, mirror(self.across, !legs.left, side)));
        for (lane, table) in tables.iter().enumerate() {
            simd::prefetch_for_next_load(&table[FIRST_STOP + rows.of(lane)]);
        }
    }

    /// Walks the count of each lane's leg, and makes its turn.
    #[inline(always)]
    fn take(self, legs: Legs<S>, entries: Entries<S>, side: i16x8<S>) -> Self {
        let (Self { page, ahead, across }, Entries { stop, exit_page, exit_stop }) = (self, entries);
        let farthest = (ahead - legs.count).max(exit_stop);
        // The walker crosses the edge if both are negative.
        let crossed = (farthest & stop).simd_lt(0);
        let reached = crossed.select(farthest + side, farthest.max(stop));
        // A turn swaps the coordinates, and mirrors one of them.
        Self {
            page: crossed.select(exit_page, page) + legs.turn,
            ahead: mirror(across, !legs.left, side),
            across: mirror(reached, legs.left, side),
        }
    }
}

/// The address of the row of stops for `ahead`, to which the caller must add [`FIRST_STOP`]. Two values of
/// `ahead` share each row.
#[inline(always)]
fn row_of_stops<S: Simd>(page: i16x8<S>, ahead: i16x8<S>) -> i16x8<S> {
    page + ((ahead >> 1) << ROW.ilog2())
}

/// Counts a coordinate `x` from the other side where `mask` is all ones: `side - 1 - x` equals `!x + side`.
#[inline(always)]
fn mirror<S: Simd>(x: i16x8<S>, mask: i16x8<S>, side: i16x8<S>) -> i16x8<S> {
    (x ^ mask) + (side & mask)
}

/// An address for each lane. A load needs its address in a scalar register, and moving a number out of a
/// vector is slow. So four are moved at once, as a `u64`, and then split with shifts.
struct Addresses([u64; 2]);

impl Addresses {
    #[inline(always)]
    fn new<S: Simd>(addresses: i16x8<S>) -> Self {
        Self(addresses.bitcast::<u64x2<S>>().to_array())
    }

    #[inline(always)]
    fn of(&self, lane: usize) -> usize {
        let within = if cfg!(target_endian = "little") { lane % 4 } else { 3 - lane % 4 };
        usize::from((self.0[lane / 4] >> (16 * within)) as u16)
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
