//! Builds the jump table of a [small](super::small) cube from the bits of its walls.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, mask8x64, u64x8};

use super::small::{EXITS, FIRST_STOP, Page, ROW, Table};
use super::{Axis, Faces, STRIP};
use crate::model::Direction::{Down, Left, Right, Up};
use crate::model::Part;
use crate::monkey_map::cube::{Cube, FACES, View};
use crate::simd;

/// The stop of a tile that has no wall ahead. It is below any `ahead` on the face beyond.
const NO_STOP: i8 = i8::MIN;

pub fn build_table(table: &mut Table, faces: &Faces, cube: &Cube) {
    debug_assert!(faces.is_small());
    simd::dispatch!(simd => write_table(simd, table, faces, cube));
}

#[inline(always)]
fn write_table<S: Simd>(simd: S, table: &mut Table, faces: &Faces, cube: &Cube) {
    let side = cube.side().min(STRIP);
    // For each view, the stops of a walker that has just come onto the face.
    let mut entry_stops = [i8x64::splat(simd, 0); View::COUNT];
    for face in 0..FACES {
        let (rows, columns) = (faces.square(face, Axis::Rows), faces.square(face, Axis::Columns));
        // The picture in `cube` shows which way `ahead` and `across` run on the page.
        let lines = [
            (Right, reversed(columns, side)),
            (Down, mirrored(simd, &reversed(rows, side), side)),
            (Left, mirrored(simd, columns, side)),
            (Up, *rows),
        ];
        for (facing, lines) in &lines {
            let view = View { face: face as u8, facing: *facing };
            let rows = table[Page::from(view).start() + FIRST_STOP..].as_chunks_mut().0;
            entry_stops[view.index()] = write_stops(simd, &lines[..side], rows);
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

/// Fills a view's `rows` from the walls at each `ahead`. Returns the stops that count all of those walls.
#[inline(always)]
fn write_stops<S: Simd>(simd: S, walls: &[u64], rows: &mut [[u8; ROW]]) -> i8x64<S> {
    let (mut stops, mut behind_wall) = (i8x64::splat(simd, NO_STOP), i8x64::splat(simd, 1));
    let (pairs, odd_one) = walls.as_chunks::<2>();
    for (&[near, far], row) in pairs.iter().zip(&mut *rows) {
        stops = mask8x64::from_bitmask(simd, near).select(behind_wall, stops);
        stops.cast_unsigned().store_array(row);
        stops = mask8x64::from_bitmask(simd, far).select(behind_wall + 1, stops);
        behind_wall += 2;
    }
    if let [last] = *odd_one {
        stops = mask8x64::from_bitmask(simd, last).select(behind_wall, stops);
        stops.cast_unsigned().store_array(&mut rows[pairs.len()]);
    }
    stops
}

/// The first `side` lines, last first.
#[inline(always)]
fn reversed(lines: &[u64; STRIP], side: usize) -> [u64; STRIP] {
    let mut reversed = [0; STRIP];
    for (to, from) in reversed.iter_mut().zip(lines[..side].iter().rev()) {
        *to = *from;
    }
    reversed
}

/// Each line with its first `side` bits in the opposite order.
#[inline(always)]
fn mirrored<S: Simd>(simd: S, lines: &[u64; STRIP], side: usize) -> [u64; STRIP] {
    let mut mirrored = [0; STRIP];
    for (to, from) in mirrored.as_chunks_mut().0.iter_mut().zip(lines.as_chunks().0) {
        (u64x8::load_array(simd, *from).reverse_bits() >> (STRIP - side) as u32).store_array(to);
    }
    mirrored
}
