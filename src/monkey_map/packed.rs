//! The jump table of a large map, packed so that the walk does not wait for memory at every jump.
//!
//! A tile takes one bit, set if it is not open, so that a run is a count of zeros. Each square block
//! holds its bits twice, a word per row and a word per column: a sixteenth of the plain table.
//!
//! ```text
//!   tiles ahead     .  .  #  .  .
//!   bits            0  0  1  0  0      a run of 2
//! ```

use std::hint::{black_box, cold_path, select_unpredictable};

use fearless_simd::prelude::*;

use super::Map;
use super::jumps::{BLANK, Jump, OPEN};
use crate::grid::Stride;
use crate::model::Direction::{self, Left, Up};
use crate::simd::{self, CHUNK, transpose};

/// Tiles along a block.
const SIDE: usize = CHUNK;
const WORDS_PER_CACHE_LINE: usize = 8;

/// Its rows, then its columns.
type Block = [[u64; SIDE]; 2];

#[derive(Clone, Default)]
pub struct Packed {
    /// Left to right, then top to bottom.
    blocks: Vec<Block>,
    stride: Stride,
}

/// The open tiles from one of them on, as far as the end of its block.
struct Look {
    block: usize,
    run: usize,
    /// Whether the run ends inside the block.
    stops: bool,
}

impl Packed {
    /// Whether the plain table would outgrow the nearer caches, on a map that is not so thin that its
    /// blocks would be mostly padding.
    pub fn suits(map: &Map) -> bool {
        map.tiles.len() > 1 << 20 && map.width.min(map.spans.len()) >= SIDE
    }

    /// The map's stride must be a multiple of [`SIDE`], as it is wherever packing suits.
    pub fn build(&mut self, map: &Map) {
        self.stride = Stride::new(map.stride);
        self.blocks.resize((map.spans.len() + 2).div_ceil(SIDE) * (map.stride / SIDE), [[0; SIDE]; 2]);
        simd::dispatch!(simd => pack(simd, map, &mut self.blocks));
    }

    /// What the plain table would hold for `at`. `offset` is one step towards `facing`.
    #[inline(always)]
    pub fn jump(&self, map: &Map, at: usize, facing: Direction, offset: isize) -> Jump {
        let beyond = |run: usize| at.wrapping_add_signed((run + 1) as isize * offset);
        let mut look = self.look(beyond(0), facing);
        let mut run = look.run;
        while !look.stops {
            cold_path();
            look = self.look(beyond(run), facing);
            run += look.run;
            if run > Jump::LONGEST_RUN {
                return Jump(OPEN.into());
            }
            // On entering a block, one wait for all its cache lines is shorter than a wait for each.
            let lines = self.blocks[look.block].as_flattened().iter().step_by(WORDS_PER_CACHE_LINE);
            black_box(lines.fold(0, |all, word| all | word));
        }
        // A branch, so that the walk need not wait for it.
        if self.is_blank(map, beyond(run)) {
            cold_path();
            return Jump(2 * run + 1);
        }
        Jump(2 * run)
    }

    #[inline(always)]
    fn look(&self, first: usize, facing: Direction) -> Look {
        let (vertical, backward) = (facing.is_vertical(), matches!(facing, Left | Up));
        // Modulo `SIDE` an index is its own column, so only the row waits for the division.
        let (row, _) = self.stride.split(first);
        let block = first / SIDE - (row - row / SIDE) * (self.stride.get() / SIDE);
        let (line, place) = if vertical { (first, row) } else { (row, first) };
        let word = self.blocks[block][usize::from(vertical)][line % SIDE];
        let behind = select_unpredictable(backward, !place, place) % SIDE;
        let bits = select_unpredictable(backward, word << behind, word >> behind);
        if bits == 0 {
            return Look { block, run: SIDE - behind, stops: false };
        }
        let run = select_unpredictable(backward, bits.leading_zeros(), bits.trailing_zeros()) as usize;
        Look { block, run, stops: true }
    }

    /// From the outline where that is enough, as the tiles are far from the cache.
    #[inline(always)]
    fn is_blank(&self, map: &Map, at: usize) -> bool {
        let (row, column) = self.stride.split(at);
        let span = map.spans.get(row.wrapping_sub(1));
        span.is_none_or(|span| !(span.start..span.end).contains(&(column as u32)))
            || map.has_row_gaps && map.tiles[at] == BLANK
    }
}

#[inline(always)]
fn pack<S: Simd>(simd: S, map: &Map, blocks: &mut [Block]) {
    for (band, top) in blocks.chunks_mut(map.stride / SIDE).zip((0..).step_by(SIDE)) {
        // The grid's first row is padding, and has no span.
        let spans = || map.spans.iter().take(top + SIDE - 1).skip(top.saturating_sub(1));
        let start = spans().map(|span| span.start as usize).min().unwrap_or(0);
        let end = spans().map(|span| span.end as usize).max().unwrap_or(0);
        for (block, left) in band.iter_mut().zip((0..).step_by(SIDE)) {
            if left >= end || left + SIDE <= start {
                *block = [[u64::MAX; SIDE]; 2];
                continue;
            }
            let ([rows, columns], tiles) = (block, &map.tiles[..]);
            for (word, row) in rows.iter_mut().zip(top..) {
                *word = simd::load(simd, tiles, row * map.stride + left, BLANK).simd_ne(OPEN).to_bitmask();
            }
            *columns = *rows;
            transpose(columns);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Bytes;
    use crate::monkey_map::jumps;
    use crate::monkey_map::{MonkeyMap, MonkeyMapGenerator};
    use crate::simd::testing::at_every_level;

    #[test]
    fn packed_jumps_are_those_of_the_plain_table() {
        for (seed, (side, walls)) in (0..).zip([(21, 0.1), (62, 0.0), (63, 0.02), (64, 0.3), (70, 0.004)]) {
            let cube = MonkeyMapGenerator::default().side(side).random_net().walls(walls);
            let cube = cube.generate(seed).unwrap();
            for input in [cube.replace(".#..", ". .."), cube] {
                let map = MonkeyMap::parse(input).unwrap().map;
                let mut plain = Bytes::default();
                jumps::build(&map.tiles, map.stride, &mut plain);
                at_every_level(|| {
                    let mut packed = Packed::default();
                    packed.build(&map);
                    for (facing, offset) in Direction::ALL.map(|facing| (facing, facing.offset(map.stride))) {
                        for at in (0..map.tiles.len()).filter(|&at| map.tiles[at] == OPEN) {
                            let entry = plain[facing as usize * map.tiles.len() + at];
                            assert_eq!(packed.jump(&map, at, facing, offset).0, entry.into());
                        }
                    }
                });
            }
        }
    }
}
