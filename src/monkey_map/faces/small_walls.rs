//! Validates the tiles of a small cube, and packs its walls into bits.
//!
//! A face is cut into *bands* of eight rows. A band has a byte for each column, and that byte has a bit for
//! each row, so one vector holds 64 columns of it. The face is then kept a second time with its rows and
//! columns swapped.
//!
//! ```text
//!   row 0     .  #  .  .
//!   row 1     .  .  .  #
//!   row 2     .  #  .  .
//!   band      0  5  0  2
//! ```

use bitvec::vec::BitVec;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u64x8};

use super::small::ROW;
use crate::grid::zeroed;
use crate::input::{Layout, Row};
use crate::model::{OutOfMemory, Position};
use crate::monkey_map::cube::{Cube, FACES};
use crate::simd::{self, low_bits};

/// How many rows or columns share a band.
pub const BAND: usize = u8::BITS as usize;

/// This many bands of zeros come first, so that a load may begin before the face does.
pub const PADDING: usize = 2;

/// The bytes of one face's bands, by rows or by columns, if each band has `width` bytes.
#[inline(always)]
fn bands_len(width: usize) -> usize {
    (PADDING + width / BAND) * width
}

#[derive(Clone, Default)]
pub struct SmallWalls {
    /// Bytes beyond the side may hold what an earlier input left.
    bits: BitVec<u8>,
    /// The bytes in a band: the side, rounded up to whole vectors.
    width: usize,
}

impl SmallWalls {
    /// Reads the map whose outline folded into `cube`. Returns whether it holds nothing but tiles.
    pub fn read(&mut self, layout: &Layout, cube: &Cube) -> Result<bool, OutOfMemory> {
        debug_assert!(cube.is_small());
        let width = cube.side().next_multiple_of(ROW);
        if self.bits.as_raw_slice().len() < 2 * FACES * bands_len(width) {
            self.bits = BitVec::from_vec(zeroed(2 * FACES * bands_len(width))?);
        } else if width != self.width {
            // The padding now lies where the last input had walls.
            self.bits.fill(false);
        }
        self.width = width;
        let read = if width > ROW { Self::read_faces::<{ 2 * ROW }> } else { Self::read_faces::<ROW> };
        Ok(read(self, layout, cube))
    }

    fn read_faces<const WIDTH: usize>(&mut self, layout: &Layout, cube: &Cube) -> bool {
        let faces = self.bits.as_raw_mut_slice().chunks_exact_mut(2 * bands_len(WIDTH));
        simd::dispatch!(simd => {
            let mut all_tiles = true;
            for (corner, bands) in cube.corners().iter().zip(faces) {
                let rows = &layout.rows[corner.row..][..cube.side()];
                let left = corner.column + layout.indent - rows[0].indent();
                for column in (0..WIDTH).step_by(ROW) {
                    all_tiles &= read_columns::<_, WIDTH>(simd, layout.text, rows, left, column, bands);
                }
            }
            all_tiles
        })
    }

    /// The face's bands of rows, and its bands of columns. `width` must be the one that was read. The caller
    /// gives it as a constant, which saves bounds checks.
    #[inline(always)]
    pub fn face(&self, face: usize, width: usize) -> [&[u8]; 2] {
        let len = bands_len(width);
        self.bits.as_raw_slice()[2 * face * len..][..2 * len].split_at(len).into()
    }

    /// `tile` is counted from the corner of the face.
    pub fn has_wall(&self, face: usize, tile: Position) -> bool {
        let byte = 2 * face * bands_len(self.width) + (PADDING + tile.row / BAND) * self.width + tile.column;
        self.bits[byte * BAND + tile.row % BAND]
    }
}

/// Reads up to 64 columns, from `column`, of the face that begins `left` bytes into each of `rows`. Returns
/// whether they hold nothing but tiles.
#[inline(always)]
fn read_columns<S: Simd, const WIDTH: usize>(
    simd: S,
    text: &[u8],
    rows: &[Row],
    left: usize,
    column: usize,
    bands: &mut [u8],
) -> bool {
    let (by_rows, by_columns) = bands.split_at_mut(bands_len(WIDTH));
    let by_rows = &mut by_rows.as_chunks_mut::<WIDTH>().0[PADDING..];
    let by_columns = &mut by_columns.as_chunks_mut::<WIDTH>().0[PADDING + column / BAND..][..ROW / BAND];
    let on_face = mask8x64::from_bitmask(simd, low_bits(rows.len() - column));
    let zero = u8x64::splat(simd, 0);
    // For each column, the bits in which some character differs from the tile that it should be.
    let mut differences = zero;
    for (index, rows) in rows.chunks(BAND).enumerate() {
        let mut walls = zero;
        // Doubling shifts the rows read so far up by a bit, so the last row is read first.
        for row in rows.iter().rev() {
            let glyphs = simd::load(simd, text, row.first() + left + column, b' ');
            let is_wall = glyphs.simd_eq(b'#');
            differences |= is_wall.select(zero, glyphs ^ b'.');
            walls = walls + walls + is_wall.select(zero + 1, zero);
        }
        let band = &mut by_rows[index].as_chunks_mut().0[column / ROW];
        on_face.select(walls, zero).store_array(band);
        // Eight bytes of a band are a block of 8 x 8 tiles. Each block belongs to another band of columns.
        for (band, block) in by_columns.iter_mut().zip(transpose_blocks(simd, band)) {
            band.as_chunks_mut().0[index] = block.to_le_bytes();
        }
    }
    (differences.simd_ne(0) & on_face).all_false()
}

/// Transposes each block of 8 x 8 bits, by swapping ever larger squares across its diagonal.
#[inline(always)]
fn transpose_blocks<S: Simd>(simd: S, band: &[u8; ROW]) -> [u64; ROW / BAND] {
    let mut blocks = u64x8::load_array(simd, bytemuck::cast::<_, [u64; 8]>(*band).map(u64::from_le));
    for (distance, above_diagonal) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)]
    {
        let difference = (blocks ^ blocks >> distance) & u64x8::splat(simd, above_diagonal);
        blocks ^= difference ^ difference << distance;
    }
    blocks.to_array()
}
