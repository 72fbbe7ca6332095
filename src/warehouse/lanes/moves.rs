//! The moves of all lanes, regrouped by step.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask8x32, mask16x32, u8x32};

use super::group::{GROUP, LANES};
use crate::model::Direction::{Down, Left, Right, Up};
use crate::simd::transpose;
use crate::warehouse::cell::room;
use crate::warehouse::moves::{BLOCK, Block};

/// One move of every lane. Bit `n` of each word belongs to lane `n`.
#[derive(Clone, Copy)]
pub struct LaneMoves {
    pub vertical: u64,
    backward: u64,
}

impl LaneMoves {
    /// Transposes one block of each lane: the first move of every lane, then the second, and so on.
    #[inline(always)]
    pub fn by_step(blocks: &[Block; LANES]) -> [Self; BLOCK] {
        let (mut vertical, mut backward) = ([0; LANES], [0; LANES]);
        for (lane, block) in blocks.iter().enumerate() {
            (vertical[lane], backward[lane]) = (block.vertical, block.backward);
        }
        transpose(&mut vertical);
        transpose(&mut backward);
        std::array::from_fn(|index| Self { vertical: vertical[index], backward: backward[index] })
    }

    /// What each move of `group` adds to an index, on boards of these `widths`.
    #[inline(always)]
    pub fn offsets<S: Simd>(self, group: usize, widths: i16x32<S>) -> i16x32<S> {
        let simd = widths.simd;
        let vertical = mask16x32::from_bitmask(simd, self.vertical >> (group * GROUP));
        let backward = mask16x32::from_bitmask(simd, self.backward >> (group * GROUP));
        // A step down adds the width, and a step right adds 1. Where `flip` is -1, the last line negates
        // that.
        let forward = vertical.select(widths, i16x32::splat(simd, 0)).max(1);
        let flip = backward.select(i16x32::splat(simd, -1), i16x32::splat(simd, 0));
        (forward ^ flip) - flip
    }

    /// The [`room`] bit of each move of `group`.
    #[inline(always)]
    pub fn rooms<S: Simd>(self, simd: S, group: usize) -> u8x32<S> {
        let vertical = mask8x32::from_bitmask(simd, self.vertical >> (group * GROUP));
        let backward = mask8x32::from_bitmask(simd, self.backward >> (group * GROUP));
        const { assert!(room(Down) == 2 * room(Right) && room(Up) == 2 * room(Left)) };
        let sideways = backward.select(u8x32::splat(simd, room(Left)), u8x32::splat(simd, room(Right)));
        sideways + vertical.select(sideways, u8x32::splat(simd, 0))
    }
}
