//! Builds the jump table of a [small](super::small) cube from the bits of its walls.
//!
//! One vector holds a stop for each `across`. It starts at the edge that the view faces and moves away from
//! it a row of tiles at a time, taking a new stop wherever it meets a wall. Two rows of tiles share a row of
//! the table, so the vector is stored after the first of each pair. A wide cube takes two such sweeps for
//! each view: one for its first 64 columns and one for its last 64, which overlap.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i8x64, u8x64, u16x32};

use super::small::{EXITS, Page, ROW, WIDE_SCALE};
use super::small_walls::{BAND, PADDING, SmallWalls};
use crate::model::Direction::{Down, Left, Right, Up};
use crate::model::Part;
use crate::monkey_map::cube::{Cube, FACES, View};
use crate::simd;

/// The stop of a tile that has no wall ahead on its face. Tiles on the next face have an `ahead` of -1 down
/// to -127, and this is lower still, so it never holds a walker back.
const NO_STOP: i8 = i8::MIN;

/// Writes the cube's exits into the [`Table`](super::small::Table) that `bytes` begins with, and its stops
/// from the index `first_stop` on.
pub fn build_table(bytes: &mut [u8], first_stop: usize, walls: &SmallWalls, cube: &Cube) {
    debug_assert!(cube.is_small());
    let write = if cube.side() > ROW { write_views::<{ 2 * ROW }> } else { write_views::<ROW> };
    write(bytes, first_stop, walls, cube);
}

/// `WIDTH` is the side, rounded up to whole vectors.
fn write_views<const WIDTH: usize>(bytes: &mut [u8], first_stop: usize, walls: &SmallWalls, cube: &Cube) {
    simd::dispatch!(simd => for face in 0..FACES {
        let [by_rows, by_columns] = walls.face(face, WIDTH);
        let view = |facing| View { face: face as u8, facing };
        // The picture in `cube` shows for which facings `ahead` and `across` run against the page.
        write_view::<_, WIDTH, false, false>(simd, bytes, first_stop, cube, view(Up), by_rows);
        write_view::<_, WIDTH, true, true>(simd, bytes, first_stop, cube, view(Down), by_rows);
        write_view::<_, WIDTH, false, true>(simd, bytes, first_stop, cube, view(Left), by_columns);
        write_view::<_, WIDTH, true, false>(simd, bytes, first_stop, cube, view(Right), by_columns);
    });
}

/// Writes the stops of `view`, and the exits that lead into it.
#[inline(always)]
fn write_view<S: Simd, const WIDTH: usize, const MIRROR_AHEAD: bool, const MIRROR_ACROSS: bool>(
    simd: S,
    bytes: &mut [u8],
    first_stop: usize,
    cube: &Cube,
    view: View,
    bands: &[u8],
) {
    // The clamp changes no value, but it tells the compiler that a row has 64 bytes unless the cube is wide.
    let side = cube.side().clamp(WIDTH - ROW + 1, WIDTH);
    let (row_len, scale) = (side.max(ROW), if WIDTH > ROW { WIDE_SCALE } else { 1 });
    for across in (0..WIDTH / ROW).map(|sweep| sweep * (row_len - ROW)) {
        let rows = &mut bytes[first_stop + Page::from(view).start() * scale + across..];
        let (mut stops, mut band_start) = (i8x64::splat(simd, NO_STOP), i8x32::splat(simd, 0));
        for (band, rows) in rows[..side.div_ceil(2) * row_len].chunks_mut(BAND / 2 * row_len).enumerate() {
            let walls = walls_in::<S, WIDTH, MIRROR_AHEAD, MIRROR_ACROSS>(simd, bands, side, band, across);
            for pair in 0..BAND / 2 {
                let Some(row) = rows.get_mut(pair * row_len..pair * row_len + ROW) else { break };
                for ahead in [2 * pair, 2 * pair + 1] {
                    // The shift makes this tile's bit the sign of its byte, which is all that a blend looks
                    // at.
                    let shift = if MIRROR_AHEAD { ahead } else { BAND - 1 - ahead };
                    let is_wall = (walls << shift as u32).bitcast::<i8x64<S>>().simd_lt(0);
                    // With two equal halves, a processor whose vectors have 32 bytes adds only once.
                    stops = is_wall.select(band_start.combine(band_start) + (ahead + 1) as i8, stops);
                    if ahead == 2 * pair {
                        stops.cast_unsigned().store_slice(row);
                    }
                }
            }
            band_start += BAND as i8;
        }

        // The sweep has passed every wall of the face, so these are the stops of a walker that comes onto it.
        let page = i8x64::splat(simd, Page::from(view).0 as i8);
        let (low, high) = page.interleave(stops.max(-1) - side as i8);
        for part in Part::BOTH {
            // To find the view whose exit leads here, turn round, cross the edge, and turn round again.
            let from = cube.beyond(view.reversed(), part).reversed();
            let exits =
                &mut bytes[Page::from(from).start() + part as usize * EXITS + 2 * across..][..2 * ROW];
            low.cast_unsigned().store_slice(&mut exits[..ROW]);
            high.cast_unsigned().store_slice(&mut exits[ROW..]);
        }
    }
}

/// The walls of eight rows of a view, counted in bands from the edge ahead, as a byte for each of the 64
/// columns from `across`. The first row's bit is the lowest of its byte, or the highest if `MIRROR_AHEAD`.
#[inline(always)]
fn walls_in<S: Simd, const WIDTH: usize, const MIRROR_AHEAD: bool, const MIRROR_ACROSS: bool>(
    simd: S,
    bands: &[u8],
    side: usize,
    band: usize,
    across: usize,
) -> u16x32<S> {
    // Reversing a vector brings its end to the front, so it is loaded to end where the face does.
    let start = if MIRROR_ACROSS { PADDING * WIDTH + side - across - ROW } else { PADDING * WIDTH + across };
    let walls = if MIRROR_AHEAD {
        // Counted from the far side, eight tiles straddle two bands unless the side is a multiple of eight.
        let (band, bit) = ((side - 1) / BAND - band, ((side - 1) % BAND) as u32);
        let near = u8x64::from_slice(simd, &bands[start + band * WIDTH..][..ROW]);
        let far = u8x64::from_slice(simd, &bands[start + band * WIDTH - WIDTH..][..ROW]);
        near << (7 - bit) | far >> 1 >> bit
    } else {
        u8x64::from_slice(simd, &bands[start + band * WIDTH..][..ROW])
    };
    if MIRROR_ACROSS { walls.reverse().bitcast() } else { walls.bitcast() }
}
