//! Keeps the lanes of [`lockstep`](super::lockstep) full: an input leaves when its path ends, and the
//! next takes its place.

use super::lockstep::{BLOCK, LANES, Walkers};
use super::memory::Tables;
use crate::model::{OutOfMemory, PerPart};
use crate::monkey_map::cube::{Cube, Pose};
use crate::monkey_map::map::Map;
use crate::monkey_map::path::Leg;
use crate::simd;

/// With fewer inputs than this, walking them one at a time is faster.
const FEWEST_INPUTS: usize = 4;
/// A longer path is walked alone. This bounds the memory and the work that wait in the lanes.
const MOST_LEGS: usize = 1 << 18;

#[derive(Default)]
pub struct Lanes {
    tables: Tables<LANES>,
    inputs: [Option<LaneInput>; LANES],
    /// The path of each input: a byte for each leg, and another for its hundreds. It is padded to whole
    /// blocks with right turns, which are undone at the end.
    legs: [[Vec<u8>; 2]; LANES],
}

/// An input that is being walked.
struct LaneInput {
    input_index: usize,
    parts: PerPart<bool>,
    cube: Cube,
    poses: PerPart<Pose>,
    /// Whether a count is above the side, or may have hundreds.
    may_go_far: bool,
    legs_taken: usize,
    extra_turns: usize,
}

impl Lanes {
    /// The lanes need a small cube, and counts below 10,000.
    pub fn accepts(map: &Map) -> bool {
        let fits = map.path.packed_legs().is_some_and(|[legs, _]| legs.len() <= MOST_LEGS);
        simd::has_vectors() && map.cube().is_some_and(Cube::is_small) && fits
    }

    pub fn is_empty(&self) -> bool {
        self.input_count() == 0
    }

    /// Adds a map that the lanes [accept](Self::accepts), and builds its table. Call
    /// [`make_room`](Self::make_room) before adding another.
    pub fn add(&mut self, input_index: usize, map: &Map, parts: PerPart<bool>) -> Result<(), OutOfMemory> {
        let lane = self.inputs.iter().position(Option::is_none).expect("room was made");
        let (cube, packed) = map.cube().zip(map.path.packed_legs()).expect("the lanes accept this map");
        self.tables.build(lane, &map.small_walls, cube)?;

        let (len, padded) = (packed[0].len(), packed[0].len().next_multiple_of(BLOCK));
        for (copy, bytes) in self.legs[lane].iter_mut().zip(packed) {
            copy.clear();
            copy.try_reserve(padded)?;
            copy.extend_from_slice(bytes);
            copy.resize(padded, 0);
        }
        self.inputs[lane] = Some(LaneInput {
            input_index,
            parts,
            cube: cube.clone(),
            poses: PerPart::from_fn(|_| cube.pose(map.start).expect("the start is on a face")),
            may_go_far: map.path.short_legs(cube.side()).is_none(),
            legs_taken: 0,
            extra_turns: map.path.extra_turns() + padded - len,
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
        for (input, [legs, _]) in self.inputs.iter_mut().zip(&self.legs) {
            if let Some(input) = input.take_if(|input| input.legs_taken == legs.len()) {
                let walker = |part| input.cube.walker(input.poses[part]).turned_back(input.extra_turns);
                let answers = PerPart::from_fn(|part| input.parts[part].then(|| walker(part).password()));
                report(input.input_index, answers);
            }
        }
    }

    fn walk_apart(&mut self) {
        for (lane, input) in self.inputs.iter_mut().enumerate() {
            let Some(input) = input else { continue };
            let starts = PerPart::from_fn(|part| input.parts[part].then_some(input.poses[part]));
            let faces = self.tables.faces(lane, input.cube.side());
            let rest = self.legs[lane].each_ref().map(|bytes| &bytes[input.legs_taken..]);
            let ends = if input.may_go_far {
                faces.walk(starts, Leg::unpack_with_hundreds(rest))
            } else {
                faces.walk_short(starts, rest[0])
            };
            input.poses = PerPart::from_fn(|part| ends[part].unwrap_or(input.poses[part]));
            input.legs_taken += rest[0].len();
        }
    }

    /// Walks until the shortest path ends.
    fn walk_together(&mut self) {
        let (mut walkers, mut paths) = (Walkers::default(), [None; LANES]);
        for (lane, input) in self.inputs.iter().enumerate() {
            let Some(input) = input else { continue };
            walkers.set_lane(lane, input.cube.side(), input.poses, input.may_go_far);
            paths[lane] = Some(self.legs[lane].each_ref().map(|bytes| &bytes[input.legs_taken..]));
        }
        let shortest = paths.into_iter().flatten().min_by_key(|[legs, _]| legs.len()).unwrap_or_default();
        let len = shortest[0].len();
        debug_assert!(len.is_multiple_of(BLOCK));
        // An empty lane walks the shortest path too, over whatever its table holds.
        let blocks = |half: usize| paths.map(|path| path.unwrap_or(shortest)[half][..len].as_chunks().0);
        walkers.walk(&self.tables, &[blocks(0), blocks(1)]);
        for (lane, input) in self.inputs.iter_mut().enumerate() {
            let Some(input) = input else { continue };
            input.poses = walkers.poses(lane);
            input.legs_taken += len;
        }
    }
}
