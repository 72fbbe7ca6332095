//! A block of moves, made by the robots of all lanes together.
//!
//! Every robot steps ahead, and one vector comparison gives the set of lanes whose robot met a box, as a bit
//! for each. A loop over that set makes the pushes. Only the branch that ends the loop is unpredictable,
//! however many lanes push.

use fearless_simd::prelude::*;

use super::address::Address;
use super::group::LANES;
use super::moves::LaneMoves;
use super::pushes::{self, Fallback, NarrowSideways, WideSideways, WideVertical};
use super::robots::Robots;
use super::slots::Cells;
use crate::model::{Part, PerPart};
use crate::simd;
use crate::warehouse::board::Boards;
use crate::warehouse::long_push::LongPushes;
use crate::warehouse::moves::Block;

/// The robots of both parts.
pub struct Lockstep<A>(PerPart<Robots<A>>);

impl<A: Address> Lockstep<A> {
    pub fn new(cells: &mut Cells) -> Self {
        Self(PerPart::from_fn(|_| Robots::idle(cells)))
    }

    pub fn enter(&mut self, lane: usize, boards: Boards) {
        for part in Part::BOTH {
            if let Some(board) = boards[part] {
                self.0[part].enter(lane, board);
            }
        }
    }

    /// Frees `lane`, and returns its `boards` with the robots' current positions.
    pub fn leave(&mut self, lane: usize, boards: Boards) -> Boards {
        PerPart::from_fn(|part| boards[part].map(|board| self.0[part].leave(lane, board)))
    }

    /// Makes a block of moves in each lane. Returns the lanes that met a jam.
    #[inline(never)] // So that profiles show this phase by name.
    pub fn run_block(
        &mut self,
        cells: &mut Cells,
        long_pushes: &mut LongPushes,
        blocks: &[Block; LANES],
    ) -> u64 {
        let PerPart { part1: narrow, part2: wide } = &mut self.0;
        let mut fallback = Fallback { long_pushes, jammed: 0 };
        simd::dispatch!(simd => run_block(simd, cells, &mut fallback, narrow, wide, blocks));
        fallback.jammed
    }
}

/// Each part must step, read its jumps and push, in that order, and each of these waits for the stores of the
/// one before. So the two parts are interleaved, and part 2 takes its next step early: one has work to do while
/// the other waits.
#[inline(always)]
fn run_block<S: Simd, A: Address>(
    simd: S,
    cells: &mut Cells,
    fallback: &mut Fallback,
    narrow: &mut Robots<A>,
    wide: &mut Robots<A>,
    blocks: &[Block; LANES],
) {
    let steps = LaneMoves::by_step(blocks);
    wide.step(simd, steps[0]);
    for (index, &moves) in steps.iter().enumerate() {
        narrow.step(simd, moves);
        let wide_pushes = wide.read_jumps(simd, cells, moves);
        let narrow_pushes = narrow.read_jumps(simd, cells, moves);
        pushes::in_quads(simd, WideVertical, wide, cells, fallback, wide_pushes & moves.vertical);
        pushes::in_quads(simd, WideSideways, wide, cells, fallback, wide_pushes & !moves.vertical);
        pushes::in_quads(simd, NarrowSideways, narrow, cells, fallback, narrow_pushes & !moves.vertical);
        if let Some(&next) = steps.get(index + 1) {
            wide.step(simd, next);
        }
        pushes::narrow_vertical(narrow, cells, fallback, narrow_pushes & moves.vertical);
    }
}
