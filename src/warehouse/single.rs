//! Runs one input. Its two parts share a loop, so that each fills the other's waits for memory.

use std::hint::{cold_path, select_unpredictable};

use super::board::Boards;
use super::cell::{self, STAY};
use super::far::Far;
use super::moves::{BLOCK, Block};
use super::near;
use super::unpacked::{Offset, STRETCH, Unpacked};
use crate::model::Direction::{Down, Up};
use crate::model::{Part, PerPart};

/// Makes the first `count` moves of `blocks` on each board, and scores it.
#[inline(never)] // So that profiles show this phase by name.
pub fn finish(
    cells: &mut [u8],
    far: &mut Far,
    boards: Boards,
    blocks: &[Block],
    count: usize,
) -> PerPart<Option<u64>> {
    far.forget_jams();
    if boards.part2.or(boards.part1).is_some_and(|widest| i8::try_from(widest.width).is_ok()) {
        run::<i8>(cells, far, boards, blocks, count);
    } else {
        run::<i32>(cells, far, boards, blocks, count);
    }
    boards.map(|board| board.map(|board| board.score(cells)))
}

fn run<O: Offset>(cells: &mut [u8], far: &mut Far, boards: Boards, blocks: &[Block], count: usize) {
    let run_stretch = match (boards.part1, boards.part2) {
        (Some(_), Some(_)) => run_stretch::<O, true, true>,
        (Some(_), None) => run_stretch::<O, true, false>,
        (None, Some(_)) => run_stretch::<O, false, true>,
        (None, None) => return,
    };
    let widths = boards.map(|board| board.map_or(0, |board| board.width));
    let mut robots = boards.map(|board| board.map_or(0, |board| board.robot));
    let mut moves = Unpacked::new();
    for (blocks, done) in blocks.chunks(STRETCH / BLOCK).zip((0..count).step_by(STRETCH)) {
        moves.unpack(blocks, widths);
        robots = run_stretch(cells, far, robots, &moves, count - done);
    }
}

/// Makes `moves`, or the first `count` of them, and returns where the robots then stand.
#[inline(never)] // The loop needs every register.
fn run_stretch<O: Offset, const NARROW: bool, const WIDE: bool>(
    cells: &mut [u8],
    far: &mut Far,
    mut robots: PerPart<usize>,
    moves: &Unpacked<O>,
    count: usize,
) -> PerPart<usize> {
    for index in 0..count.min(STRETCH) {
        let room = moves.room(index);
        let offsets = PerPart::from_fn(|part| moves.offset(part, index).get());
        let narrow = if NARROW { step(cells, &mut robots.part1, room, offsets.part1) } else { STAY };
        let wide = if WIDE { step(cells, &mut robots.part2, room, offsets.part2) } else { STAY };
        if NARROW && narrow == room {
            robots.part1 = push::<O, WIDE>(Part::One, cells, far, robots.part1, room, offsets.part1);
        }
        if WIDE && wide == room {
            robots.part2 = push::<O, WIDE>(Part::Two, cells, far, robots.part2, room, offsets.part2);
        }
    }
    robots
}

/// Steps `robot` by `offset`, in the direction whose [`room`](cell::room) bit is given, unless its jump
/// is [`STAY`]. Returns the jump.
#[inline(always)]
fn step(cells: &[u8], robot: &mut usize, room: u8, offset: isize) -> u8 {
    let ahead = robot.wrapping_add_signed(offset);
    let jump = cells[ahead] & cell::probe(room);
    *robot = select_unpredictable(jump != STAY, ahead, *robot);
    jump
}

/// Pushes the box at `ahead`, where a robot has stepped, and returns where that robot ends.
#[inline(always)]
fn push<O: Offset, const WIDE: bool>(
    part: Part,
    cells: &mut [u8],
    far: &mut Far,
    ahead: usize,
    room: u8,
    offset: isize,
) -> usize {
    let (around, first) = O::around(cells, ahead);
    let near = if !WIDE {
        near::narrow::<true>(around, first, offset)
    } else if part == Part::One {
        near::narrow::<false>(around, first, offset)
    } else if room & (cell::room(Up) | cell::room(Down)) != 0 {
        near::vertical::<5>(around, first, offset)
    } else {
        near::sideways(around, first, offset)
    };
    let near = near.or_else(|| {
        cold_path();
        if part == Part::One { None } else { near::deep(cells, ahead, offset) }
    });
    let moved = match near {
        Some(moved) => {
            far.note_near_push(part, moved);
            moved
        }
        None => far.push(part, cells, ahead, offset).moved,
    };
    select_unpredictable(moved, ahead, ahead.wrapping_add_signed(-offset))
}
