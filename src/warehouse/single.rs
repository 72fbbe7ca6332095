//! Runs one input. Its two parts share a loop, so that each fills the other's waits for memory.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::board::{Board, Boards, Floor};
use super::moves::{BLOCK, Block};
use super::push::Heading;
use crate::{Direction, simd};

/// Makes the first `count` moves of `blocks` on each board, and scores it.
pub fn finish(floor: &mut Floor, boards: Boards, blocks: &[Block], count: usize) -> [Option<u64>; 2] {
    dispatch!(simd::level(), simd => match boards {
        [Some(narrow), Some(wide)] => run_moves::<_, true, true>(simd, floor, narrow, wide, blocks, count),
        [Some(narrow), None] => run_moves::<_, true, false>(simd, floor, narrow, narrow, blocks, count),
        [None, Some(wide)] => run_moves::<_, false, true>(simd, floor, wide, wide, blocks, count),
        [None, None] => {}
    });
    boards.map(|board| board.map(|board| floor.score(board)))
}

#[simd]
fn run_moves<S: Simd, const NARROW: bool, const WIDE: bool>(
    simd: S,
    floor: &mut Floor,
    mut narrow: Board,
    mut wide: Board,
    blocks: &[Block],
    count: usize,
) {
    let (cells, frontier) = (&mut floor.cells[..], &mut floor.frontier);
    let headings = Direction::ALL.map(|direction| [narrow.width, wide.width].map(|width| Heading::new(direction, width)));
    for (block, start) in blocks.iter().zip((0..count).step_by(BLOCK)) {
        let directions = block.spread(simd, [0, 1, 2, 3]).to_array();
        for &direction in &directions[..BLOCK.min(count - start)] {
            let [on_narrow, on_wide] = &headings[usize::from(direction % 4)];
            // Both look before either branches, so that a misprediction costs the other nothing.
            let jumps = (on_narrow.look(cells, narrow.robot), on_wide.look(cells, wide.robot));
            if NARROW {
                on_narrow.step::<S, false>(simd, cells, frontier, &mut narrow.robot, jumps.0);
            }
            if WIDE {
                on_wide.step::<S, true>(simd, cells, frontier, &mut wide.robot, jumps.1);
            }
        }
    }
}
