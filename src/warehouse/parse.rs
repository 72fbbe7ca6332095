//! Validates the map and turns it into cells.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Warehouse;
use super::cell::{BOX, FLOOR, RIGHT_HALF, WALL};
use crate::input::{Expected, InputFault, InputFlaw, Layout, Row};
use crate::simd::{self, CHUNK, ones};

impl Warehouse {
    pub(super) fn parse_map(&mut self, layout: &Layout) -> Result<(), InputFault> {
        let width = layout.rows[0].len();
        let fault = |flaw: InputFlaw, cell: usize| flaw.at(layout.rows[cell / width].first() + cell % width);

        copy_rows(layout, &mut self.cells)?;
        let area = self.cells.len();
        // Walls fill up the last chunk. There is at least one, so that a `[` in the very last cell is
        // refused.
        self.cells.resize((area + 1).next_multiple_of(CHUNK), b'#');
        let found = simd::dispatch!(simd => classify_cells(simd, self.cells.as_chunks_mut().0))
            .map_err(|(flaw, cell)| fault(flaw, cell))?;
        self.cells.truncate(area);

        let top = 0..width;
        let sides = (width..area).step_by(width).flat_map(|start| [start, start + width - 1]);
        let bottom = area - width..area;
        if let Some(gap) = top.chain(sides).chain(bottom).find(|&cell| self.cells[cell] != WALL) {
            return Err(fault(InputFlaw::OpenBorder, gap));
        }
        if let (Some(narrow), true) = (found.narrow_box, found.wide_box) {
            return Err(fault(InputFlaw::MixedBoxes, narrow));
        }
        self.width = width;
        self.robot = found.robot.ok_or(InputFlaw::NoRobot)?;
        self.boxes = found.boxes;
        self.already_wide = found.wide_box;
        Ok(())
    }
}

/// Joins the rows, which must form a rectangle, and leaves capacity for one more chunk.
fn copy_rows(layout: &Layout, glyphs: &mut Vec<u8>) -> Result<(), InputFault> {
    let top = layout.rows[0];
    if let Some(&row) = layout.rows.iter().find(|row| !row.lines_up_with(top)) {
        return Err(misaligned_row(layout, row));
    }
    glyphs.clear();
    glyphs.try_reserve_exact(layout.rows.len() * top.len() + CHUNK)?;
    for &row in layout.rows {
        glyphs.extend_from_slice(layout.content(row));
    }
    Ok(())
}

/// Why `row` does not line up with the top one. An invalid character is reported first, as it may be why the
/// widths differ.
#[cold]
fn misaligned_row(layout: &Layout, row: Row) -> InputFault {
    let top = layout.rows[0];
    let mut offsets = [top, row].into_iter().flat_map(|row| row.first()..row.end());
    match offsets.find(|&at| !b"#.Oo@[]".contains(&layout.text[at])) {
        Some(stray) => Expected::Cell.not_found_at(stray),
        None if row.len() == top.len() => {
            InputFlaw::ShiftedRow { indent: row.indent(), first: top.indent() }.at(row.first())
        }
        None => InputFlaw::RaggedRow { width: row.len(), first: top.len() }
            .at(row.first() + row.len().min(top.len())),
    }
}

#[derive(Default)]
struct Found {
    robot: Option<usize>,
    narrow_box: Option<usize>,
    wide_box: bool,
    boxes: usize,
}

/// Replaces glyphs with cells, or gives a cause and the index of the glyph at fault.
#[inline(always)]
fn classify_cells<S: Simd>(simd: S, chunks: &mut [[u8; CHUNK]]) -> Result<Found, (InputFlaw, usize)> {
    let mut found = Found::default();
    let mut left_half_before = 0;
    for (index, chunk) in chunks.iter_mut().enumerate() {
        let first = |mask: u64| ones(mask).next().map(|bit| index * CHUNK + bit);
        let glyphs = u8x64::load_array(simd, *chunk);
        let (wall, robot) = (glyphs.simd_eq(b'#'), glyphs.simd_eq(b'@'));
        let (left, right) = (glyphs.simd_eq(b'['), glyphs.simd_eq(b']'));
        let narrow = glyphs.simd_eq(b'O') | glyphs.simd_eq(b'o');
        let floor = glyphs.simd_eq(b'.') | robot;
        if let Some(stray) = first(!(wall | floor | narrow | left | right).to_bitmask()) {
            return Err((InputFlaw::Stray(Expected::Cell), stray));
        }

        // Shifted on by one cell, the left halves must be exactly the right halves.
        let (lefts, rights) = (left.to_bitmask(), right.to_bitmask());
        if let Some(at) = first((lefts << 1 | left_half_before) ^ rights) {
            let lone_right = rights >> (at % CHUNK) & 1 != 0;
            return Err(if lone_right {
                (InputFlaw::LoneRightHalf, at)
            } else {
                (InputFlaw::LoneLeftHalf, at - 1)
            });
        }
        left_half_before = lefts >> (CHUNK - 1);
        found.wide_box |= lefts != 0;
        let narrows = narrow.to_bitmask();
        found.narrow_box = found.narrow_box.or_else(|| first(narrows));
        found.boxes += (narrows | lefts).count_ones() as usize;
        for bit in ones(robot.to_bitmask()) {
            if found.robot.replace(index * CHUNK + bit).is_some() {
                return Err((InputFlaw::SecondRobot, index * CHUNK + bit));
            }
        }

        let cells = right.select(u8x64::splat(simd, RIGHT_HALF), u8x64::splat(simd, BOX));
        let cells = floor.select(u8x64::splat(simd, FLOOR), cells);
        wall.select(u8x64::splat(simd, WALL), cells).store_array(chunk);
    }
    Ok(found)
}
