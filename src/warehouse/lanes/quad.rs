//! Near pushes of wide boxes, in four lanes at once: a vector holds a word from each of four boards.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::slots::{Cells, REACH};
use crate::warehouse::word::{self, CENTRE, Push};

pub const QUAD: usize = 4;

/// Four pushes, each on its own board.
pub struct Quad {
    pub firsts: [usize; QUAD],
    pub offsets: [isize; QUAD],
}

/// As in a [`Push`].
pub struct Pushed<S: Simd> {
    pub moves: u64x4<S>,
    pub too_far: u64x4<S>,
}

impl Quad {
    #[inline(always)]
    pub fn vertical<S: Simd>(&self, simd: S, cells: &mut Cells) -> Pushed<S> {
        const ROWS: usize = 6;
        const { assert!(ROWS <= REACH + 1) };

        let start = |push: usize, row: usize| {
            (self.firsts[push] - CENTRE).wrapping_add_signed(row as isize * self.offsets[push])
        };
        let mut rows = [u64x4::splat(simd, 0); ROWS];
        unrolled!(row in ROWS {
            rows[row] = load(simd, cells, |push| start(push, row));
        });
        let Push { toggles, moves, too_far } = word::vertical(rows);
        unrolled!(row in ROWS {
            store(cells, rows[row] ^ toggles[row], |push| start(push, row));
        });
        Pushed { moves, too_far }
    }

    #[inline(always)]
    pub fn sideways<S: Simd>(&self, simd: S, cells: &mut Cells) -> Pushed<S> {
        let start = |push: usize| word::sideways_start(self.firsts[push], self.offsets[push]);
        let leftward = u64x4::from_fn(simd, |push| self.offsets[push] as u64) - 1;
        let words = load(simd, cells, start);
        let Push { toggles: [toggles], moves, too_far } = word::sideways(words, leftward);
        store(cells, words ^ toggles, start);
        Pushed { moves, too_far }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, cells: &Cells, start: impl Fn(usize) -> usize) -> u64x4<S> {
    let mut words = [0; QUAD];
    unrolled!(push in QUAD {
        words[push] = u64::from_le_bytes(*cells[start(push)..].first_chunk().expect("within the margin"));
    });
    u64x4::load_array(simd, words)
}

#[inline(always)]
fn store<S: Simd>(cells: &mut Cells, words: u64x4<S>, start: impl Fn(usize) -> usize) {
    let words = words.to_array();
    unrolled!(push in QUAD {
        *cells[start(push)..].first_chunk_mut().expect("within the margin") = words[push].to_le_bytes();
    });
}
