//! Walks one input over its jump table.

use std::hint::{cold_path, select_unpredictable};

use super::table::{self, EXITS, FIRST_STOP, Page, Table};
use crate::model::{Part, PerPart};
use crate::monkey_map::cube::Pose;
use crate::monkey_map::path::Leg;

/// A [`Pose`] in the table's terms.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub page: Page,
    pub ahead: isize,
    pub across: isize,
}

impl From<Pose> for Cursor {
    fn from(Pose { view, ahead, across }: Pose) -> Self {
        Self { page: Page::of(view), ahead: ahead as isize, across: across as isize }
    }
}

impl From<Cursor> for Pose {
    fn from(Cursor { page, ahead, across }: Cursor) -> Self {
        Self { view: page.view(), ahead: ahead as usize, across: across as usize }
    }
}

/// Moves each cursor along `legs`. Two share a loop, so that each fills the other's waits for memory.
#[inline(never)]
pub fn walk(
    table: &Table,
    side: usize,
    cursors: PerPart<Option<Cursor>>,
    legs: impl Iterator<Item = Leg>,
) -> PerPart<Option<Cursor>> {
    let ground = Ground { table, side: side as isize, stride: table::stride(side) as isize };
    match cursors {
        PerPart { part1: Some(mut flat), part2: Some(mut folded) } => {
            for leg in legs {
                flat = ground.take(leg, flat, Part::One);
                folded = ground.take(leg, folded, Part::Two);
            }
            PerPart { part1: Some(flat), part2: Some(folded) }
        }
        mut cursors => {
            let part = if cursors.part1.is_some() { Part::One } else { Part::Two };
            cursors[part] = cursors[part].map(|start| legs.fold(start, |at, leg| ground.take(leg, at, part)));
            cursors
        }
    }
}

#[derive(Clone, Copy)]
struct Ground<'a> {
    table: &'a Table,
    side: isize,
    stride: isize,
}

impl Ground<'_> {
    /// Eleven counts in twelve of a real path stay on their face.
    #[inline(always)]
    fn take(self, Leg { count, turns_left }: Leg, from: Cursor, part: Part) -> Cursor {
        let Cursor { mut page, ahead, across } = from;
        let row = page.start() + FIRST_STOP + (ahead * self.stride) as usize;
        let stop = isize::from(self.table[row + across as usize] as i8);
        let unhindered = ahead - count.min(i8::MAX as u64) as isize;
        let mut reached = select_unpredictable(stop > unhindered, stop, unhindered);
        if reached < 0 {
            cold_path();
            (page, reached) = self.leave(page, across, count - ahead as u64, part);
        }
        let last = self.side - 1;
        Cursor {
            page: Page(page.0.wrapping_add(Page::RIGHT_TURN + u8::from(turns_left) * 2 * Page::RIGHT_TURN)),
            ahead: select_unpredictable(turns_left, across, last - across),
            across: select_unpredictable(turns_left, last - reached, reached),
        }
    }

    /// The page and `ahead` after `steps` more from the edge of `first`.
    ///
    /// A walk that meets no wall comes back to that edge, and the whole laps that remain are skipped.
    #[inline(always)]
    fn leave(self, first: Page, across: isize, steps: u64, part: Part) -> (Page, isize) {
        let (mut page, mut left) = (first, steps);
        loop {
            let exit = page.start() + part as usize * EXITS + 2 * across as usize;
            let (stop, beyond) = (isize::from(self.table[exit]), Page(self.table[exit + 1]));
            let reached = stop.max(self.side - left.min(self.side as u64 + 1) as isize);
            if stop > 0 || left <= self.side as u64 {
                return select_unpredictable(reached < self.side, (beyond, reached), (page, 0));
            }
            (page, left) = (beyond, left - self.side as u64);
            if page == first {
                left %= steps - left;
            }
        }
    }
}
