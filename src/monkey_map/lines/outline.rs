//! Walks part 1 of a map that is no cube. No count takes longer than a few binary searches.

use std::hint::{cold_path, select_unpredictable};

use super::{Lines, is_backward};
use crate::model::{Cell, Direction, Position};
use crate::monkey_map::path::{Leg, Path};
use crate::monkey_map::walker::Walker;
use crate::simd;

impl Lines {
    /// Where `path` ends.
    pub fn walk(&self, start: Walker, path: &Path) -> Walker {
        // Not for vectors, but for the bit instructions that come with them.
        simd::dispatch!(_simd => self.take_legs(start, path.legs()))
    }

    #[inline(always)]
    fn take_legs(&self, start: Walker, legs: impl Iterator<Item = Leg>) -> Walker {
        // The walker's bit in the line that it faces along, and its bit in the line across that.
        let bits = |walker: Walker| {
            (self.bit(walker), self.bit(Walker { facing: walker.facing.clockwise(), ..walker }))
        };
        let ((mut along, mut aside), mut facing) = (bits(start), start.facing);
        let strides = Direction::ALL.map(|facing| self.line_starts(facing.clockwise()).stride as isize);
        for Leg { count, turns_left } in legs {
            let backward = is_backward(facing);
            // Most counts end among the tiles just ahead.
            let (walls, tiles) =
                (self.walls.window_beyond(along, backward), self.tiles.window_beyond(along, backward));
            let steps = (count.min(u64::BITS.into()) as u32).min(walls.zeros());
            if steps <= tiles.ones().min(u64::BITS - 1) {
                let steps = select_unpredictable(backward, -(steps as isize), steps as isize);
                along = along.wrapping_add_signed(steps);
                aside = aside.wrapping_add_signed(steps * strides[facing as usize]);
            } else {
                cold_path();
                (along, aside) =
                    bits(self.travel(Walker { position: self.position(along, aside), facing }, count));
            }
            (along, aside, facing) = (aside, along, facing.turned(turns_left));
        }
        Walker { position: self.position(along, aside), facing }
    }

    /// Where a step from `edge` over the blank ahead of it lands, which may be on a wall.
    pub fn cross(&self, edge: Walker) -> Walker {
        if self.tiles_ahead(edge) > 0 { self.advance(edge, 1) } else { self.first_in_line(edge) }
    }

    /// Walks `count` steps or until a wall. A line is a ring, so that is at most once round its end.
    #[inline(never)]
    fn travel(&self, walker: Walker, count: u64) -> Walker {
        if let Some(open) = self.tiles_to_wall(walker) {
            return self.advance(walker, count.min(open as u64) as usize);
        }
        let to_end = self.tiles_ahead(walker) as u64;
        if count <= to_end {
            return self.advance(walker, count as usize);
        }
        let (first, left) = (self.first_in_line(walker), count - to_end - 1);
        if self.cell(first.position) == Cell::Wall {
            return self.advance(walker, to_end as usize);
        }
        let steps = match self.tiles_to_wall(first) {
            Some(open) => left.min(open as u64),
            None => left % (self.tiles_ahead(first) as u64 + 1),
        };
        self.advance(first, steps as usize)
    }

    fn first_in_line(&self, walker: Walker) -> Walker {
        self.advance(walker.reversed(), self.tiles_ahead(walker.reversed())).reversed()
    }

    /// How many tiles lie ahead in the walker's line, walls included.
    fn tiles_ahead(&self, walker: Walker) -> usize {
        self.tiles.ones_in(self.bits_ahead(walker))
    }

    /// How many tiles lie between the walker and the first wall ahead in its line, if there is one.
    fn tiles_to_wall(&self, walker: Walker) -> Option<usize> {
        let (ahead, backward) = (self.bits_ahead(walker), is_backward(walker.facing));
        let wall = self.walls.nth_one(ahead.clone(), backward, 0)?;
        Some(self.tiles.ones_in(if backward { wall + 1..ahead.end } else { ahead.start..wall }))
    }

    /// Moves on by so many `tiles` of those ahead, passing over blanks and walls.
    fn advance(&self, walker: Walker, tiles: usize) -> Walker {
        let Some(passed) = tiles.checked_sub(1) else { return walker };
        let bit = self.tiles.nth_one(self.bits_ahead(walker), is_backward(walker.facing), passed);
        walker.ahead(bit.expect("the line has that many tiles").abs_diff(self.bit(walker)))
    }

    /// The rest of the walker's line, without its own tile.
    fn bits_ahead(&self, walker: Walker) -> std::ops::Range<usize> {
        let Position { row, column } = walker.position;
        let (place, len) =
            if walker.facing.is_vertical() { (row, self.height) } else { (column, self.width) };
        let bit = self.bit(walker);
        if is_backward(walker.facing) { bit - place..bit } else { bit + 1..bit - place + len }
    }

    /// Of the tile that has these two bits, in either order.
    fn position(&self, bit: usize, other_bit: usize) -> Position {
        let rows = self.line_starts(Direction::Right);
        // All the rows come before the columns.
        let bit = bit.min(other_bit) - rows.first;
        Position { row: bit / rows.stride, column: bit % rows.stride }
    }
}
