//! Walks eight inputs at once: a 16-bit lane of a vector for each part of each.
//!
//! A count of at most the cube's side ends on this face or the next, so it takes two loads that do not
//! wait for each other, and no branch:
//!
//! ```text
//!   reached = max(ahead - count, stop, exit's stop - side)
//!   if reached < 0:  page = exit's page, reached += side
//! ```
//!
//! Each lane has its own table and side, so nets and sizes mix freely. An input leaves when its path
//! ends, and the next takes its place.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x16};

use super::Faces;
use super::small::{self, EXITS, FIRST_STOP, Page, SmallFaces, Table};
use crate::grid::Bytes;
use crate::model::{OutOfMemory, Part, PerPart};
use crate::monkey_map::cube::{Cube, Pose};
use crate::monkey_map::path::{Leg, Path};
use crate::monkey_map::walk::{Cursor, walk};
use crate::monkey_map::walker::Walker;
use crate::simd;

/// The tables of more inputs than this would evict each other from the second-level cache.
const INPUTS: usize = 8;
const LANES: usize = 2 * INPUTS;
/// Fewer inputs than this are quicker one at a time.
const FEWEST_INPUTS: usize = 5;
/// Legs are fetched this many at a time. A path is padded to a whole block with turns on the spot.
const BLOCK: usize = 16;
/// Bounds the work that waits.
const MOST_LEGS: usize = 1 << 18;
const TABLE_STEP: usize = size_of::<Table>();

#[derive(Default)]
pub struct Lanes {
    tables: Bytes,
    guests: [Option<Guest>; INPUTS],
    legs: [Vec<u8>; INPUTS],
}

/// An input that is being walked.
struct Guest {
    ticket: usize,
    parts: PerPart<bool>,
    cube: Cube,
    poses: PerPart<Pose>,
    legs_taken: usize,
    extra_turns: usize,
}

/// What the lanes need of an input.
pub struct Entry<'a> {
    faces: &'a Faces,
    cube: &'a Cube,
    start: Walker,
    legs: &'a [u8],
    extra_turns: usize,
}

impl<'a> Entry<'a> {
    /// `None` if the input does not suit the lanes.
    pub(in crate::monkey_map) fn new(
        faces: &'a Faces,
        cube: &'a Cube,
        start: Walker,
        path: &'a Path,
    ) -> Option<Self> {
        let legs = path.short_legs().filter(|legs| legs.len() <= MOST_LEGS && simd::has_vectors())?;
        let longest = Leg::unpack(legs.iter().fold(0, |most, &leg| most.max(leg))).count;
        (longest <= cube.side() as u64).then_some(Self {
            faces,
            cube,
            start,
            legs,
            extra_turns: path.extra_turns(),
        })
    }
}

impl Lanes {
    pub fn is_empty(&self) -> bool {
        self.guests.iter().all(Option::is_none)
    }

    fn guest_count(&self) -> usize {
        self.guests.iter().flatten().count()
    }

    /// Takes an input in, and builds its table. [`make_room`](Self::make_room) must follow.
    pub fn add(&mut self, ticket: usize, entry: &Entry, parts: PerPart<bool>) -> Result<(), OutOfMemory> {
        let slot = self.guests.iter().position(Option::is_none).expect("room was made");
        let tables = self.tables.try_reuse(INPUTS * TABLE_STEP)?;
        let table = tables[slot * TABLE_STEP..].first_chunk_mut().expect("each slot has a table");
        small::build(table, entry.faces, entry.cube);

        let (legs, padded) = (&mut self.legs[slot], entry.legs.len().next_multiple_of(BLOCK));
        legs.clear();
        legs.try_reserve(padded)?;
        legs.extend_from_slice(entry.legs);
        legs.resize(padded, 0);
        self.guests[slot] = Some(Guest {
            ticket,
            parts,
            cube: entry.cube.clone(),
            poses: PerPart::from_fn(|_| entry.cube.pose(entry.start)),
            legs_taken: 0,
            extra_turns: entry.extra_turns + padded - entry.legs.len(),
        });
        Ok(())
    }

    /// If the lanes are full, walks until a path ends. Reports each input that leaves, by its ticket.
    pub fn make_room(&mut self, report: impl FnMut(usize, PerPart<Option<u64>>)) {
        if self.guest_count() == INPUTS {
            self.walk_together();
            self.dismiss(report);
        }
    }

