//! Keeps the lanes of [`lockstep`](super::lockstep) full: an input leaves when its path ends, and the
//! next takes its place.

use super::build::build_table;
use super::lockstep::{BLOCK, LANES, Walkers};
use super::memory::Tables;
use super::small::SmallFaces;
use super::walls::Walls;
use crate::model::{OutOfMemory, PerPart};
use crate::monkey_map::cube::{Cube, Pose};
use crate::monkey_map::path::Path;
use crate::monkey_map::walker::Walker;
use crate::simd;

/// Fewer inputs than this are quicker one at a time.
const FEWEST_INPUTS: usize = 4;
/// Bounds the work that waits.
const MOST_LEGS: usize = 1 << 18;

#[derive(Default)]
pub struct Lanes {
    tables: Tables,
    guests: [Option<Guest>; LANES],
    /// Each guest's path, padded to whole blocks with right turns on the spot.
    legs: [Vec<u8>; LANES],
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

/// What the lanes need of an input that suits them.
pub struct Entry<'a> {
    walls: &'a Walls,
    cube: &'a Cube,
    start: Walker,
    legs: &'a [u8],
    extra_turns: usize,
}

impl<'a> Entry<'a> {
    /// `None` unless the cube is small, and no count is above its side.
    pub(in crate::monkey_map) fn new(
        walls: &'a Walls,
        cube: &'a Cube,
        start: Walker,
        path: &'a Path,
    ) -> Option<Self> {
        let legs = path.short_legs(cube.side())?;
        let suits = simd::has_vectors() && walls.is_small() && legs.len() <= MOST_LEGS;
        suits.then_some(Self { walls, cube, start, legs, extra_turns: path.extra_turns() })
    }
}

impl Lanes {
    pub fn is_empty(&self) -> bool {
        self.guest_count() == 0
    }

    /// Takes an input in, and builds its table. [`make_room`](Self::make_room) must follow.
    pub fn add(&mut self, ticket: usize, entry: &Entry, parts: PerPart<bool>) -> Result<(), OutOfMemory> {
        let lane = self.guests.iter().position(Option::is_none).expect("room was made");
        build_table(&mut self.tables.reserve(LANES)?[lane], entry.walls, entry.cube);

        let (legs, padded) = (&mut self.legs[lane], entry.legs.len().next_multiple_of(BLOCK));
        legs.clear();
        legs.try_reserve(padded)?;
        legs.extend_from_slice(entry.legs);
        legs.resize(padded, 0);
        let start = entry.cube.pose(entry.start);
        self.guests[lane] = Some(Guest {
            ticket,
            parts,
            cube: entry.cube.clone(),
            poses: PerPart::from_fn(|_| start),
            legs_taken: 0,
            extra_turns: entry.extra_turns + padded - entry.legs.len(),
        });
        Ok(())
    }

    /// If the lanes are full, walks until a path ends. Reports each input that leaves, by its ticket.
    pub fn make_room(&mut self, report: impl FnMut(usize, PerPart<Option<u64>>)) {
        if self.guest_count() == LANES {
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

    fn guest_count(&self) -> usize {
        self.guests.iter().flatten().count()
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
        for ((guest, legs), table) in self.guests.iter_mut().zip(&self.legs).zip(self.tables.get()) {
            let Some(guest) = guest else { continue };
            let starts = PerPart::from_fn(|part| guest.parts[part].then_some(guest.poses[part]));
            let ends = SmallFaces::new(table, &guest.cube).walk_short(starts, &legs[guest.legs_taken..]);
            guest.poses = PerPart::from_fn(|part| ends[part].unwrap_or(guest.poses[part]));
            guest.legs_taken = legs.len();
        }
    }

    /// Walks until the shortest path ends.
    fn walk_together(&mut self) {
        let (mut walkers, mut paths) = (Walkers::default(), [None; LANES]);
        for (lane, guest) in self.guests.iter().enumerate() {
            let Some(guest) = guest else { continue };
            walkers.seat(lane, guest.cube.side(), guest.poses);
            paths[lane] = Some(&self.legs[lane][guest.legs_taken..]);
        }
        let shortest = paths.into_iter().flatten().min_by_key(|legs| legs.len()).unwrap_or_default();
        debug_assert!(shortest.len().is_multiple_of(BLOCK));
        let paths = paths.map(|legs| legs.unwrap_or(shortest)[..shortest.len()].as_chunks().0);
        let tables = self.tables.get().first_chunk().expect("a guest brought the tables");
        walkers.walk(tables, &paths);
        for (lane, guest) in self.guests.iter_mut().enumerate() {
            let Some(guest) = guest else { continue };
            guest.poses = walkers.poses(lane);
            guest.legs_taken += shortest.len();
        }
    }
}
