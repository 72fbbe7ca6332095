//! Walks eight inputs at once, with a vector for each part and a lane for each input.
//!
//! Nearly every count ends on this face or the next. That takes two loads that do not wait for each other,
//! and no branch:
//!
//! ```text
//!   reached = max(ahead - count, exit's stop, stop)
//!   if reached < 0:  page = exit's page, reached += side
//! ```
//!
//! If `reached` is still negative, no wall held the walker on the next face either, and scalar code walks the
//! rest of its count. Each lane has its own table and side, so nets and sizes mix freely.

use std::hint::cold_path;

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i16x8, u8x16, u64x2};

use super::memory::Tables;
use super::small::{ADDRESSES, EXITS, FIRST_STOP, Page, ROW, Table, WIDE_SCALE};
use crate::model::{Part, PerPart};
use crate::monkey_map::cube::Pose;
use crate::monkey_map::walk::{Cursor, leave};
use crate::simd;

/// A real input uses 44 KB of its table, so this many fit in a second-level cache of 512 KiB.
pub const LANES: usize = 8;
/// Legs are fetched this many at a time.
pub const BLOCK: usize = 16;

/// A byte for each leg, and the same number of legs for each lane.
pub type Paths<'a> = [&'a [[u8; BLOCK]]; LANES];

/// The walkers of every lane. A lane with no input is walked too, and its result is ignored.
#[derive(Default)]
pub struct Walkers {
    poses: PerPart<Poses<[i16; LANES]>>,
    side: [i16; LANES],
    /// Whether any lane has a count that is above its side, or that may have hundreds.
    may_go_far: bool,
}

#[derive(Clone, Copy, Default)]
struct Poses<V> {
    /// The address of the view's [`Page`].
    page: V,
    ahead: V,
    across: V,
}

