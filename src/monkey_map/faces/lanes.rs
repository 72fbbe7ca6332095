//! Keeps the lanes of [`lockstep`](super::lockstep) full: an input leaves when its path ends, and the
//! next takes its place.

use super::build::build_table;
use super::lockstep::{BLOCK, LANES, Walkers};
use super::memory::Tables;
use super::small::SmallFaces;
use super::small_walls::SmallWalls;
use crate::model::{OutOfMemory, PerPart};
use crate::monkey_map::cube::{Cube, Pose};
use crate::monkey_map::path::Path;
use crate::monkey_map::walker::Walker;
use crate::simd;

/// With fewer inputs than this, walking them one at a time is faster.
const FEWEST_INPUTS: usize = 4;
/// A longer path is walked alone. This bounds the memory and the work that wait in the lanes.
const MOST_LEGS: usize = 1 << 18;

#[derive(Default)]
pub struct Lanes {
    tables: Tables,
    inputs: [Option<LaneInput>; LANES],
    /// The path of each input. It is padded to whole blocks with right turns, which are undone at the end.
    legs: [Vec<u8>; LANES],
}

/// An input that is being walked.
struct LaneInput {
    input_index: usize,
    parts: PerPart<bool>,
    cube: Cube,
    poses: PerPart<Pose>,
    legs_taken: usize,
    extra_turns: usize,
}

/// The parts of a parsed input that the lanes need.
pub struct Entry<'a> {
    walls: &'a SmallWalls,
    cube: &'a Cube,
    start: Pose,
    legs: &'a [u8],
    extra_turns: usize,
}

impl<'a> Entry<'a> {
    /// Returns `None` if the lanes cannot take the input. They need a small cube with no count above its
    /// side.
    pub(in crate::monkey_map) fn new(
        walls: &'a SmallWalls,
        cube: &'a Cube,
        start: Walker,
        path: &'a Path,
    ) -> Option<Self> {
        let legs = path.short_legs(cube.side())?;
        let suits = simd::has_vectors() && cube.is_small() && legs.len() <= MOST_LEGS;
        suits.then_some(Self { walls, cube, start: cube.pose(start)?, legs, extra_turns: path.extra_turns() })
    }
}

impl Lanes {
    pub fn is_empty(&self) -> bool {
        self.input_count() == 0
    }

    /// Adds an input and builds its table. Call [`make_room`](Self::make_room) before adding another.
    pub fn add(
        &mut self,
        input_index: usize,
        entry: &Entry,
        parts: PerPart<bool>,
    ) -> Result<(), OutOfMemory> {
        let lane = self.inputs.iter().position(Option::is_none).expect("room was made");
        build_table(&mut self.tables.reserve(LANES)?[lane], entry.walls, entry.cube);

        let (legs, padded) = (&mut self.legs[lane], entry.legs.len().next_multiple_of(BLOCK));
        legs.clear();
        legs.try_reserve(padded)?;
        legs.extend_from_slice(entry.legs);
        legs.resize(padded, 0);
        self.inputs[lane] = Some(LaneInput {
            input_index,
            parts,
            cube: entry.cube.clone(),
            poses: PerPart::from_fn(|_| entry.start),
            legs_taken: 0,
            extra_turns: entry.extra_turns + padded - entry.legs.len(),
        });
        Ok(())
    }

    /// If the lanes are full, walks until a path ends. Reports each finished input with its index.
    pub fn make_room(&mut self, report: impl FnMut(usize, PerPart<Option<u64>>)) {
        if self.input_count() == LANES {
            self.walk_together();
            self.remove_finished(report);
        }
    }

    /// Walks every path to its end.
    pub fn finish(&mut self, mut report: impl FnMut(usize, PerPart<Option<u64>>)) {
        while self.input_count() >= FEWEST_INPUTS {
            self.walk_together();
            self.remove_finished(&mut report);
        }
        self.walk_apart();
        self.remove_finished(report);
    }

    fn input_count(&self) -> usize {
        self.inputs.iter().flatten().count()
    }

    fn remove_finished(&mut self, mut report: impl FnMut(usize, PerPart<Option<u64>>)) {
        for (input, legs) in self.inputs.iter_mut().zip(&self.legs) {
            if let Some(input) = input.take_if(|input| input.legs_taken == legs.len()) {
                let walker = |part| input.cube.walker(input.poses[part]).turned_back(input.extra_turns);
                report(
                    input.input_index,
                    PerPart::from_fn(|part| input.parts[part].then(|| walker(part).password())),
                );
            }
        }
    }

    fn walk_apart(&mut self) {
        for ((input, legs), table) in self.inputs.iter_mut().zip(&self.legs).zip(self.tables.get()) {
            let Some(input) = input else { continue };
            let starts = PerPart::from_fn(|part| input.parts[part].then_some(input.poses[part]));
            let ends = SmallFaces::new(table, &input.cube).walk_short(starts, &legs[input.legs_taken..]);
            input.poses = PerPart::from_fn(|part| ends[part].unwrap_or(input.poses[part]));
            input.legs_taken = legs.len();
        }
    }

    /// Walks until the shortest path ends.
    fn walk_together(&mut self) {
        let (mut walkers, mut paths) = (Walkers::default(), [None; LANES]);
        for (lane, input) in self.inputs.iter().enumerate() {
            let Some(input) = input else { continue };
            walkers.set_lane(lane, input.cube.side(), input.poses);
            paths[lane] = Some(&self.legs[lane][input.legs_taken..]);
        }
        let shortest = paths.into_iter().flatten().min_by_key(|legs| legs.len()).unwrap_or_default();
        debug_assert!(shortest.len().is_multiple_of(BLOCK));
        // An empty lane walks the shortest path too, over whatever its table holds.
        let paths = paths.map(|legs| legs.unwrap_or(shortest)[..shortest.len()].as_chunks().0);
        let tables = self.tables.get().first_chunk().expect("adding an input reserves the tables");
        walkers.walk(tables, &paths);
        for (lane, input) in self.inputs.iter_mut().enumerate() {
            let Some(input) = input else { continue };
            input.poses = walkers.poses(lane);
            input.legs_taken += shortest.len();
        }
    }
}
