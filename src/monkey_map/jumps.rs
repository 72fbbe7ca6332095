//! The jump table: for each direction and tile, the free run ahead and what ends it.
//!
//! An entry is `2 * run`, plus 1 if the walk can go on after the run: over an edge, or because the
//! run is too long for a byte. The tiles are coded so that one rule gives every entry:
//!
//! ```text
//!   jump[here] = min(tile[ahead], jump[ahead] + 2)        saturating at 255
//!
//!   tiles         .    .    #    .    .    .   (blank)
//!   rightward     2    0    -    5    3    1
//! ```

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::grid::Bytes;
use crate::simd::{self, CHUNK};

/// The entry of a tile that faces a wall.
pub const WALL: u8 = 0;
/// The entry of a tile that faces an edge.
pub const BLANK: u8 = 1;
/// No smaller than any entry, so the rule passes over it.
pub const OPEN: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Jump(pub usize);

impl Jump {
    /// After a run this long, look again: the tile ahead may be open.
    pub const LONGEST_RUN: usize = OPEN as usize / 2;

    #[inline(always)]
    pub fn run(self) -> usize {
        self.0 >> 1
    }

    /// The jump cut down to `count` steps. One `min`, so that walls cost no branch.
    #[inline(always)]
    pub fn at_most(self, count: u64) -> Self {
        let entry = usize::try_from(count.saturating_add(count)).unwrap_or(usize::MAX);
        Self(select_unpredictable(entry < self.0, entry, self.0))
    }

    /// Whether the run ends at neither a wall nor the end of the count.
    #[inline(always)]
    pub fn goes_on(self) -> bool {
        self.0 & 1 != 0
    }
}

/// Writes four planes, each the size of `tiles`, in the order of [`Direction`](crate::Direction).
/// Only the entries of open tiles mean anything.
pub fn build(tiles: &[u8], stride: usize, jumps: &mut Bytes) {
    let jumps = jumps.reuse(4 * tiles.len());
    if stride.is_multiple_of(CHUNK) {
        simd::dispatch!(simd => build_by_vectors(simd, tiles, stride, jumps));
    } else {
        build_by_tiles(tiles, stride, jumps);
    }
}

fn planes(jumps: &mut [u8]) -> [&mut [u8]; 4] {
    let mut planes = jumps.chunks_exact_mut(jumps.len() / 4);
    std::array::from_fn(|_| planes.next().unwrap_or_default())
}

/// The rule as it stands, for any stride.
fn build_by_tiles(tiles: &[u8], stride: usize, jumps: &mut [u8]) {
    let [right, down, left, up] = planes(jumps);
    for (forward, backward, step) in [(right, left, 1), (down, up, stride)] {
        for at in (0..tiles.len() - step).rev() {
            forward[at] = tiles[at + step].min(forward[at + step].saturating_add(2));
        }
        for at in step..tiles.len() {
            backward[at] = tiles[at - step].min(backward[at - step].saturating_add(2));
        }
    }
}

/// Down the columns the rule applies to a vector of tiles at once. Along a row it is a scan, which
/// doubles its reach each round.
#[inline(always)]
fn build_by_vectors<S: Simd>(simd: S, tiles: &[u8], stride: usize, jumps: &mut [u8]) {
    let [right, down, left, up] = planes(jumps);
    sweep::<S, false>(simd, tiles, stride, left, up);
    sweep::<S, true>(simd, tiles, stride, right, down);
}

/// Fills two planes: those of right and down if `FORWARD`, which takes the chunks last to first.
#[inline(always)]
fn sweep<S: Simd, const FORWARD: bool>(
    simd: S,
    tiles: &[u8],
    stride: usize,
    along: &mut [u8],
    across: &mut [u8],
) {
    let (per_row, count) = (stride / CHUNK, (tiles.len() - 2 * stride) / CHUNK - 1);
    let chunks_from = |start: usize| &tiles[start..].as_chunks::<CHUNK>().0[..count];
    let here = chunks_from(stride);
    let beside = chunks_from(if FORWARD { stride + 1 } else { stride - 1 });
    let next_row = chunks_from(if FORWARD { 2 * stride } else { 0 });
    let along = &mut along.as_chunks_mut::<CHUNK>().0[per_row..][..count];
    let across = across.as_chunks_mut::<CHUNK>().0;

    let scan = Scan::new(simd, FORWARD);
    let mut jumps = S::u8s::splat(simd, BLANK);
    for index in 0..count {
        let index = if FORWARD { count - 1 - index } else { index };
        if u8x64::load_array(simd, here[index]).simd_eq(BLANK).all_true() {
            continue;
        }
        let vectors = CHUNK / S::u8s::LEN;
        for vector in 0..vectors {
            let first = S::u8s::LEN * if FORWARD { vectors - 1 - vector } else { vector };
            let lanes = first..first + S::u8s::LEN;
            jumps = scan.apply(S::u8s::from_slice(simd, &beside[index][lanes.clone()]), jumps);
            jumps.store_slice(&mut along[index][lanes]);
        }
        let ahead = u8x64::load_array(simd, across[if FORWARD { index + 2 * per_row } else { index }]);
        u8x64::load_array(simd, next_row[index])
            .min(ahead.saturating_add(2))
            .store_array(&mut across[index + per_row]);
    }
}

