//! The six faces of a cube, and their jump tables.
//!
//! ```text
//! text -> Faces, a bit for each wall -+-> small: a byte for each tile and facing -> lanes, lockstep
//!                                     +-> large: the bits serve as they are
//! ```

pub mod build;
pub mod lanes;
pub mod large;
mod lockstep;
pub mod memory;
pub mod small;

use fearless_simd::mask8x64;
use fearless_simd::prelude::*;

use super::cube::{Cube, FACES};
use crate::grid::zeroed;
use crate::input::{Layout, Row};
use crate::model::OutOfMemory;
use crate::simd::{self, CHUNK, low_bits, transpose};

/// Tiles of a line that share a word.
const STRIP: usize = CHUNK;

#[derive(Clone, Copy)]
enum Axis {
    Rows,
    Columns,
}

/// The walls of each face, by rows and again by columns.
///
/// A face is cut across its lines into *strips* 64 tiles wide, and a strip has a word for each line. So
/// tiles that are near on the face are near in memory. A small face is one strip.
#[derive(Clone, Default)]
pub struct Faces {
    words: Vec<u64>,
    /// How many make a face.
    strips: usize,
}

impl Faces {
    /// Reads the map whose outline folded into `cube`. Returns whether it holds nothing but tiles.
    pub fn read(&mut self, layout: &Layout, cube: &Cube) -> Result<bool, OutOfMemory> {
        self.strips = cube.side().div_ceil(STRIP);
        let len = self.start(FACES, Axis::Rows);
        if self.words.len() < len {
            self.words = Vec::new();
            self.words = zeroed(len)?;
        }
        let all_tiles = simd::dispatch!(simd => self.read_walls(simd, layout, cube));
        if !self.is_small() {
            self.summarise();
        }
        Ok(all_tiles)
    }

    /// Whether a row of a face fits a vector.
    pub fn is_small(&self) -> bool {
        self.strips == 1
    }

    /// Words in a strip: the side, rounded up to whole squares.
    #[inline(always)]
    fn strip_len(&self) -> usize {
        self.strips * STRIP
    }

    /// The first word of the first strip. After the last strip comes a summary of them all.
    #[inline(always)]
    fn start(&self, face: usize, axis: Axis) -> usize {
        (2 * face + axis as usize) * (self.strips + 1) * self.strip_len()
    }

    /// The word of each line of a small face.
    #[inline(always)]
    fn square(&self, face: usize, axis: Axis) -> &[u64; STRIP] {
        self.words[self.start(face, axis)..].first_chunk().expect("a strip has at least one square")
    }

    /// A square of 64 at a time, which is transposed for the columns.
    #[inline(always)]
    fn read_walls<S: Simd>(&mut self, simd: S, layout: &Layout, cube: &Cube) -> bool {
        let mut strays = 0;
        for (face, corner) in cube.corners().iter().enumerate() {
            let rows = &layout.rows[corner.row..][..cube.side()];
            let skipped = corner.column + layout.indent - rows[0].indent();
            for (down, rows) in rows.chunks(STRIP).enumerate() {
                for along in 0..self.strips {
                    let mut square = [0; STRIP];
                    let (left, width) = (skipped + along * STRIP, cube.side() - along * STRIP);
                    strays |= read_square(simd, layout.text, rows, left, width, &mut square);
                    let at = self.start(face, Axis::Rows) + along * self.strip_len() + down * STRIP;
                    self.words[at..at + STRIP].copy_from_slice(&square);
                    transpose(&mut square);
                    let at = self.start(face, Axis::Columns) + down * self.strip_len() + along * STRIP;
                    self.words[at..at + STRIP].copy_from_slice(&square);
                }
            }
        }
        strays == 0
    }

    /// Gives each line a word with a bit for each strip in which it has a wall.
    fn summarise(&mut self) {
        debug_assert!(self.strips <= STRIP, "the limit on cells bounds the side");
        let (strips, len) = (self.strips, self.strip_len());
        for axis in self.words.chunks_exact_mut((strips + 1) * len).take(2 * FACES) {
            let (walls, summary) = axis.split_at_mut(strips * len);
            summary.fill(0);
            for (strip, walls) in walls.chunks_exact(len).enumerate() {
                for (summary, &walls) in summary.iter_mut().zip(walls) {
                    *summary |= u64::from(walls != 0) << strip;
                }
            }
        }
    }
}

/// Reads up to 64 of the `width` tiles from `left` in each row. Returns the columns that hold a stray.
#[inline(always)]
fn read_square<S: Simd>(
    simd: S,
    text: &[u8],
    rows: &[Row],
    left: usize,
    width: usize,
    walls: &mut [u64; STRIP],
) -> u64 {
    let mut always_a_tile = mask8x64::splat(simd, true);
    for (walls, row) in walls.iter_mut().zip(rows) {
        let glyphs = simd::load(simd, text, row.first() + left, b' ');
        let is_wall = glyphs.simd_eq(b'#');
        always_a_tile &= is_wall | glyphs.simd_eq(b'.');
        *walls = is_wall.to_bitmask() & low_bits(width);
    }
    !always_a_tile.to_bitmask() & low_bits(width)
}
