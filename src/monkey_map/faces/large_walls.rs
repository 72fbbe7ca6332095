//! Validates the tiles of a large cube, and packs its walls into bits.

use bitvec::vec::BitVec;
use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::grid::zeroed;
use crate::input::{Layout, Row};
use crate::model::Direction::{self, Down, Right};
use crate::model::{OutOfMemory, Position};
use crate::monkey_map::cube::{Cube, FACES};
use crate::simd::{self, CHUNK, low_bits, transpose};

/// How many tiles of a line share a word.
pub const STRIP: usize = CHUNK;

/// 64 bits, the first lowest. Words are kept as bytes, because bitvec has no `u64` on 32-bit targets.
pub type WallBits = [u8; 8];

/// The walls of each face, by rows and again by columns. A *line* is a row or a column.
///
/// A face is cut across its lines into *strips* that are 64 tiles wide, and a strip has a word for each
/// line. So tiles that are near on the face are near in memory. Before the strips comes a *summary*: a word
/// for each line, with a bit for each strip in which it has a wall.
#[derive(Clone, Default)]
pub struct LargeWalls {
    bits: BitVec<u8>,
    /// How many strips make a face.
    strips: usize,
}

impl LargeWalls {
    /// Reads the map whose outline folded into `cube`. Returns whether it holds nothing but tiles.
    pub fn read(&mut self, layout: &Layout, cube: &Cube) -> Result<bool, OutOfMemory> {
        self.strips = cube.side().div_ceil(STRIP);
        // A walker on the last face may look up to two strips beyond it.
        let words = self.summary(FACES, Right) + 2 * self.strip_len();
        if self.bits.len() < words * STRIP {
            self.bits = BitVec::new();
            self.bits = BitVec::from_vec(zeroed(words * size_of::<WallBits>())?);
        }
        Ok(simd::dispatch!(simd => {
            let all_tiles = self.read_faces(simd, layout, cube);
            self.summarise();
            all_tiles
        }))
    }

    /// `tile` is counted from the corner of the face.
    pub fn has_wall(&self, face: usize, tile: Position) -> bool {
        let word = self.start(face, Right) + tile.column / STRIP * self.strip_len() + tile.row;
        self.bits[word * STRIP + tile.column % STRIP]
    }

    pub fn strips(&self) -> usize {
        self.strips
    }

    /// The words in a strip: the side, rounded up to a multiple of 64.
    #[inline(always)]
    pub fn strip_len(&self) -> usize {
        self.strips * STRIP
    }

    /// Where the first strip begins, for the face's lines that run along `direction`.
    #[inline(always)]
    fn start(&self, face: usize, direction: Direction) -> usize {
        self.summary(face, direction) + self.strip_len()
    }

    /// Where the summary begins, for the face's lines that run along `direction`.
    #[inline(always)]
    pub fn summary(&self, face: usize, direction: Direction) -> usize {
        (2 * face + usize::from(direction.is_vertical())) * (self.strips + 1) * self.strip_len()
    }

    #[inline(always)]
    pub fn words(&self) -> &[WallBits] {
        self.bits.as_raw_slice().as_chunks().0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [WallBits] {
        self.bits.as_raw_mut_slice().as_chunks_mut().0
    }

    /// Reads a square of 64 x 64 tiles at a time, and transposes it for the columns. Returns whether all are
    /// tiles.
    #[inline(always)]
    fn read_faces<S: Simd>(&mut self, simd: S, layout: &Layout, cube: &Cube) -> bool {
        let mut strays = 0;
        for (face, corner) in cube.corners().iter().enumerate() {
            let rows = &layout.rows[corner.row..][..cube.side()];
            let skipped = corner.column + layout.indent - rows[0].indent();
            for (down, rows) in rows.chunks(STRIP).enumerate() {
                for along in 0..self.strips {
                    let mut square = [0; STRIP];
                    let (left, width) = (skipped + along * STRIP, cube.side() - along * STRIP);
                    strays |= read_square(simd, layout.text, rows, left, width, &mut square);
                    self.store(self.start(face, Right) + along * self.strip_len() + down * STRIP, &square);
                    transpose(&mut square);
                    self.store(self.start(face, Down) + down * self.strip_len() + along * STRIP, &square);
                }
            }
        }
        strays == 0
    }

    #[inline(always)]
    fn store(&mut self, at: usize, square: &[u64; STRIP]) {
        for (word, bits) in self.words_mut()[at..][..STRIP].iter_mut().zip(square) {
            *word = bits.to_le_bytes();
        }
    }

    #[inline(always)]
    fn summarise(&mut self) {
        debug_assert!(self.strips <= STRIP, "the limit on cells bounds the side");
        let (strips, len) = (self.strips, self.strip_len());
        for lines in self.words_mut().chunks_exact_mut((strips + 1) * len).take(2 * FACES) {
            let (summary, strips) = lines.split_at_mut(len);
            summary.fill(WallBits::default());
            for (strip, words) in strips.chunks_exact(len).enumerate() {
                for (summary, &word) in summary.iter_mut().zip(words) {
                    let has_wall = u64::from(u64::from_le_bytes(word) != 0);
                    *summary = (u64::from_le_bytes(*summary) | has_wall << strip).to_le_bytes();
                }
            }
        }
    }
}

/// Reads up to 64 of the `width` tiles from `left` in each row. Returns the columns that hold a character
/// that is no tile.
#[inline(always)]
fn read_square<S: Simd>(
    simd: S,
    text: &[u8],
    rows: &[Row],
    left: usize,
    width: usize,
    walls: &mut [u64; STRIP],
) -> u64 {
    let mut strays = u8x64::splat(simd, 0);
    for (walls, row) in walls.iter_mut().zip(rows) {
        let glyphs = simd::load(simd, text, row.first() + left, b' ');
        // For a tile, one of the two differences is zero.
        strays |= (glyphs ^ b'#').min(glyphs ^ b'.');
        *walls = glyphs.simd_eq(b'#').to_bitmask() & low_bits(width);
    }
    strays.simd_ne(0).to_bitmask() & low_bits(width)
}
