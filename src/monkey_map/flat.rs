//! Part 1's seams: a step passes over blanks, round the end of its row or column if need be.

use fearless_simd::prelude::*;

use super::Map;
use super::jumps::BLANK;
use super::seams::{Pose, Seams};
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::model::Position;
use crate::simd::{self, CHUNK, low_bits, ones};

pub fn build_seams(map: &Map, seams: &mut Seams) {
    let ([right, down, left, up], gaps) = seams.reset(map);
    for (row, span) in map.spans.iter().enumerate() {
        let [first, last] =
            [span.start, span.end - 1].map(|column| map.index(Position { row, column: column as usize }));
        right[row] = Pose::new(first, Right);
        left[row] = Pose::new(last, Left);
        if map.has_row_gaps {
            let mut before = first;
            for at in (first + 1..=last).filter(|&at| map.tiles[at] != BLANK) {
                if at > before + 1 {
                    bridge(gaps, before, at, Right);
                }
                before = at;
            }
        }
    }
    simd::dispatch!(simd => join_columns(simd, map, down, up, gaps));
    gaps.sort_unstable();
}

/// Finds each column's tiles where a row's outline differs from the one above.
#[inline(always)]
fn join_columns<S: Simd>(
    simd: S,
    map: &Map,
    tops: &mut [Pose],
    bottoms: &mut [Pose],
    gaps: &mut Vec<(Pose, Pose)>,
) {
    bottoms.fill(Pose::default());
    for row in 0..=map.spans.len() {
        if row > 0 && !map.has_row_gaps && map.spans.get(row) == map.spans.get(row - 1) {
            continue;
        }
        for first in (0..map.width).step_by(CHUNK) {
            let start = map.index(Position { row, column: first });
            let in_map = low_bits(map.width - first);
            let here = simd::load(simd, &map.tiles, start, BLANK).simd_ne(BLANK).to_bitmask() & in_map;
            let above =
                simd::load(simd, &map.tiles, start - map.stride, BLANK).simd_ne(BLANK).to_bitmask() & in_map;
            for bit in ones(here & !above) {
                match bottoms[first + bit].at() {
                    0 => tops[first + bit] = Pose::new(start + bit, Down),
                    before => bridge(gaps, before, start + bit, Down),
                }
            }
            for bit in ones(above & !here) {
                bottoms[first + bit] = Pose::new(start + bit - map.stride, Up);
            }
        }
    }
}

/// Joins two tiles that have only blanks between them, `to` lying `forward` of `from`.
fn bridge(gaps: &mut Vec<(Pose, Pose)>, from: usize, to: usize, forward: Direction) {
    let backward = forward.reversed();
    gaps.push((Pose::new(from, forward), Pose::new(to, forward)));
    gaps.push((Pose::new(to, backward), Pose::new(from, backward)));
}
