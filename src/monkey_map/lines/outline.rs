//! Walks part 1 of a map that is no cube. No count takes longer than a few binary searches.

use std::hint::{cold_path, select_unpredictable};
use std::ops::Range;

use super::bits::{WINDOW, Windows};
use super::{Lines, is_backward};
use crate::model::{Cell, Direction, Position};
use crate::monkey_map::path::{Leg, Path};
use crate::monkey_map::walker::Walker;
use crate::simd;

impl Lines {
    /// Where `path` ends.
    pub fn walk(&self, start: Walker, path: &Path) -> Walker {
        // This uses no vectors, but the instructions for counting bits come with them.
        simd::dispatch!(_simd => match path.short_legs(usize::MAX) {
            Some(legs) => self.take_legs(start, Leg::unpack_all(legs)),
            None => self.take_legs(start, path.legs()),
        })
    }

    /// Where one count ends, with no turn after it.
    pub fn jump(&self, from: Walker, count: u64) -> Walker {
        self.take_legs(from, std::iter::once(Leg { count, turns_left: false })).turned_back(1)
    }

    #[inline(always)]
    fn take_legs(&self, start: Walker, legs: impl Iterator<Item = Leg>) -> Walker {
        let (walls, tiles) = (self.walls.windows(), self.tiles.windows());
        // A tile has a bit in its row and another in its column. `along` is the index of the one in the line
        // that the walker faces along, and `aside` of the other, so a turn swaps them. A step moves `along`
        // by one bit, and `aside` by a whole line.
        let steps = Direction::ALL.map(|facing| {
            let sign = if is_backward(facing) { -1 } else { 1 };
            (sign, sign * self.line_starts(facing.clockwise()).stride as isize)
        });
        let ((mut along, mut aside), mut facing) = (self.bits(start), start.facing);
        for Leg { count, turns_left } in legs {
            let (unhindered, in_reach) = look_ahead(walls, tiles, along, facing, count);
            if unhindered <= in_reach {
                let (step_along, step_aside) = steps[facing as usize];
                along = along.wrapping_add_signed(unhindered as isize * step_along);
                aside = aside.wrapping_add_signed(unhindered as isize * step_aside);
            } else {
                cold_path();
                let edge = Walker { position: self.position(along, aside), facing }.ahead(in_reach);
                (along, aside) = self.bits(self.leave(edge, count - in_reach as u64));
            }
            (along, aside, facing) = (aside, along, facing.turned(turns_left));
        }
        Walker { position: self.position(along, aside), facing }
    }

    /// Walks `count` steps, at least one, from the last tile that [`look_ahead`] saw. Nearly always a blank
    /// comes next and the count ends soon after that one wrap, so that case is tried first.
    #[inline(always)]
    fn leave(&self, edge: Walker, count: u64) -> Walker {
        let beyond = self.cross(edge);
        let bit = self.bit(beyond);
        let (unhindered, in_reach) =
            look_ahead(self.walls.windows(), self.tiles.windows(), bit, beyond.facing, count - 1);
        if self.walls.get(bit) {
            edge
        } else if unhindered <= in_reach {
            beyond.ahead(unhindered)
        } else {
            self.travel(beyond, count - 1)
        }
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

    /// Walks `count` steps or until a wall. Whole laps are skipped, so it wraps at most once.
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

    /// Moves ahead by this number of `tiles`. It skips blanks and ignores walls.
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

    /// The position of the tile that has these two bits, given in either order.
    fn position(&self, bit: usize, other_bit: usize) -> Position {
        let rows = self.line_starts(Direction::Right);
        // All the rows come before the columns.
        let bit = bit.min(other_bit) - rows.first;
        Position { row: bit / rows.stride, column: bit % rows.stride }
    }
}

/// Looks at one window of the bits beyond `bit`. Returns how many of `count` steps the walls allow, and how
/// many tiles come before a blank or the end of the window. If the first number is the greater, the count
/// goes further than the window shows, and the caller must work out the rest.
#[inline(always)]
fn look_ahead(walls: Windows, tiles: Windows, bit: usize, facing: Direction, count: u64) -> (usize, usize) {
    let backward = is_backward(facing);
    let unhindered = count.min(walls.run_beyond(bit, backward, 0).into()) as usize;
    (unhindered, (tiles.run_beyond(bit, backward, u64::MAX) as usize).min(WINDOW - 1))
}