    /// Walks every path to its end.
    pub fn finish(&mut self, mut report: impl FnMut(usize, PerPart<Option<u64>>)) {
        while self.guest_count() >= FEWEST_INPUTS {
            self.walk_together();
            self.dismiss(&mut report);
        }
        self.walk_apart();
        self.dismiss(report);
    }

    fn dismiss(&mut self, mut report: impl FnMut(usize, PerPart<Option<u64>>)) {
        for (guest, legs) in self.guests.iter_mut().zip(&self.legs) {
            if let Some(guest) = guest.take_if(|guest| guest.legs_taken == legs.len()) {
                let walker = |part| guest.cube.walker(guest.poses[part]).turned_back(guest.extra_turns);
                report(
                    guest.ticket,
                    PerPart::from_fn(|part| guest.parts[part].then(|| walker(part).password())),
                );
            }
        }
    }

    fn walk_apart(&mut self) {
        for (slot, (guest, legs)) in self.guests.iter_mut().zip(&self.legs).enumerate() {
            let Some(guest) = guest else { continue };
            let jumps = SmallFaces::new(&self.tables[slot * TABLE_STEP..], &guest.cube);
            let starts = PerPart::from_fn(|part| guest.parts[part].then_some(guest.poses[part]));
            let ends = walk(jumps, starts, Leg::unpack_all(&legs[guest.legs_taken..]));
            guest.poses = PerPart::from_fn(|part| ends[part].unwrap_or(guest.poses[part]));
            guest.legs_taken = legs.len();
        }
    }

    /// Walks until the shortest path ends.
    fn walk_together(&mut self) {
        let paths: [Option<&[u8]>; INPUTS] =
            std::array::from_fn(|slot| Some(&self.legs[slot][self.guests[slot].as_ref()?.legs_taken..]));
        let shortest = paths.into_iter().flatten().min_by_key(|legs| legs.len()).unwrap_or_default();
        // An empty lane wanders through its stale table, which no index can leave.
        let paths = paths.map(|legs| legs.unwrap_or(shortest)[..shortest.len()].as_chunks().0);

        let mut walkers = Walkers::default();
        for (slot, guest) in self.guests.iter().enumerate() {
            guest.iter().for_each(|guest| walkers.seat(slot, guest));
        }
        let tables = self.tables.first_chunk().expect("the tables are laid");
        if std::env::var_os("PF").is_some() {
            simd::dispatch!(simd => take_legs::<_, true>(simd, tables, &paths, &mut walkers));
        } else {
            simd::dispatch!(simd => take_legs::<_, false>(simd, tables, &paths, &mut walkers));
        }
        for (slot, guest) in self.guests.iter_mut().enumerate() {
            let Some(guest) = guest else { continue };
            guest.poses = PerPart::from_fn(|part| walkers.pose(lane(slot, part)));
            guest.legs_taken += shortest.len();
        }
    }
}

fn lane(slot: usize, part: Part) -> usize {
    part as usize * INPUTS + slot
}

/// The state of every lane. Places in a table are counted in pairs of bytes.
#[derive(Default)]
struct Walkers {
    /// The start of the page, which is its number in the high byte.
    page: [i16; LANES],
    ahead: [i16; LANES],
    across: [i16; LANES],
    side: [i16; LANES],
    stride: [i16; LANES],
}

impl Walkers {
    fn seat(&mut self, slot: usize, guest: &Guest) {
        for part in Part::BOTH {
            let (lane, cursor) = (lane(slot, part), Cursor::<Page>::new(guest.poses[part]));
            self.page[lane] = (cursor.view.start() / 2) as i16;
            (self.ahead[lane], self.across[lane]) = (cursor.ahead as i16, cursor.across as i16);
            self.side[lane] = guest.cube.side() as i16;
            self.stride[lane] = small::stride(guest.cube.side()) as i16 / 2;
        }
    }

    fn pose(&self, lane: usize) -> Pose {
        let view = Page((self.page[lane] >> 8) as u8);
        Cursor { view, ahead: self.ahead[lane].into(), across: self.across[lane].into() }.pose()
    }
}

