//! The fast path: a cube whose faces are at most 64 tiles wide, so that a row of one is a vector.
//!
//! ```text
//! text -> Faces (a bit for each wall) -> table (a byte for each tile and facing) -> walk:  one input
//!                                                                                -> lanes: eight
//! ```

pub mod lanes;
pub mod table;
pub mod walk;

use fearless_simd::prelude::*;

use super::cube::{Cube, FACES};
use crate::input::Layout;
use crate::simd::{self, CHUNK, low_bits};

pub const LONGEST_SIDE: usize = CHUNK;

/// For each face, a word for each row and a bit for each column, set for a wall. Those beyond the
/// cube's side mean nothing.
#[derive(Clone)]
pub struct Faces([[u64; LONGEST_SIDE]; FACES]);

impl Default for Faces {
    fn default() -> Self {
        Self([[0; LONGEST_SIDE]; FACES])
    }
}

impl Faces {
    /// Reads the map whose outline folded into `cube`. Returns whether its faces are small enough, and
    /// hold nothing but tiles.
    pub fn read(&mut self, layout: &Layout, cube: &Cube) -> bool {
        cube.side() <= LONGEST_SIDE && simd::dispatch!(simd => self.read_walls(simd, layout, cube))
    }

    #[inline(always)]
    fn read_walls<S: Simd>(&mut self, simd: S, layout: &Layout, cube: &Cube) -> bool {
        let mut always_a_tile = fearless_simd::mask8x64::splat(simd, true);
        for (walls, corner) in self.0.iter_mut().zip(cube.corners()) {
            let rows = &layout.rows[corner.row..][..cube.side()];
            let skipped = corner.column + layout.indent - rows[0].indent();
            for (walls, row) in walls.iter_mut().zip(rows) {
                let glyphs = simd::load(simd, layout.text, row.first() + skipped, b' ');
                let is_wall = glyphs.simd_eq(b'#');
                always_a_tile &= is_wall | glyphs.simd_eq(b'.');
                *walls = is_wall.to_bitmask();
            }
        }
        !always_a_tile.to_bitmask() & low_bits(cube.side()) == 0
    }
}
