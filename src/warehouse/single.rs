//! Runs one input. Its two parts share a loop, so that each fills the other's waits for memory.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::board::{Board, Boards, Floor};
use super::moves::{BLOCK, Block, GROUP};
use super::push;
use crate::model::PerPart;
use crate::simd;

/// Makes the first `count` moves of `blocks` on each board, and scores it.
#[inline(never)] // So that profiles show this phase by name.
pub fn finish(floor: &mut Floor, boards: Boards, blocks: &[Block], count: usize) -> PerPart<Option<u64>> {
    simd::dispatch!(simd => match [boards.part1, boards.part2] {
        [Some(narrow), Some(wide)] => run_moves::<_, true, true>(simd, floor, narrow, wide, blocks, count),
        [Some(narrow), None] => run_moves::<_, true, false>(simd, floor, narrow, narrow, blocks, count),
        [None, Some(wide)] => run_moves::<_, false, true>(simd, floor, wide, wide, blocks, count),
        [None, None] => {}
    });
    boards.map(|board| board.map(|board| floor.score(board)))
}

#[inline(always)]
fn run_moves<S: Simd, const NARROW: bool, const WIDE: bool>(
    simd: S,
    floor: &mut Floor,
    mut narrow: Board,
    mut wide: Board,
    blocks: &[Block],
    count: usize,
) {
    let (cells, frontier) = (&mut floor.cells[..], &mut floor.frontier);
    for (block, start) in blocks.iter().zip((0..count).step_by(BLOCK)) {
        // Unpacked ahead, a move is one load away when the loop restarts after a misprediction.
        let rooms = block.rooms(simd).to_array();
        let (mut narrow_offsets, mut wide_offsets) = ([0; BLOCK], [0; BLOCK]);
        for first in (0..BLOCK).step_by(GROUP) {
            for (offsets, board) in [(&mut narrow_offsets, narrow), (&mut wide_offsets, wide)] {
                block
                    .offsets(simd, first, i32x16::splat(simd, board.width as i32))
                    .store_slice(&mut offsets[first..][..GROUP]);
            }
        }
        for index in 0..BLOCK.min(count - start) {
            if NARROW {
                let offset = narrow_offsets[index] as isize;
                push::step::<S, false>(simd, cells, frontier, &mut narrow.robot, rooms[index], offset);
            }
            if WIDE {
                let offset = wide_offsets[index] as isize;
                push::step::<S, true>(simd, cells, frontier, &mut wide.robot, rooms[index], offset);
            }
        }
    }
}
