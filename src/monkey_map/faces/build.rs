//! Builds the jump table of a [small](super::small) cube from the bits of its walls.
//!
//! One vector holds a stop for each `across`. It starts at the edge that the view faces and moves away from
//! it a row of tiles at a time, taking a new stop wherever it meets a wall. Two rows of tiles share a row of
//! the table, so the vector is stored after the first of each pair.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64, u16x32};

use super::small::{EXITS, FIRST_STOP, Page, ROW, Table};
use super::small_walls::{BAND, Bands, PADDING, SmallWalls};
use crate::model::Direction::{Down, Left, Right, Up};
use crate::model::Part;
use crate::monkey_map::cube::{Cube, FACES, View};
use crate::simd;

/// The stop of a tile that has no wall ahead on its face. Tiles on the next face have an `ahead` of -1 down
/// to -64, and this is lower still, so it never holds a walker back.
const NO_STOP: i8 = i8::MIN;

pub fn build_table(table: &mut Table, walls: &SmallWalls, cube: &Cube) {
    debug_assert!(cube.is_small());
    simd::dispatch!(simd => for face in 0..FACES {
        let [by_rows, by_columns] = walls.face(face);
        let view = |facing| View { face: face as u8, facing };
        // The picture in `cube` shows for which facings `ahead` and `across` run against the page.
        write_view::<_, false, false>(simd, table, cube, view(Up), by_rows);
        write_view::<_, true, true>(simd, table, cube, view(Down), by_rows);
        write_view::<_, false, true>(simd, table, cube, view(Left), by_columns);
        write_view::<_, true, false>(simd, table, cube, view(Right), by_columns);
    });
}

/// Writes the stops of `view`, and the exits that lead into it.
#[inline(always)]
fn write_view<S: Simd, const MIRROR_AHEAD: bool, const MIRROR_ACROSS: bool>(
    simd: S,
    table: &mut Table,
    cube: &Cube,
    view: View,
    bands: &Bands,
) {
    let side = cube.side().clamp(1, ROW);
    let rows = &mut table[Page::from(view).start() + FIRST_STOP..].as_chunks_mut().0[..side.div_ceil(2)];
    let (mut stops, mut behind_wall) = (i8x64::splat(simd, NO_STOP), i8x64::splat(simd, 1));
    for (index, rows) in rows.chunks_mut(BAND / 2).enumerate() {
        let walls = walls_from::<S, MIRROR_AHEAD, MIRROR_ACROSS>(simd, bands, side, index * BAND)
            .bitcast::<u16x32<S>>();
        for pair in 0..BAND / 2 {
            let Some(row) = rows.get_mut(pair) else { break };
            for ahead in [2 * pair, 2 * pair + 1] {
                // The shift makes this tile's bit the sign of its byte, which is all that a blend looks at.
                let shift = if MIRROR_AHEAD { ahead } else { BAND - 1 - ahead };
                let is_wall = (walls << shift as u32).bitcast::<i8x64<S>>().simd_lt(0);
                stops = is_wall.select(behind_wall + ahead as i8, stops);
                if ahead == 2 * pair {
                    stops.cast_unsigned().store_array(row);
                }
            }
        }
        behind_wall += BAND as i8;
    }

    // The sweep has passed every wall of the face, so these are the stops of a walker that comes onto it.
    let page = i8x64::splat(simd, Page::from(view).0 as i8);
    let (low, high) = page.interleave(stops.max(0) - side as i8);
    for part in Part::BOTH {
        // To find the view whose exit leads here, turn round, cross the edge, and turn round again.
        let from = cube.beyond(view.reversed(), part).reversed();
        let exits = &mut table[Page::from(from).start() + part as usize * EXITS..][..EXITS];
        low.cast_unsigned().store_slice(&mut exits[..EXITS / 2]);
        high.cast_unsigned().store_slice(&mut exits[EXITS / 2..]);
    }
}

/// The walls of the eight tiles from `ahead`, as a byte for each `across`. The first tile's bit is the
/// lowest, or the highest if `MIRROR_AHEAD`.
#[inline(always)]
fn walls_from<S: Simd, const MIRROR_AHEAD: bool, const MIRROR_ACROSS: bool>(
    simd: S,
    bands: &Bands,
    side: usize,
    ahead: usize,
) -> u8x64<S> {
    // Reversing a vector brings its end to the front, so it is loaded to end where the face does.
    let start = PADDING * ROW - if MIRROR_ACROSS { ROW - side } else { 0 };
    let bytes = bands.as_flattened();
    let walls = if MIRROR_AHEAD {
        // Counted from the far side, eight tiles straddle two bands unless the side is a multiple of eight.
        let (band, bit) = ((side - 1 - ahead) / BAND, ((side - 1) % BAND) as u32);
        let near = u8x64::from_slice(simd, &bytes[start + band * ROW..][..ROW]);
        let far = u8x64::from_slice(simd, &bytes[start + band * ROW - ROW..][..ROW]);
        near << (7 - bit) | far >> 1 >> bit
    } else {
        u8x64::from_slice(simd, &bytes[start + ahead / BAND * ROW..][..ROW])
    };
    if MIRROR_ACROSS { walls.reverse() } else { walls }
}