type Tables = [u8; INPUTS * TABLE_STEP];

#[inline(always)]
fn take_legs<S: Simd, const PF: bool>(
    simd: S,
    tables: &Tables,
    paths: &[&[[u8; BLOCK]]; INPUTS],
    walkers: &mut Walkers,
) {
    let [mut page, mut ahead, mut across, side, stride] = [
        i16x16::load_array(simd, walkers.page),
        i16x16::load_array(simd, walkers.ahead),
        i16x16::load_array(simd, walkers.across),
        i16x16::load_array(simd, walkers.side),
        i16x16::load_array(simd, walkers.stride),
    ];
    let (last, first_exit) = (side - 1, i16x16::from_fn(simd, |lane| (lane / INPUTS * EXITS / 2) as i16));
    for block in 0..paths[0].len() {
        for legs in legs_by_step(simd, paths, block).as_chunks::<INPUTS>().0 {
            let legs = i16x16::from_fn(simd, |lane| legs[lane % INPUTS].into());
            // A left turn is a right turn and a half turn, which is the top bit.
            let half_turn = legs << 15;
            let (turn, turns_left) = (half_turn + (i16::from(Page::RIGHT_TURN) << 8), half_turn.simd_lt(0));
            let next_ahead = turns_left.select(across, last - across);

            let pair = gather(simd, tables, page + (ahead * stride + FIRST_STOP as i16 / 2) + (across >> 1));
            let near = turns_left.select(last - ahead, ahead);
            if PF {
                prefetch(tables, page + turn + (next_ahead * stride + FIRST_STOP as i16 / 2) + (near >> 1));
            }
            let exit = gather(simd, tables, page + first_exit + across);

            let stop = (across & 1).simd_eq(0).select(pair << 8, pair) >> 8;
            let reached = (ahead - (legs >> 1)).max((exit & 0xff) - side).max(stop);
            let crossed = reached.simd_lt(0);
            let reached = crossed.select(reached + side, reached);
            page = crossed.select(exit & !0xff, page) + turn;
            (ahead, across) = (next_ahead, turns_left.select(last - reached, reached));
        }
    }
    (walkers.page, walkers.ahead, walkers.across) = (page.to_array(), ahead.to_array(), across.to_array());
}

/// For each lane, the pair at its index in its input's table.
#[inline(always)]
fn gather<S: Simd>(simd: S, tables: &Tables, indices: i16x16<S>) -> i16x16<S> {
    let indices = indices.cast_unsigned().to_array();
    // Read back from memory, an index takes one instruction; out of a vector, two or three.
    let indices = std::hint::black_box(&indices);
    let mut pairs = [0; LANES];
    for (lane, pair) in pairs.iter_mut().enumerate() {
        let at = lane % INPUTS * TABLE_STEP + 2 * usize::from(indices[lane]);
        *pair = i16::from_le_bytes([tables[at], tables[at + 1]]);
    }
    i16x16::load_array(simd, pairs)
}

#[inline(always)]
fn prefetch<S: Simd>(tables: &Tables, indices: i16x16<S>) {
    let indices = indices.cast_unsigned().to_array();
    for (lane, &index) in std::hint::black_box(&indices).iter().enumerate() {
        simd::prefetch(tables, lane % INPUTS * TABLE_STEP + 2 * usize::from(index));
    }
}

/// Transposes a block of each path: the first leg of every input, then the second, and so on.
#[inline(always)]
fn legs_by_step<S: Simd>(simd: S, paths: &[&[[u8; BLOCK]]; INPUTS], block: usize) -> [u8; INPUTS * BLOCK] {
    let mut rows = [u8x16::splat(simd, 0); INPUTS];
    for (row, path) in rows.iter_mut().zip(paths) {
        *row = u8x16::load_array(simd, path[block]);
    }
    for _ in 0..INPUTS.ilog2() {
        let before = rows;
        for row in 0..INPUTS / 2 {
            (rows[2 * row], rows[2 * row + 1]) = before[row].interleave(before[row + INPUTS / 2]);
        }
    }
    let mut legs = [0; INPUTS * BLOCK];
    for (row, legs) in rows.iter().zip(legs.as_chunks_mut().0) {
        row.store_array(legs);
    }
    legs
}
