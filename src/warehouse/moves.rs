//! Validates the moves and packs them into two bits each.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, mask8x64, u8x64};

use super::cell::room;
use crate::input::{Expected, InputFault, Layout, is_blank};
use crate::model::Direction;
use crate::simd::{self, CHUNK, low_bits, ones};

/// The number of moves in a [`Block`].
pub const BLOCK: usize = 64;

/// 64 moves. Each word holds one of the two bits of every move's [`Direction`], with the first move lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// The bit is set for `v` and `^`.
    pub vertical: u64,
    /// The bit is set for `<` and `^`.
    pub backward: u64,
}

impl Block {
    /// The [`room`] bit of each move.
    #[inline(always)]
    pub fn rooms<S: Simd>(self, simd: S) -> u8x64<S> {
        let vertical = mask8x64::from_bitmask(simd, self.vertical);
        let [right, down, left, up] = Direction::ALL.map(|direction| u8x64::splat(simd, room(direction)));
        mask8x64::from_bitmask(simd, self.backward)
            .select(vertical.select(up, left), vertical.select(down, right))
    }

    /// What each move adds to the row, and to the column.
    #[inline(always)]
    pub fn steps<S: Simd>(self, simd: S) -> (i8x64<S>, i8x64<S>) {
        let [back, none, on] = [-1, 0, 1].map(|step| i8x64::splat(simd, step));
        let steps = mask8x64::from_bitmask(simd, self.backward).select(back, on);
        let vertical = mask8x64::from_bitmask(simd, self.vertical);
        (vertical.select(steps, none), vertical.select(none, steps))
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Direction {
        Direction::from_index((self.vertical >> index & 1 | (self.backward >> index & 1) << 1) as usize)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    /// The last block is always partly filled or empty.
    pub blocks: Vec<Block>,
    pub len: usize,
}

impl Moves {
    pub fn parse(&mut self, layout: &Layout) -> Result<(), InputFault> {
        let text = layout.moves()?;
        self.blocks.clear();
        self.blocks.try_reserve_exact(text.len() / BLOCK + 1)?;
        self.len = simd::dispatch!(simd => pack_moves(simd, text, &mut self.blocks))
            .map_err(|stray| Expected::Move.not_found_at(layout.moves_at + stray))?;
        Ok(())
    }

    pub fn get(&self, index: usize) -> Option<Direction> {
        (index < self.len).then(|| self.blocks[index / BLOCK].get(index % BLOCK))
    }
}

/// Returns how many moves `text` holds, or the offset of a byte that is neither move nor blank.
#[inline(always)]
fn pack_moves<S: Simd>(simd: S, text: &[u8], blocks: &mut Vec<Block>) -> Result<usize, usize> {
    let mut open = Block::default();
    let mut filled = 0;
    for at in (0..text.len()).step_by(CHUNK) {
        let chunk = simd::load(simd, text, at, b'\n');
        let (up, left) = (chunk.simd_eq(b'^'), chunk.simd_eq(b'<'));
        let vertical = (up | chunk.simd_eq(b'v') | chunk.simd_eq(b'V')).to_bitmask();
        let backward = (up | left).to_bitmask();
        let valid = vertical | backward | chunk.simd_eq(b'>').to_bitmask();

        // Each blank is squeezed out, by shifting the bits above it down by one. So every chunk is loaded once,
        // however the moves are broken into lines.
        let (mut planes, in_text) = ([vertical, backward], CHUNK.min(text.len() - at));
        let mut blanks = 0;
        for bit in ones(!valid & low_bits(in_text)) {
            if !is_blank(text[at + bit]) {
                return Err(at + bit);
            }
            let below = low_bits(bit - blanks);
            planes = planes.map(|plane| plane & below | plane >> 1 & !below);
            blanks += 1;
        }

        // The new moves go behind the `filled` ones of the open block. Those that overflow start the next.
        let [vertical, backward] = planes.map(|plane| u128::from(plane) << (filled % BLOCK));
        open.vertical |= vertical as u64;
        open.backward |= backward as u64;
        filled += in_text - blanks;
        if filled >= BLOCK {
            blocks.push(open);
            open = Block { vertical: (vertical >> BLOCK) as u64, backward: (backward >> BLOCK) as u64 };
            filled -= BLOCK;
        }
    }
    let len = blocks.len() * BLOCK + filled;
    blocks.push(open);
    Ok(len)
}
