//! Validates the tiles of a cube's faces, and packs their walls into bits.

use bitvec::vec::BitVec;
use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use crate::grid::zeroed;
use crate::input::{Layout, Row};
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::model::OutOfMemory;
use crate::monkey_map::cube::{Cube, FACES, Pose, View};
use crate::simd::{self, CHUNK, low_bits, transpose};

/// How many tiles of a line share a word.
pub const STRIP: usize = CHUNK;

/// 64 bits, the first lowest. Words are kept as bytes, because bitvec has no `u64` on 32-bit targets.
pub type Word = [u8; 8];

/// The walls of each [`View`]: the rows or columns that its walker moves along, with a bit for each `ahead`.
/// The lines are in the order of the page.
///
/// A face is cut across its lines into *strips* that are 64 tiles wide, and a strip has a word for each
/// line. So tiles that are near on the face are near in memory. A small face is one strip. After the strips of
/// a large face comes a *summary*: a word for each line, with a bit for each strip in which it has a wall.
#[derive(Clone, Default)]
pub struct Walls {
    bits: BitVec<u8>,
    /// How many strips make a face.
    strips: usize,
}

impl Walls {
    /// Reads the map whose outline folded into `cube`. Returns whether it holds nothing but tiles.
    pub fn read(&mut self, layout: &Layout, cube: &Cube) -> Result<bool, OutOfMemory> {
        self.strips = cube.side().div_ceil(STRIP);
        let words = View::COUNT * self.view_len();
        if self.bits.len() < words * STRIP {
            self.bits = BitVec::new();
            self.bits = BitVec::from_vec(zeroed(words * size_of::<Word>())?);
        }
        Ok(simd::dispatch!(simd => {
            let all_tiles = self.read_rows(simd, layout, cube);
            // These are passes of their own, so that their vector loads need not wait for recent stores.
            self.transpose_rows();
            for face in 0..FACES {
                self.mirror(simd, face, Left, Right, cube.side());
                self.mirror(simd, face, Up, Down, cube.side());
            }
            if !self.is_small() {
                self.summarise();
            }
            all_tiles
        }))
    }

    /// Whether a row of a face fits in one word.
    pub fn is_small(&self) -> bool {
        self.strips == 1
    }

    pub fn has_wall(&self, cube: &Cube, pose: Pose) -> bool {
        let (face, position) = (usize::from(pose.view.face), cube.walker(pose).position);
        let corner = cube.corners()[face];
        let (row, column) = (position.row - corner.row, position.column - corner.column);
        self.bits[(self.start(face, Left) + column / STRIP * self.strip_len() + row) * STRIP + column % STRIP]
    }

    pub fn strips(&self) -> usize {
        self.strips
    }

    /// The words in a strip: the side, rounded up to a multiple of 64.
    #[inline(always)]
    pub fn strip_len(&self) -> usize {
        self.strips * STRIP
    }

    #[inline(always)]
    fn view_len(&self) -> usize {
        (self.strips + usize::from(!self.is_small())) * self.strip_len()
    }

    /// The index of the first word of the view's first strip.
    #[inline(always)]
    pub fn start(&self, face: usize, facing: Direction) -> usize {
        View { face: face as u8, facing }.index() * self.view_len()
    }

    #[inline(always)]
    pub fn words(&self) -> &[Word] {
        self.bits.as_raw_slice().as_chunks().0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [Word] {
        self.bits.as_raw_mut_slice().as_chunks_mut().0
    }

    /// The words that 64 lines, from line `64 * band`, have in one strip.
    #[inline(always)]
    fn square(&mut self, face: usize, facing: Direction, strip: usize, band: usize) -> &mut [Word; STRIP] {
        let at = self.start(face, facing) + strip * self.strip_len() + band * STRIP;
        self.words_mut()[at..].first_chunk_mut().expect("a strip holds whole squares")
    }

    /// Fills in the views that face left, in which `ahead` is the column. Returns whether all are tiles.
    #[inline(always)]
    fn read_rows<S: Simd>(&mut self, simd: S, layout: &Layout, cube: &Cube) -> bool {
        let mut strays = 0;
        for (face, corner) in cube.corners().iter().enumerate() {
            let rows = &layout.rows[corner.row..][..cube.side()];
            let skipped = corner.column + layout.indent - rows[0].indent();
            for (band, rows) in rows.chunks(STRIP).enumerate() {
                for strip in 0..self.strips {
                    let (left, width) = (skipped + strip * STRIP, cube.side() - strip * STRIP);
                    let square = self.square(face, Left, strip, band);
                    strays |= read_square(simd, layout.text, rows, left, width, square);
                }
            }
        }
        strays == 0
    }

    /// Fills in the views that face up, in which `ahead` is the row.
    #[inline(always)]
    fn transpose_rows(&mut self) {
        for face in 0..FACES {
            for band in 0..self.strips {
                for strip in 0..self.strips {
                    let mut square = [0; STRIP];
                    for (bits, word) in square.iter_mut().zip(self.square(face, Left, strip, band)) {
                        *bits = u64::from_le_bytes(*word);
                    }
                    transpose(&mut square);
                    for (bits, word) in square.iter().zip(self.square(face, Up, band, strip)) {
                        *word = bits.to_le_bytes();
                    }
                }
            }
        }
    }

    /// Fills in a view from the opposite one, by reversing the `side` bits of each line.
    #[inline(always)]
    fn mirror<S: Simd>(&mut self, simd: S, face: usize, from: Direction, to: Direction, side: usize) {
        const LINES: usize = 8;
        let (from, to) = (self.start(face, from) / LINES, self.start(face, to) / LINES);
        let (strips, len) = (self.strips, self.strip_len() / LINES);
        // Reversed, the unused bits of the last strip come first, and have to be shifted out.
        let unused = (strips * STRIP - side) as u32;
        let vectors = self.words_mut().as_chunks_mut::<LINES>().0;
        for lines in 0..side.div_ceil(LINES) {
            let mut carried = u64x8::splat(simd, 0);
            for strip in 0..strips {
                let words = vectors[from + strip * len + lines].map(u64::from_le_bytes);
                let reversed = u64x8::load_array(simd, words).reverse_bits();
                let shifted = reversed >> unused | carried;
                vectors[to + (strips - 1 - strip) * len + lines] = shifted.to_array().map(u64::to_le_bytes);
                carried = reversed << 1 << (STRIP as u32 - 1 - unused);
            }
        }
    }

    #[inline(always)]
    fn summarise(&mut self) {
        debug_assert!(self.strips <= STRIP, "the limit on cells bounds the side");
        let (view_len, len) = (self.view_len(), self.strip_len());
        for view in self.words_mut().chunks_exact_mut(view_len).take(View::COUNT) {
            let (strips, summary) = view.split_at_mut(view_len - len);
            summary.fill(Word::default());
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
    walls: &mut [Word; STRIP],
) -> u64 {
    let mut strays = u8x64::splat(simd, 0);
    for (walls, row) in walls.iter_mut().zip(rows) {
        let glyphs = simd::load(simd, text, row.first() + left, b' ');
        // For a tile, one of the two differences is zero.
        strays |= (glyphs ^ b'#').min(glyphs ^ b'.');
        *walls = (glyphs.simd_eq(b'#').to_bitmask() & low_bits(width)).to_le_bytes();
    }
    walls[rows.len()..].fill(Word::default());
    strays.simd_ne(0).to_bitmask() & low_bits(width)
}
