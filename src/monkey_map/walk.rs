//! The move rule, and the loop that follows a path.

use super::jumps::{Jump, OPEN};
use super::packed::Packed;
use super::seams::Seams;
use super::{Map, Tables};
use crate::model::Direction;

/// Hears what happens during a count. Solving listens with `()`, which costs nothing.
pub trait Observer {
    /// `length` steps were taken straight ahead from `from`.
    fn ran(&mut self, _from: Walker, _length: usize) {}
    fn crossed(&mut self, _from: Walker, _to: Walker) {}
    fn stopped(&mut self, _wall: usize) {}
    fn skipped(&mut self, _laps: u64) {}
}

impl Observer for () {}

/// A tile's index and a facing, unpacked to stay in registers.
#[derive(Clone, Copy)]
pub struct Walker {
    pub at: usize,
    pub facing: Direction,
}

impl Walker {
    pub fn start(map: &Map) -> Self {
        Self { at: map.start, facing: Direction::Right }
    }

    #[inline(always)]
    pub fn turned(self, clockwise_quarters: usize) -> Self {
        Self { facing: Direction::from_index(self.facing as usize + clockwise_quarters), ..self }
    }

    pub fn password(self, map: &Map) -> u64 {
        let position = map.position(self.at);
        1000 * (position.row as u64 + 1) + 4 * (position.column as u64 + 1) + self.facing as u64
    }
}

/// A map with its jump table, which is `PACKED` or plain.
pub struct Terrain<'a, const PACKED: bool> {
    /// The map's own, held here to save a lookup at each edge.
    tiles: &'a [u8],
    jumps: &'a [u8],
    map: &'a Map,
    packed: &'a Packed,
    plane_starts: [usize; 4],
    offsets: [isize; 4],
}

impl<'a, const PACKED: bool> Terrain<'a, PACKED> {
    pub fn new(map: &'a Map, Tables { jumps, packed, .. }: &'a Tables) -> Self {
        let plane_starts = [0, 1, 2, 3].map(|plane| plane * map.tiles.len());
        Self {
            tiles: &map.tiles,
            jumps,
            map,
            packed,
            plane_starts,
            offsets: Direction::ALL.map(|facing| facing.offset(map.stride)),
        }
    }

    /// Walks `count` steps, or until a wall. Eleven counts in twelve of a real path take one jump.
    #[inline(always)]
    pub fn travel(&self, seams: &Seams, from: Walker, count: u64, observer: &mut impl Observer) -> Walker {
        let jump = self.jump(from, count);
        if jump.goes_on() {
            return self.travel_far(seams, from, jump, count, observer);
        }
        self.finish(from, jump, count, observer)
    }

    /// Steps can be undone, so a walk that meets no wall comes back to its start. The whole laps that
    /// then remain are skipped.
    #[inline(never)]
    #[cold]
    fn travel_far(
        &self,
        seams: &Seams,
        start: Walker,
        first: Jump,
        count: u64,
        observer: &mut impl Observer,
    ) -> Walker {
        let (mut walker, mut left) = self.pass(seams, start, first, count, observer);
        loop {
            let jump = self.jump(walker, left);
            if !jump.goes_on() {
                return self.finish(walker, jump, left, observer);
            }
            let to_start = self.distance(walker, start).filter(|&steps| steps <= jump.run());
            let lap = to_start.map(|steps| count - left + steps as u64);
            (walker, left) = self.pass(seams, walker, jump, left, observer);
            if let Some(lap) = lap {
                observer.skipped(left / lap);
                left %= lap;
            }
        }
    }

    /// Takes the last jump of a count.
    #[inline(always)]
    fn finish(&self, from: Walker, jump: Jump, count: u64, observer: &mut impl Observer) -> Walker {
        observer.ran(from, jump.run());
        if count > jump.run() as u64 {
            observer.stopped(self.ahead(from, jump.run() + 1).at);
        }
        self.ahead(from, jump.run())
    }

    /// Takes a whole run that `count` overruns, and the step over its edge. Returns the count left.
    #[inline(always)]
    fn pass(
        &self,
        seams: &Seams,
        from: Walker,
        jump: Jump,
        count: u64,
        observer: &mut impl Observer,
    ) -> (Walker, u64) {
        observer.ran(from, jump.run());
        let (end, left) = (self.ahead(from, jump.run()), count - jump.run() as u64);
        if jump.run() == Jump::LONGEST_RUN {
            return (end, left);
        }
        let landing = seams.cross(from.at, end.at, end.facing);
        if self.tiles[landing.at()] != OPEN {
            observer.stopped(landing.at());
            return (end, 0);
        }
        let landed = Walker { at: landing.at(), facing: landing.facing() };
        observer.crossed(end, landed);
        (landed, left - 1)
    }

    /// The steps from `walker` straight ahead to `goal`, if that is where it lies.
    fn distance(&self, walker: Walker, goal: Walker) -> Option<usize> {
        let (gap, offset) = (goal.at as isize - walker.at as isize, self.offsets[walker.facing as usize]);
        (walker.facing == goal.facing && gap % offset == 0).then(|| usize::try_from(gap / offset).ok())?
    }

    #[inline(always)]
    fn jump(&self, walker: Walker, count: u64) -> Jump {
        let Walker { at, facing } = walker;
        let whole = if PACKED {
            self.packed.jump(self.map, at, facing, self.offsets[facing as usize])
        } else {
            Jump(self.jumps[self.plane_starts[facing as usize] + at].into())
        };
        whole.at_most(count)
    }

    #[inline(always)]
    fn ahead(&self, walker: Walker, steps: usize) -> Walker {
        Walker {
            at: walker.at.wrapping_add_signed(steps as isize * self.offsets[walker.facing as usize]),
            ..walker
        }
    }
}

/// The password after the whole path, on each of `seams`.
pub fn walk_path<const WALKS: usize>(map: &Map, tables: &Tables, seams: [&Seams; WALKS]) -> [u64; WALKS] {
    if Packed::suits(map) {
        walk_together::<true, WALKS>(map, tables, seams)
    } else {
        walk_together::<false, WALKS>(map, tables, seams)
    }
}

/// The walks share a loop, so that each fills the other's waits for memory.
#[inline(never)]
fn walk_together<const PACKED: bool, const WALKS: usize>(
    map: &Map,
    tables: &Tables,
    seams: [&Seams; WALKS],
) -> [u64; WALKS] {
    let terrain = Terrain::<PACKED>::new(map, tables);
    // Two variables, not an array: in an array the walkers would live in memory.
    let (mut first, mut second) = (Walker::start(map), Walker::start(map));
    for (count, turn) in map.path.legs() {
        first = terrain.travel(seams[0], first, count, &mut ()).turned(turn);
        if WALKS == 2 {
            second = terrain.travel(seams[WALKS - 1], second, count, &mut ()).turned(turn);
        }
    }
    std::array::from_fn(|walk| [first, second][walk].password(map))
}