/// The constants of a scan along a row.
struct Scan<S: Simd> {
    /// For each round, the lane that each lane looks at, and twice the distance to it.
    rounds: [(S::u8s, S::u8s); 6],
    /// The same for the nearest lane of the vector ahead.
    carry: (S::u8s, S::u8s),
}

impl<S: Simd> Scan<S> {
    const LAST: u8 = S::u8s::LEN as u8 - 1;
    /// Shuffles are cheapest within 16 bytes, which is as far as these first rounds look.
    const NEAR_ROUNDS: usize = 4;

    #[inline(always)]
    fn new(simd: S, rightward: bool) -> Self {
        let all = |value: u8| S::u8s::splat(simd, value);
        let mirror = all(if rightward { Self::LAST } else { 0 });
        let lane = S::u8s::from_fn(simd, |lane| lane as u8) ^ mirror;
        let mut rounds = [(lane, lane); 6];
        for (round, (source, cost)) in rounds.iter_mut().enumerate() {
            // In each group of 2 * half lanes, the far half looks at the last lane of the near half.
            let half = 1 << round;
            let looks_at = lane.min(lane & !(2 * half - 1) | (half - 1));
            *source = (looks_at ^ mirror) & if round < Self::NEAR_ROUNDS { 15 } else { Self::LAST };
            *cost = (lane - looks_at) * 2;
        }
        Self { rounds, carry: (mirror ^ Self::LAST, (lane + 1) * 2) }
    }

    /// The entries for a vector, given the tile ahead of each lane and the entries of the vector ahead.
    #[inline(always)]
    fn apply(&self, tiles_ahead: S::u8s, jumps_ahead: S::u8s) -> S::u8s {
        let mut jumps = tiles_ahead;
        for round in 0..S::u8s::LEN.ilog2() as usize {
            let (source, cost) = self.rounds[round];
            let near = round < Self::NEAR_ROUNDS;
            let seen = if near { jumps.swizzle_dyn_within_blocks(source) } else { jumps.swizzle_dyn(source) };
            jumps = jumps.min(seen.saturating_add(cost));
        }
        jumps.min(jumps_ahead.swizzle_dyn(self.carry.0).saturating_add(self.carry.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Random;
    use crate::simd::testing::at_every_level;

    #[test]
    fn vectors_and_tiles_give_one_table() {
        let mut random = Random::new(0);
        for (stride, rows, stop_one_in) in [(64, 9, 3), (128, 300, 40), (320, 300, 400), (192, 20, 100_000)] {
            let mut tiles = vec![BLANK; (rows + 2) * stride + CHUNK];
            for row in tiles.chunks_exact_mut(stride).skip(1).take(rows) {
                let indent = if random.up_to(99) == 0 { stride / 2 } else { 0 };
                row[indent..stride - 1].fill_with(|| {
                    *[WALL, BLANK].get(random.up_to(2 * stop_one_in) as usize).unwrap_or(&OPEN)
                });
            }
            let mut plain = vec![0; 4 * tiles.len()];
            build_by_tiles(&tiles, stride, &mut plain);

            at_every_level(|| {
                let mut jumps = Bytes::default();
                build(&tiles, stride, &mut jumps);
                for plane in 0..4 {
                    for at in (0..tiles.len()).filter(|&at| tiles[at] == OPEN) {
                        let entry = plane * tiles.len() + at;
                        assert_eq!(jumps[entry], plain[entry]);
                    }
                }
            });
        }
    }
}