impl Walkers {
    pub fn set_lane(&mut self, lane: usize, side: usize, poses: PerPart<Pose>, may_go_far: bool) {
        self.may_go_far |= may_go_far;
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

    /// Moves the walkers of both parts to the ends of the paths, which are given as the two slices of
    /// [`Path::packed_legs`](crate::monkey_map::path::Path::packed_legs).
    pub fn walk(&mut self, tables: &Tables<LANES>, paths: &[Paths; 2]) {
        // The loop is compiled three times, so that usual inputs do not pay for what the others need.
        if self.side.iter().any(|&side| side as usize > ROW) {
            simd::dispatch!(simd => self.take_legs::<_, true, true>(simd, tables, paths));
        } else if self.may_go_far {
            simd::dispatch!(simd => self.take_legs::<_, false, true>(simd, tables, paths));
        } else {
            simd::dispatch!(simd => self.take_legs::<_, false, false>(simd, tables, paths));
        }
    }

    /// Unless `WIDE` is set, every side must be at most 64. Unless `FAR` is set, every count must be below 100
    /// and at most its cube's side.
    #[inline(always)]
    fn take_legs<S: Simd, const WIDE: bool, const FAR: bool>(
        &mut self,
        simd: S,
        tables: &Tables<LANES>,
        [legs, hundreds]: &[Paths; 2],
    ) {
        let bytes = &tables.bytes()[..Tables::<LANES>::len(WIDE)];
        let side = i16x8::load_array(simd, self.side);
        let (mut flat, mut folded) = (self.poses.part1.load(simd), self.poses.part2.load(simd));
        for block in 0..legs[0].len() {
            let hundreds = if FAR { bytes_by_step(simd, hundreds, block) } else { [[0; _]; _] };
            for (legs, hundreds) in bytes_by_step(simd, legs, block).iter().zip(&hundreds) {
                let legs = Legs::unpack(simd, legs, if FAR { hundreds } else { &[0; _] });
                // Both parts start their loads before either uses a result, so their waits for memory
                // overlap.
                let flat_entries = flat.look_up::<WIDE>(bytes, side, Part::One);
                let folded_entries = folded.look_up::<WIDE>(bytes, side, Part::Two);
                if !WIDE {
                    flat.prefetch_next_stops(bytes, legs, side);
                    folded.prefetch_next_stops(bytes, legs, side);
                }
                let beyond_next_face = [flat, folded].map(|poses| legs.count - poses.ahead - side);
                flat = flat.advance(legs, flat_entries, side);
                folded = folded.advance(legs, folded_entries, side);
                // An empty lane's table may hold anything. Its side is 0, so `& -side` clears its sign and
                // keeps that of every other lane.
                if FAR && ((flat.ahead | folded.ahead) & -side).simd_lt(0).any_true() {
                    flat = flat.finish_counts(tables, beyond_next_face[0], side, Part::One);
                    folded = folded.finish_counts(tables, beyond_next_face[1], side, Part::Two);
                }
                (flat, folded) = (flat.turn(legs, side), folded.turn(legs, side));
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
    fn unpack(simd: S, legs: &[u8; LANES], hundreds: &[u8; LANES]) -> Self {
        let packed = i16x8::from_fn(simd, |lane| legs[lane].into());
        let hundreds = i16x8::from_fn(simd, |lane| hundreds[lane].into());
        // The facing is the top two bits of an address, and a left turn is a right turn plus a half turn.
        let half_turn_if_left = packed << 15;
        let turn = half_turn_if_left + (ADDRESSES / 4) as i16;
        Self { count: (packed >> 1) + hundreds * 100, turn, left: half_turn_if_left >> 15 }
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
    fn look_up<const WIDE: bool>(self, tables: &[u8], side: i16x8<S>, part: Part) -> Entries<S> {
        let Self { page, ahead, across } = self;
        let stop_addresses =
            if WIDE { self.wide_addresses(side) } else { addresses([row_of_stops(page, ahead) + across]) };
        let exit_addresses = addresses([page + across + across]);
        let (mut stops, mut exits) = ([[0; 2]; LANES], [0; LANES]);
        for lane in 0..LANES {
            let table = &tables[lane * size_of::<Table>()..];
            let (stop, exit) = (stop_addresses[lane], exit_addresses[lane] + part as usize * EXITS);
            // Each stop goes into the high byte of its lane, so that a shift extends its sign.
            stops[lane][usize::from(cfg!(target_endian = "little"))] = table[FIRST_STOP..][stop];
            exits[lane] = i16::from_le_bytes(table[exit..].as_chunks().0[0]);
        }
        let stops = u8x16::from_slice(page.simd, stops.as_flattened()).bitcast::<i16x8<S>>();
        let exits = i16x8::load_array(page.simd, exits);
        Entries { stop: stops >> 8, exit_page: exits << 8, exit_stop: exits >> 8 }
    }

    /// The address of each walker's stop, if some cubes are wide. It has 32 bits, which are worked out as two
    /// halves. Scaling a page shifts its facing out of the low half and into the high one.
    #[inline(always)]
    fn wide_addresses(self, side: i16x8<S>) -> [usize; LANES] {
        let (Self { page, ahead, across }, is_wide) = (self, side.simd_gt(ROW as i16));
        let in_view = (ahead >> 1) * side.max(ROW as i16) + across;
        let low = is_wide.select(page << WIDE_SCALE.ilog2(), page) + in_view;
        let facing = (page.cast_unsigned() >> (u16::BITS - WIDE_SCALE.ilog2())).cast_signed();
        let distance = i16x8::from_fn(side.simd, |lane| Tables::<LANES>::distance_to_wide(lane) as i16);
        let high = is_wide.select(distance + facing, i16x8::splat(side.simd, 0));
        let (a, b) = if cfg!(target_endian = "little") { low.interleave(high) } else { high.interleave(low) };
        addresses([a, b])
    }

    /// The tables are too large for the first-level cache. But a turn makes this leg's `across` the next
    /// one's `ahead`, so the next row of stops is known a leg early, unless the walker crosses an edge.
    /// A wide cube gains nothing from this, as its rows are longer than a cache line.
    #[inline(always)]
    fn prefetch_next_stops(self, tables: &[u8], legs: Legs<S>, side: i16x8<S>) {
        let Self { page, ahead, .. } = self.turn(legs, side);
        for (lane, row) in addresses([row_of_stops(page, ahead)]).into_iter().enumerate() {
            simd::prefetch_for_next_load(&tables[lane * size_of::<Table>() + FIRST_STOP + row]);
        }
    }

    /// Walks the count of each lane's leg. `ahead` becomes negative if the count goes further than the next
    /// face.
    #[inline(always)]
    fn advance(self, legs: Legs<S>, entries: Entries<S>, side: i16x8<S>) -> Self {
        let (Self { page, ahead, across }, Entries { stop, exit_page, exit_stop }) = (self, entries);
        let reached = (ahead - legs.count).max(stop).max(exit_stop);
        // `reached` fits in a byte, so both of its bytes have its sign, which is all that a blend looks at.
        let crossed = reached.bitcast::<i8x16<S>>().simd_lt(0);
        let page = crossed.select(exit_page.bitcast::<i8x16<S>>(), page.bitcast()).bitcast();
        // This adds the side to a walker that has crossed the edge, because a negative `reached` is very large
        // as an unsigned number. If the sum is negative too, so is the result.
        let ahead = reached.cast_unsigned().min((reached + side).cast_unsigned()).cast_signed();
        Self { page, ahead, across }
    }

    /// Walks on with each walker whose count goes further than the next face, one at a time. `steps` is how
    /// many it has left at the far edge of that face.
    #[inline(always)]
    fn finish_counts(self, tables: &Tables<LANES>, steps: i16x8<S>, side: i16x8<S>, part: Part) -> Self {
        cold_path();
        // Indexing the vectors themselves would make the compiler keep them in memory throughout the walk.
        let Poses { mut page, mut ahead, across } = self.store();
        let (steps, sides) = (steps.to_array(), side.to_array());
        for lane in simd::ones((self.ahead & -side).simd_lt(0).to_bitmask()) {
            let (faces, view) = (tables.faces(lane, sides[lane] as usize), Page::holding(page[lane] as u16));
            let (view, reached) = leave(faces, view, across[lane].into(), steps[lane] as u64, part);
            (page[lane], ahead[lane]) = (view.start() as i16, reached as i16);
        }
        Poses { page, ahead, across }.load(side.simd)
    }

    /// A turn swaps the coordinates, and mirrors one of them.
    #[inline(always)]
    fn turn(self, legs: Legs<S>, side: i16x8<S>) -> Self {
        Self {
            page: self.page + legs.turn,
            ahead: mirror(self.across, !legs.left, side),
            across: mirror(self.ahead, legs.left, side),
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

/// Takes an address for each lane out of `vectors`: 16 bits each from one vector, or 32 bits each from two.
///
/// A load needs its address in a scalar register, and moving a number out of a vector is slow. So several are
/// moved at once, as a `u64`, and then split with shifts.
#[inline(always)]
fn addresses<S: Simd, const N: usize>(vectors: [i16x8<S>; N]) -> [usize; LANES] {
    let (words, bits, per_word) =
        (vectors.map(|vector| vector.bitcast::<u64x2<S>>().to_array()), 16 * N, 4 / N);
    std::array::from_fn(|lane| {
        let within = if cfg!(target_endian = "little") { lane % per_word } else { !lane % per_word };
        (words.as_flattened()[lane / per_word] >> (bits * within) & simd::low_bits(bits)) as usize
    })
}

/// Transposes a block of each path: the first leg of every input, then the second, and so on.
#[inline(always)]
fn bytes_by_step<S: Simd>(simd: S, paths: &Paths, block: usize) -> [[u8; LANES]; BLOCK] {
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
    bytemuck::cast(rows.map(|row| row.to_array()))
}
