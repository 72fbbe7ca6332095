//! A block of moves, made by the robots of all lanes together.
//!
//! Every robot steps ahead, and those that met a box come out as a mask of bits. A loop over that mask
//! mispredicts once, however many boxes it pushes. A robot whose cell is still not floor then steps back,
//! as part of its next step.

use std::hint::black_box;

use fearless_simd::prelude::*;

use super::group::{GROUPS, PerLane, selected};
use super::moves::Pieces;
use super::robots::Robots;
use super::slots::{Cells, LANES};
use crate::model::{Part, PerPart};
use crate::simd;
use crate::warehouse::board::Boards;
use crate::warehouse::far::Far;
use crate::warehouse::moves::{BLOCK, Block};

/// The robots of both parts.
pub struct Lockstep(PerPart<Robots>);

impl Lockstep {
    pub fn new() -> Self {
        Self(PerPart::from_fn(|_| Robots::parked()))
    }

    pub fn enter(&mut self, lane: usize, boards: Boards) {
        for part in Part::BOTH {
            if let Some(board) = boards[part] {
                self.0[part].enter(lane, board);
            }
        }
    }

    /// The `boards` with which `lane` entered, with the robots where they now stand.
    pub fn leave(&mut self, lane: usize, boards: Boards) -> Boards {
        PerPart::from_fn(|part| boards[part].map(|board| self.0[part].leave(lane, board)))
    }

    /// Makes a block of moves in each lane. Returns the lanes that met a jam.
    #[inline(never)] // So that profiles show this phase by name.
    pub fn run_block(&mut self, cells: &mut Cells, far: &mut Far, blocks: &[Block; LANES]) -> u64 {
        let PerPart { part1: narrow, part2: wide } = &mut self.0;
        simd::dispatch!(simd => run_block(simd, cells, far, narrow, wide, blocks));
        narrow.take_jammed() | wide.take_jammed()
    }
}

#[inline(always)]
fn run_block<S: Simd>(
    simd: S,
    cells: &mut Cells,
    far: &mut Far,
    narrow: &mut Robots,
    wide: &mut Robots,
    blocks: &[Block; LANES],
) {
    let pieces = Pieces::new(blocks);
    let mut rooms = PerLane::all(0);
    for index in 0..BLOCK {
        let mut vertical = 0;
        unrolled!(group in GROUPS {
            if wide.runs_in(group) | narrow.runs_in(group) {
                let moves = pieces.get(simd, group, index);
                rooms.store(group, moves.rooms());
                vertical |= selected(simd, group, moves.vertical.simd_lt(0));
                wide.step(simd, group, moves);
                narrow.step(simd, group, moves);
            }
        });
        // Left to itself, the compiler takes each robot's place out of its vector, at twice a load's cost.
        black_box((&mut *narrow, &mut *wide));

        // Each phase runs while the other part's loads and stores are in flight.
        let wide_pushes = wide.read_jumps(simd, cells, &rooms);
        let narrow_pushes = narrow.read_jumps(simd, cells, &rooms);
        wide.push_wide::<S, true>(simd, cells, far, wide_pushes & vertical);
        wide.push_wide::<S, false>(simd, cells, far, wide_pushes & !vertical);
        narrow.push_narrow(cells, far, narrow_pushes);
    }
}
