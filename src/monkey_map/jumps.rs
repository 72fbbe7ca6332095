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

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::grid::Bytes;
use crate::simd::{self, CHUNK};

/// The entry of a tile that faces a wall.
pub const WALL: u8 = 0;
/// The entry of a tile that faces an edge.
pub const BLANK: u8 = 1;
/// No smaller than any entry, so the rule passes over it.
pub const OPEN: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Jump(pub u8);

impl Jump {
    /// After a run this long, look again: the tile ahead may be open.
    pub const LONGEST_RUN: usize = OPEN as usize / 2;

    #[inline(always)]
    pub fn run(self) -> usize {
        usize::from(self.0 >> 1)
    }

    /// Whether `count` steps go beyond the run with no wall to stop them. One comparison, so that
    /// walls cost no branch.
    #[inline(always)]
    pub fn is_overrun_by(self, count: u32) -> bool {
        count > (u32::from(self.0) ^ 1).rotate_right(1)
    }
}

/// Writes four planes, each the size of `tiles`, in the order of [`Direction`](crate::Direction).
/// Only the entries of open tiles mean anything.
pub fn build(tiles: &[u8], stride: usize, jumps: &mut Bytes) {
    let jumps = jumps.reuse(4 * tiles.len());
    if stride.is_multiple_of(CHUNK) {
        dispatch!(simd::level(), simd => build_by_vectors(simd, tiles, stride, jumps));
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
#[simd]
fn build_by_vectors<S: Simd>(simd: S, tiles: &[u8], stride: usize, jumps: &mut [u8]) {
    let [right, down, left, up] = planes(jumps);
    let lanes = S::u8s::LEN;
    let load = |bytes: &[u8], at: usize| S::u8s::from_slice(simd, &bytes[at..][..lanes]);
    let map = stride..tiles.len() - CHUNK - stride;

    let scan = Scan::new(simd, false);
    let mut before = S::u8s::splat(simd, BLANK);
    for at in map.clone().step_by(lanes) {
        if load(tiles, at).simd_ne(BLANK).any_true() {
            before = scan.apply(load(tiles, at - 1), before);
            before.store_slice(&mut left[at..][..lanes]);
            let jump = load(tiles, at - stride).min(load(up, at - stride).saturating_add(2));
            jump.store_slice(&mut up[at..][..lanes]);
        }
    }
    let scan = Scan::new(simd, true);
    for at in map.step_by(lanes).rev() {
        if load(tiles, at).simd_ne(BLANK).any_true() {
            before = scan.apply(load(tiles, at + 1), before);
            before.store_slice(&mut right[at..][..lanes]);
            let jump = load(tiles, at + stride).min(load(down, at + stride).saturating_add(2));
            jump.store_slice(&mut down[at..][..lanes]);
        }
    }
}

/// The constants of a scan along a row.
struct Scan<S: Simd> {
    /// For round `k`, the lane 2^k ahead of each, or the last one.
    sources: [S::u8s; 6],
    /// The nearest lane of the vector ahead, and twice each lane's distance from it.
    carry_source: S::u8s,
    carry_cost: S::u8s,
}

impl<S: Simd> Scan<S> {
    const LAST: usize = S::u8s::LEN - 1;

    #[inline(always)]
    fn new(simd: S, rightward: bool) -> Self {
        let lane = S::u8s::from_fn(simd, |lane| lane as u8);
        let last = S::u8s::splat(simd, Self::LAST as u8);
        let mut sources = [lane; 6];
        for (round, source) in sources.iter_mut().enumerate() {
            *source =
                if rightward { (lane + (1 << round)).min(last) } else { lane.saturating_sub(1 << round) };
        }
        let distance = if rightward { last - lane } else { lane } + 1;
        Self {
            sources,
            carry_source: if rightward { last - last } else { last },
            carry_cost: distance + distance,
        }
    }

    /// The entries for a vector, given the tile ahead of each lane and the entries of the vector ahead.
    #[inline(always)]
    fn apply(&self, tiles_ahead: S::u8s, jumps_ahead: S::u8s) -> S::u8s {
        let mut jumps = tiles_ahead;
        for round in 0..S::u8s::LEN.ilog2() as usize {
            jumps = jumps.min(jumps.swizzle_dyn(self.sources[round]).saturating_add(2 << round));
        }
        jumps.min(jumps_ahead.swizzle_dyn(self.carry_source).saturating_add(self.carry_cost))
    }
}
