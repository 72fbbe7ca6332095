//! A block of moves for every lane, as vectors.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::group::PerLane;
use super::slots::LANES;
use crate::model::Direction::{Down, Left, Right, Up};
use crate::warehouse::cell::room;
use crate::warehouse::moves::{BLOCK, Block};

/// Moves of one plane that a lane of a vector holds.
const PIECE: usize = i16::BITS as usize;

/// The planes of each lane's [`Block`], cut into pieces.
pub struct Pieces {
    vertical: [PerLane; BLOCK / PIECE],
    backward: [PerLane; BLOCK / PIECE],
}

impl Pieces {
    #[inline(always)]
    pub fn new(blocks: &[Block; LANES]) -> Self {
        let mut pieces = Self { vertical: [PerLane::all(0); _], backward: [PerLane::all(0); _] };
        for (lane, block) in blocks.iter().enumerate() {
            for piece in 0..BLOCK / PIECE {
                pieces.vertical[piece][lane] = (block.vertical >> (piece * PIECE)) as i16;
                pieces.backward[piece][lane] = (block.backward >> (piece * PIECE)) as i16;
            }
        }
        pieces
    }

    /// Move `index` of each lane in `group`.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, group: usize, index: usize) -> Move<S> {
        let (piece, to_sign) = (index / PIECE, (PIECE - 1 - index % PIECE) as u32);
        Move {
            vertical: self.vertical[piece].load(simd, group) << to_sign >> 15,
            backward: self.backward[piece].load(simd, group) << to_sign >> 15,
        }
    }
}

/// One move for each lane of a group. Each of its two bits is -1 or 0.
#[derive(Clone, Copy)]
pub struct Move<S: Simd> {
    pub vertical: i16x16<S>,
    backward: i16x16<S>,
}

impl<S: Simd> Move<S> {
    /// What it adds to an index, on boards of these `widths`.
    #[inline(always)]
    pub fn offsets(self, widths: i16x16<S>) -> i16x16<S> {
        ((widths & self.vertical).max(1) ^ self.backward) - self.backward
    }

    /// Its [`room`] bit.
    #[inline(always)]
    pub fn rooms(self) -> i16x16<S> {
        const { assert!(room(Down) == 2 * room(Right) && room(Up) == 2 * room(Left)) };
        let sideways = (self.backward & i16::from(room(Left) - room(Right))) + i16::from(room(Right));
        sideways + (sideways & self.vertical)
    }
}
