//! Walks a map of any size and outline. No count takes longer than a few binary searches.

use std::hint::{cold_path, select_unpredictable};

use super::{Lines, is_backward};
use crate::model::{Cell, Direction, PerPart, Position};
use crate::monkey_map::cube::Cube;
use crate::monkey_map::path::{Leg, Path};
use crate::monkey_map::walker::Walker;
use crate::simd::{self, CHUNK};

/// The map as one part has it: flat, or folded into this cube.
#[derive(Clone, Copy)]
pub struct Surface<'a> {
    lines: &'a Lines,
    cube: Option<&'a Cube>,
}

impl<'a> Surface<'a> {
    pub fn new(lines: &'a Lines, cube: Option<&'a Cube>) -> Self {
        Self { lines, cube }
    }

    /// Where a step from `edge` over the blank ahead of it lands, which may be on a wall.
    pub fn cross(self, edge: Walker) -> Walker {
        match self.cube {
            Some(cube) => cube.cross(edge),
            None if self.lines.tiles_ahead(edge) > 0 => self.lines.advance(edge, 1),
            None => self.lines.advance(edge.reversed(), self.lines.tiles_ahead(edge.reversed())).reversed(),
        }
    }

    /// Walks `count` steps or until a wall, a whole line at a time.
    ///
    /// Steps can be undone, so a walk that meets no wall comes back to where it first landed. The whole
    /// laps that then remain are skipped.
    fn travel(self, mut walker: Walker, count: u64) -> Walker {
        let (lines, mut left, mut first_landing) = (self.lines, count, None);
        loop {
            let wall = lines.tiles_to_wall(walker);
            let open = wall.unwrap_or_else(|| lines.tiles_ahead(walker)) as u64;
            let end = lines.advance(walker, open.min(left) as usize);
            if wall.is_some() || left <= open {
                return end;
            }
            (walker, left) = (self.cross(end), left - open - 1);
            if lines.cell(walker.position) == Cell::Wall {
                return end;
            }
            match first_landing {
                None => first_landing = Some((walker, left)),
                Some((landing, left_then)) if landing == walker => left %= left_then - left,
                Some(_) => {}
            }
        }
    }

    /// Most counts end among the 64 tiles ahead, and take one jump.
    #[inline(always)]
    fn take(self, Leg { count, turns_left }: Leg, mut at: Cursor, steps_aside: &[isize; 4]) -> Cursor {
        let backward = is_backward(at.facing);
        let window = select_unpredictable(backward, at.along - CHUNK, at.along + 1);
        let zeros = |bits: u64| select_unpredictable(backward, bits.leading_zeros(), bits.trailing_zeros());
        let steps = count.min(zeros(self.lines.walls.window(window)).into()) as isize;
        if steps > zeros(!self.lines.tiles.window(window)).min(CHUNK as u32 - 1) as isize {
            cold_path();
            at = self.travel_from(at, count);
        } else {
            at.along = at.along.wrapping_add_signed(select_unpredictable(backward, -steps, steps));
            at.aside = at.aside.wrapping_add_signed(steps * steps_aside[at.facing as usize]);
        }
        let facing = select_unpredictable(turns_left, at.facing.counterclockwise(), at.facing.clockwise());
        Cursor { along: at.aside, aside: at.along, facing }
    }

    #[inline(never)]
    fn travel_from(self, at: Cursor, count: u64) -> Cursor {
        Cursor::new(self.lines, self.travel(at.walker(self.lines), count))
    }
}

/// A [`Walker`] as its bit in the line that it faces along, and its bit in the line across that.
#[derive(Clone, Copy)]
struct Cursor {
    along: usize,
    aside: usize,
    facing: Direction,
}

impl Cursor {
    fn new(lines: &Lines, Walker { position, facing }: Walker) -> Self {
        let (in_rows, in_columns) = (lines.in_rows(position), lines.in_columns(position));
        let (along, aside) = if facing.is_vertical() { (in_columns, in_rows) } else { (in_rows, in_columns) };
        Self { along, aside, facing }
    }

    fn walker(self, lines: &Lines) -> Walker {
        let rows = lines.line_starts(Direction::Right);
        // All the rows come before the columns.
        let bit = self.along.min(self.aside) - rows.first;
        Walker {
            position: Position { row: bit / rows.stride, column: bit % rows.stride },
            facing: self.facing,
        }
    }
}

/// Where `path` ends on each of `surfaces`, which share their `lines`.
pub fn walk(
    lines: &Lines,
    surfaces: PerPart<Option<Surface>>,
    start: Walker,
    path: &Path,
) -> PerPart<Option<Walker>> {
    let steps_aside = Direction::ALL.map(|facing| {
        let stride = lines.line_starts(facing.clockwise()).stride as isize;
        if is_backward(facing) { -stride } else { stride }
    });
    let (mut flat, mut folded) = (Cursor::new(lines, start), Cursor::new(lines, start));
    // The parts share a loop, so that each fills the other's waits for memory.
    simd::dispatch!(_simd => for leg in path.legs() {
        if let Some(surface) = surfaces.part1 {
            flat = Surface { lines, ..surface }.take(leg, flat, &steps_aside);
        }
        if let Some(surface) = surfaces.part2 {
            folded = Surface { lines, ..surface }.take(leg, folded, &steps_aside);
        }
    });
    PerPart {
        part1: surfaces.part1.map(|_| flat.walker(lines)),
        part2: surfaces.part2.map(|_| folded.walker(lines)),
    }
}
