//! Validates the map and turns it into tiles.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::cube::Cube;
use super::jumps::{BLANK, OPEN, WALL};
use super::{Map, Span};
use crate::input::{Cause, Expected, Fault, Layout};
use crate::model::Position;
use crate::simd::{self, CHUNK, low_bits};

impl Map {
    pub(super) fn parse_map(&mut self, layout: &Layout) -> Result<(), Fault> {
        self.width = layout.width;
        // Rows start on cache lines where that wastes less than half the grid.
        self.stride = match layout.width + 1 {
            narrow @ ..=32 => narrow,
            wide => wide.next_multiple_of(CHUNK),
        };
        self.spans.clear();
        self.spans.extend(layout.rows.iter().map(|row| {
            let start = row.indent() - layout.indent;
            Span { start: start as u32, end: (start + row.len()) as u32 }
        }));

        let tiles =
            self.tiles.try_reuse(((layout.rows.len() + 2) * self.stride).next_multiple_of(CHUNK) + CHUNK)?;
        let tile_count = simd::dispatch!(simd => classify_tiles(simd, layout, self.stride, tiles))?;
        self.has_row_gaps = tile_count != layout.rows.iter().map(|row| row.len()).sum();

        let top = layout.rows[0];
        let open = layout
            .content(top)
            .iter()
            .position(|&glyph| glyph == b'.')
            .ok_or(Cause::NoStart.at(top.first()))?;
        self.start = self.index(Position { row: 0, column: self.spans[0].start as usize + open });
        self.cube = Cube::fold(&self.spans, tile_count, self.has_row_gaps).map_err(|(flaw, row)| Fault {
            cause: Cause::NotACube(flaw),
            offset: row.map(|row| layout.rows[row].first()),
        });
        Ok(())
    }
}

/// Fills all of `tiles`, and returns how many are not blank.
#[inline(always)]
fn classify_tiles<S: Simd>(
    simd: S,
    layout: &Layout,
    stride: usize,
    tiles: &mut [u8],
) -> Result<usize, Fault> {
    let all = |tile: u8| u8x64::splat(simd, tile);
    let mut count = 0;
    tiles[..stride].fill(BLANK);
    for (index, row) in layout.rows.iter().enumerate() {
        let left_edge = row.first() - (row.indent() - layout.indent);
        // A narrow map's chunk spills blanks into the next rows, which then overwrite them.
        let chunks = tiles[(index + 1) * stride..][..stride.max(CHUNK)].as_chunks_mut::<CHUNK>().0;
        for (chunk, at) in chunks.iter_mut().zip((0..).map(|chunk| left_edge + chunk * CHUNK)) {
            if at >= row.end() || at + CHUNK <= row.first() {
                *chunk = [BLANK; CHUNK];
                continue;
            }
            let in_row = mask8x64::from_bitmask(simd, low_bits(row.end() - at));
            let glyphs = in_row.select(simd::load(simd, layout.text, at, b' '), all(b' '));
            let (open, wall) = (glyphs.simd_eq(b'.'), glyphs.simd_eq(b'#'));
            let stray = !(open | wall | glyphs.simd_eq(b' ')).to_bitmask();
            if stray != 0 {
                return Err(Expected::Tile.not_found_at(at + stray.trailing_zeros() as usize));
            }
            count += (open | wall).to_bitmask().count_ones() as usize;
            open.select(all(OPEN), wall.select(all(WALL), all(BLANK))).store_array(chunk);
        }
    }
    tiles[(layout.rows.len() + 1) * stride..].fill(BLANK);
    Ok(count)
}
