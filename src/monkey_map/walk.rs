//! The move rule, and the loop that follows a path.

use super::Map;
use super::jumps::{Jump, OPEN};
use super::path::Leg;
use super::seams::{Pose, Seams};
use crate::Direction;
use crate::grid::offsets;

/// Hears what happens during a count. Solving listens with `()`, which costs nothing.
pub trait Observer {
    /// `length` steps were taken straight ahead from `from`.
    fn ran(&mut self, _from: Pose, _length: usize) {}
    fn crossed(&mut self, _from: Pose, _to: Pose) {}
    fn stopped(&mut self, _wall: usize) {}
    fn skipped(&mut self, _laps: u64) {}
}

impl Observer for () {}

/// A map with its jump table.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    tiles: &'a [u8],
    jumps: &'a [u8],
    offsets: [isize; 4],
}

impl<'a> Terrain<'a> {
    pub fn new(map: &'a Map, jumps: &'a [u8]) -> Self {
        Self { tiles: &map.tiles, jumps, offsets: offsets(map.stride) }
    }

    #[inline(always)]
    fn jump(&self, at: usize, facing: Direction) -> Jump {
        Jump(self.jumps[facing as usize * self.tiles.len() + at])
    }

    #[inline(always)]
    fn ahead(&self, at: usize, facing: Direction, steps: usize) -> usize {
        at.wrapping_add_signed(steps as isize * self.offsets[facing as usize])
    }

    /// Walks `count` steps, or until a wall.
    ///
    /// Steps can be undone, so a walk that meets no wall is a loop. Once it crosses the same seam a
    /// second time, the whole laps that remain are skipped.
    #[inline(always)]
    pub fn travel(&self, seams: &Seams, from: Pose, mut count: u64, observer: &mut impl Observer) -> Pose {
        let (mut at, mut facing) = (from.at(), from.facing());
        let mut first_crossing = None;
        loop {
            let jump = self.jump(at, facing);
            let length = count.min(jump.run() as u64) as usize;
            observer.ran(Pose::new(at, facing), length);
            let overrun = jump.is_overrun_by(count.min(u64::from(OPEN)) as u32);
            at = self.ahead(at, facing, length);
            count -= length as u64;
            if !overrun {
                if count > 0 {
                    observer.stopped(self.ahead(at, facing, 1));
                }
                return Pose::new(at, facing);
            }
            if length == Jump::LONGEST_RUN {
                continue;
            }

            let landing = seams.cross(at, facing);
            if self.tiles[landing.at()] != OPEN {
                observer.stopped(landing.at());
                return Pose::new(at, facing);
            }
            observer.crossed(Pose::new(at, facing), landing);
            (at, facing) = (landing.at(), landing.facing());
            count -= 1;
            match first_crossing {
                None => first_crossing = Some((landing, count)),
                Some((first, count_then)) if first == landing => {
                    let lap = count_then - count;
                    observer.skipped(count / lap);
                    count %= lap;
                }
                Some(_) => {}
            }
        }
    }
}

/// The password after the whole path, on each of `seams`. The walks share a loop, so that each
/// fills the others' waits for memory.
#[inline(never)]
pub fn walk_path<const WALKS: usize>(map: &Map, jumps: &[u8], seams: [&Seams; WALKS]) -> [u64; WALKS] {
    let terrain = Terrain::new(map, jumps);
    let mut walkers = [(map.start, Direction::Right); WALKS];
    for (index, &leg) in map.path.legs.iter().enumerate() {
        let leg = Leg(leg);
        for ((at, facing), seams) in walkers.iter_mut().zip(seams) {
            // Most counts end within their first jump.
            let jump = terrain.jump(*at, *facing);
            if jump.is_overrun_by(leg.capped_count() as u32) {
                let pose =
                    terrain.travel(seams, Pose::new(*at, *facing), map.path.count(index, leg), &mut ());
                (*at, *facing) = (pose.at(), pose.facing());
            } else {
                *at = terrain.ahead(*at, *facing, jump.run().min(leg.capped_count()));
            }
            *facing = facing.turned(leg.turn());
        }
    }
    walkers.map(|(at, facing)| password(map, Pose::new(at, facing)))
}

pub fn password(map: &Map, pose: Pose) -> u64 {
    let position = map.position(pose.at());
    1000 * (position.row as u64 + 1) + 4 * (position.column as u64 + 1) + pose.facing() as u64
}
