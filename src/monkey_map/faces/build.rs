//! Builds the jump table of a [small](super::small) cube from the bits of its walls.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, mask8x64};

use super::small::{EXITS, FIRST_STOP, Page, ROW, Table};
use super::walls::{STRIP, Walls, Word};
use crate::model::Direction::{self, Down, Right};
use crate::model::Part;
use crate::monkey_map::cube::{Cube, FACES, View};
use crate::simd;

/// The stop of a tile that has no wall ahead. It is below any `ahead` on the face beyond.
const NO_STOP: i8 = i8::MIN;

pub fn build_table(table: &mut Table, walls: &Walls, cube: &Cube) {
    debug_assert!(walls.is_small());
    simd::dispatch!(simd => write_table(simd, table, walls, cube));
}

#[inline(always)]
fn write_table<S: Simd>(simd: S, table: &mut Table, walls: &Walls, cube: &Cube) {
    let side = cube.side().min(STRIP);
    // For each view, the stops of a walker that has just come onto the face.
    let mut entry_stops = [i8x64::splat(simd, 0); View::COUNT];
    for face in 0..FACES {
        for facing in Direction::ALL {
            let view = View { face: face as u8, facing };
            // A row of stops runs across the view, and so along the view after a left turn.
            let lines = &walls.words()[walls.start(face, facing.counterclockwise())..][..side];
            entry_stops[view.index()] = if matches!(facing, Right | Down) {
                write_stops::<S, true>(simd, table, view, lines)
            } else {
                write_stops::<S, false>(simd, table, view, lines)
            };
        }
    }
    for view in View::ALL {
        for part in Part::BOTH {
            let beyond = cube.beyond(view, part);
            let stops = entry_stops[beyond.index()].max(0) - side as i8;
            let (low, high) = i8x64::splat(simd, Page::from(beyond).0 as i8).interleave(stops);
            let exits = &mut table[Page::from(view).start() + part as usize * EXITS..][..EXITS];
            low.cast_unsigned().store_slice(&mut exits[..EXITS / 2]);
            high.cast_unsigned().store_slice(&mut exits[EXITS / 2..]);
        }
    }
}

/// Writes the stops of `view`, given the walls of each of its `lines`. The line at the edge comes first, or
/// last if `REVERSED`. Returns the stops that count the walls of all the lines.
#[inline(always)]
fn write_stops<S: Simd, const REVERSED: bool>(
    simd: S,
    table: &mut Table,
    view: View,
    lines: &[Word],
) -> i8x64<S> {
    let rows: &mut [[u8; ROW]] = table[Page::from(view).start() + FIRST_STOP..].as_chunks_mut().0;
    let walls_at =
        |ahead: usize| u64::from_le_bytes(lines[if REVERSED { lines.len() - 1 - ahead } else { ahead }]);
    let (mut stops, mut behind_wall) = (i8x64::splat(simd, NO_STOP), i8x64::splat(simd, 1));
    let pairs = lines.len() / 2;
    for (pair, row) in rows[..pairs].iter_mut().enumerate() {
        stops = mask8x64::from_bitmask(simd, walls_at(2 * pair)).select(behind_wall, stops);
        stops.cast_unsigned().store_array(row);
        stops = mask8x64::from_bitmask(simd, walls_at(2 * pair + 1)).select(behind_wall + 1, stops);
        behind_wall += 2;
    }
    if lines.len() % 2 == 1 {
        stops = mask8x64::from_bitmask(simd, walls_at(2 * pairs)).select(behind_wall, stops);
        stops.cast_unsigned().store_array(&mut rows[pairs]);
    }
    stops
}
