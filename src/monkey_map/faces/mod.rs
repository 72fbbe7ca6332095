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

use bitvec::vec::BitVec;
use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::cube::{Cube, FACES};
use crate::grid::zeroed;
use crate::input::{Layout, Row};
use crate::model::OutOfMemory;
use crate::simd::{self, CHUNK, low_bits, transpose};

/// Tiles of a line that share a word.
const STRIP: usize = CHUNK;

/// 64 bits of [`Faces`], the first lowest. They are kept as bytes, as bitvec has no 64-bit words on 32-bit targets.
type Word = [u8; 8];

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
    walls: BitVec<u8>,
    /// How many make a face.
    strips: usize,
}

impl Faces {
    /// Reads the map whose outline folded into `cube`. Returns whether it holds nothing but tiles.
    pub fn read(&mut self, layout: &Layout, cube: &Cube) -> Result<bool, OutOfMemory> {
        self.strips = cube.side().div_ceil(STRIP);
        let len = self.start(FACES, Axis::Rows);
        if self.walls.len() < len * STRIP {
            self.walls = BitVec::new();
            self.walls = BitVec::from_vec(zeroed(len * size_of::<Word>())?);
        }
        Ok(simd::dispatch!(simd => {
            let all_tiles = self.read_rows(simd, layout, cube);
            self.copy_rows_to_columns();
            if !self.is_small() {
                self.summarise();
            }
            all_tiles
        }))
    }

    /// Whether a row of a face fits a vector.
    pub fn is_small(&self) -> bool {
        self.strips == 1
    }

    #[inline(always)]
    fn words(&self) -> &[Word] {
        self.walls.as_raw_slice().as_chunks().0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [Word] {
        self.walls.as_raw_mut_slice().as_chunks_mut().0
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
    fn square(&self, face: usize, axis: Axis) -> &[Word; STRIP] {
        self.words()[self.start(face, axis)..].first_chunk().expect("a strip has at least one square")
    }

    /// The square of 64 words that holds tiles from strip `strip` of the lines from `64 * band`.
    #[inline(always)]
    fn square_mut(&mut self, face: usize, axis: Axis, strip: usize, band: usize) -> &mut [Word; STRIP] {
        let at = self.start(face, axis) + strip * self.strip_len() + band * STRIP;
        self.words_mut()[at..].first_chunk_mut().expect("a strip holds whole squares")
    }

    /// Fills in the rows. Returns whether they hold nothing but tiles.
    #[inline(always)]
    fn read_rows<S: Simd>(&mut self, simd: S, layout: &Layout, cube: &Cube) -> bool {
        let mut strays = 0;
        for (face, corner) in cube.corners().iter().enumerate() {
            let rows = &layout.rows[corner.row..][..cube.side()];
            let skipped = corner.column + layout.indent - rows[0].indent();
            for (band, rows) in rows.chunks(STRIP).enumerate() {
                for strip in 0..self.strips {
                    let (left, width) = (skipped + strip * STRIP, cube.side() - strip * STRIP);
                    let square = self.square_mut(face, Axis::Rows, strip, band);
                    strays |= read_square(simd, layout.text, rows, left, width, square);
                }
            }
        }
        strays == 0
    }

    /// Transposes each square of the rows. As a pass of its own, this need not wait for the rows' stores.
    #[inline(always)]
    fn copy_rows_to_columns(&mut self) {
        for face in 0..FACES {
            for band in 0..self.strips {
                for strip in 0..self.strips {
                    let mut square = [0; STRIP];
                    for (bits, word) in square.iter_mut().zip(self.square_mut(face, Axis::Rows, strip, band))
                    {
                        *bits = u64::from_le_bytes(*word);
                    }
                    transpose(&mut square);
                    for (bits, word) in square.iter().zip(self.square_mut(face, Axis::Columns, band, strip)) {
                        *word = bits.to_le_bytes();
                    }
                }
            }
        }
    }

    /// Gives each line a word with a bit for each strip in which it has a wall.
    #[inline(always)]
    fn summarise(&mut self) {
        debug_assert!(self.strips <= STRIP, "the limit on cells bounds the side");
        let (strips, len) = (self.strips, self.strip_len());
        for axis in self.words_mut().chunks_exact_mut((strips + 1) * len).take(2 * FACES) {
            let (walls, summary) = axis.split_at_mut(strips * len);
            summary.fill(Word::default());
            for (strip, walls) in walls.chunks_exact(len).enumerate() {
                for (summary, &walls) in summary.iter_mut().zip(walls) {
                    let has_wall = u64::from(u64::from_le_bytes(walls) != 0);
                    *summary = (u64::from_le_bytes(*summary) | has_wall << strip).to_le_bytes();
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
    walls: &mut [Word; STRIP],
) -> u64 {
    let mut strays = u8x64::splat(simd, 0);
    for (walls, row) in walls.iter_mut().zip(rows) {
        let glyphs = simd::load(simd, text, row.first() + left, b' ');
        // One of the two differences is zero for a tile.
        strays |= (glyphs ^ b'#').min(glyphs ^ b'.');
        *walls = (glyphs.simd_eq(b'#').to_bitmask() & low_bits(width)).to_le_bytes();
    }
    walls[rows.len()..].fill(Word::default());
    strays.simd_ne(0).to_bitmask() & low_bits(width)
}
