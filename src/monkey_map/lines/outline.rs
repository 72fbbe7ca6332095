//! Walks part 1 of a map that is no cube. No count takes longer than a few binary searches.

use std::hint::{cold_path, select_unpredictable};
use std::ops::Range;

use super::bits::WINDOW;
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
        let (walls, tiles) = (self.walls.windows(), self.tiles.windows());
        // What a step in each direction adds to the two bits of the walker.
        let steps = Direction::ALL.map(|facing| {
            let sign = if is_backward(facing) { -1 } else { 1 };
            (sign, sign * self.line_starts(facing.clockwise()).stride as isize)
        });
        let ((mut along, mut aside), mut facing) = (self.bits(start), start.facing);
        for Leg { mut count, turns_left } in legs {
            let (backward, (step_along, step_aside)) = (is_backward(facing), steps[facing as usize]);
            // Most counts end among the tiles just ahead, and nearly all others just after one wrap.
            for has_wrapped in [false, true] {
                let unhindered = count.min(walls.run_beyond(along, backward, 0).into()) as isize;
                let in_reach =
                    (tiles.run_beyond(along, backward, u64::MAX) as isize).min(WINDOW as isize - 1);
                if unhindered <= in_reach {
                    along = along.wrapping_add_signed(unhindered * step_along);
                    aside = aside.wrapping_add_signed(unhindered * step_aside);
                    break;
                }
                cold_path();
                let walker = Walker { position: self.position(along, aside), facing };
                if has_wrapped {
                    (along, aside) = self.bits(self.travel(walker, count));
                    break;
                }
                let edge = walker.ahead(in_reach as usize);
                let beyond = self.cross(edge);
                if self.walls.get(self.bit(beyond)) {
                    (along, aside) = self.bits(edge);
                    break;
                }
                ((along, aside), count) = (self.bits(beyond), count - in_reach as u64 - 1);
            }
            (along, aside, facing) = (aside, along, facing.turned(turns_left));
        }
        Walker { position: self.position(along, aside), facing }
    }

    /// The walker's bit in the line that it faces along, and its bit in the line across that.
    #[inline(always)]
    fn bits(&self, walker: Walker) -> (usize, usize) {
        (self.bit(walker), self.bit(Walker { facing: walker.facing.clockwise(), ..walker }))
    }

    /// The next tile of the walker's line, past any blanks and round its end. It may be a wall.
    #[inline(always)]
    pub fn cross(&self, edge: Walker) -> Walker {
        let (ahead, backward, here) = (self.bits_ahead(edge), is_backward(edge.facing), self.bit(edge));
        let searched = if self.tiles.ones_in(ahead.clone()) > 0 { ahead } else { self.line(edge) };
        let bit = self.tiles.nth_one(searched, backward, 0).expect("the walker's own tile is in its line");
        let Position { row, column } = edge.position;
        let position = select_unpredictable(
            edge.facing.is_vertical(),
            Position { row: row.wrapping_add(bit).wrapping_sub(here), column },
            Position { row, column: column.wrapping_add(bit).wrapping_sub(here) },
        );
        Walker { position, ..edge }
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

    /// The bits of the line that the walker faces along.
    #[inline(always)]
    fn line(&self, walker: Walker) -> Range<usize> {
        let Position { row, column } = walker.position;
        let (place, len) =
            select_unpredictable(walker.facing.is_vertical(), (row, self.height), (column, self.width));
        let start = self.bit(walker) - place;
        start..start + len
    }

    /// The rest of the walker's line, without its own tile.
    #[inline(always)]
    fn bits_ahead(&self, walker: Walker) -> Range<usize> {
        let (line, bit) = (self.line(walker), self.bit(walker));
        select_unpredictable(is_backward(walker.facing), line.start..bit, bit + 1..line.end)
    }

    /// Of the tile that has these two bits, in either order.
    fn position(&self, bit: usize, other_bit: usize) -> Position {
        let rows = self.line_starts(Direction::Right);
        // All the rows come before the columns.
        let bit = bit.min(other_bit) - rows.first;
        Position { row: bit / rows.stride, column: bit % rows.stride }
    }
}
