//! Validates the tiles of a small cube, and packs its walls into bits.
//!
//! A face is cut into *bands* of eight rows. A band has a byte for each column, and that byte has a bit for
//! each row, so one vector holds the whole band. The face is then kept a second time with its rows and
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

/// The bands of one face, by rows or by columns. Bytes beyond the side may hold what an earlier input left.
pub type Bands = [[u8; ROW]; PADDING + ROW / BAND];

#[derive(Clone, Default)]
pub struct SmallWalls {
    bits: BitVec<u8>,
}

impl SmallWalls {
    /// Reads the map whose outline folded into `cube`. Returns whether it holds nothing but tiles.
    pub fn read(&mut self, layout: &Layout, cube: &Cube) -> Result<bool, OutOfMemory> {
        debug_assert!(cube.is_small());
        if self.bits.is_empty() {
            self.bits = BitVec::from_vec(zeroed(FACES * size_of::<[Bands; 2]>())?);
        }
        let faces: &mut [[Bands; 2]] = bytemuck::cast_slice_mut(self.bits.as_raw_mut_slice());
        Ok(simd::dispatch!(simd => {
            let mut all_tiles = true;
            for (corner, bands) in cube.corners().iter().zip(faces) {
                let rows = &layout.rows[corner.row..][..cube.side()];
                let left = corner.column + layout.indent - rows[0].indent();
                all_tiles &= read_face(simd, layout.text, rows, left, bands);
            }
            all_tiles
        }))
    }

    /// The face's bands of rows, and its bands of columns.
    #[inline(always)]
    pub fn face(&self, face: usize) -> &[Bands; 2] {
        &bytemuck::cast_slice(self.bits.as_raw_slice())[face]
    }

    /// `tile` is counted from the corner of the face.
    pub fn has_wall(&self, face: usize, tile: Position) -> bool {
        let byte = face * size_of::<[Bands; 2]>() + (PADDING + tile.row / BAND) * ROW + tile.column;
        self.bits[byte * BAND + tile.row % BAND]
    }
}

/// Reads the square that begins `left` bytes into each of `rows`. Returns whether it holds nothing but tiles.
#[inline(always)]
fn read_face<S: Simd>(
    simd: S,
    text: &[u8],
    rows: &[Row],
    left: usize,
    [by_rows, by_columns]: &mut [Bands; 2],
) -> bool {
    let on_face = mask8x64::from_bitmask(simd, low_bits(rows.len()));
    let zero = u8x64::splat(simd, 0);
    // For each column, the bits in which some character differs from the tile that it should be.
    let mut differences = zero;
    for (index, (rows, band)) in rows.chunks(BAND).zip(&mut by_rows[PADDING..]).enumerate() {
        let mut walls = zero;
        // Doubling shifts the rows read so far up by a bit, so the last row is read first.
        for row in rows.iter().rev() {
            let glyphs = simd::load(simd, text, row.first() + left, b' ');
            let is_wall = glyphs.simd_eq(b'#');
            differences |= is_wall.select(zero, glyphs ^ b'.');
            walls = walls + walls + is_wall.select(zero + 1, zero);
        }
        on_face.select(walls, zero).store_array(band);
        // Eight bytes of a band are a block of 8 x 8 tiles. Each block belongs to another band of columns.
        let blocks = transpose_blocks(simd, band);
        for (band, block) in by_columns[PADDING..].iter_mut().zip(blocks) {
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
