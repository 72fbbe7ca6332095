//! Runs one input. Its two parts share a loop, so that one has work to do while the other waits for a load.

use std::hint::{cold_path, select_unpredictable};

use super::board::Boards;
use super::cell::{self, STAY};
use super::long_push::LongPushes;
use super::moves::{BLOCK, Block};
use super::short_push;
use super::unpacked::{Offset, UNPACKED_MOVES, Unpacked};
use crate::model::Direction::{Down, Up};
use crate::model::{Part, PerPart};

/// How many rows the first try at a vertical push of wide boxes searches. The search has no branch, so every
/// such push takes the time of all these rows, even if it moves only one box.
const FIRST_TRY_ROWS: usize = 5;

/// Makes the first `count` moves of `blocks` on each board, and scores it.
#[inline(never)] // So that profiles show this phase by name.
pub fn finish(
    cells: &mut [u8],
    long_pushes: &mut LongPushes,
    boards: Boards,
    blocks: &[Block],
    count: usize,
) -> PerPart<Option<u64>> {
    long_pushes.forget_history();
    if boards.part2.or(boards.part1).is_some_and(|widest| i8::try_from(widest.width).is_ok()) {
        run::<i8>(cells, long_pushes, boards, blocks, count);
    } else {
        run::<i32>(cells, long_pushes, boards, blocks, count);
    }
    boards.map(|board| board.map(|board| board.score(cells)))
}

fn run<O: Offset>(
    cells: &mut [u8],
    long_pushes: &mut LongPushes,
    boards: Boards,
    blocks: &[Block],
    count: usize,
) {
    let run_unpacked = match (boards.part1, boards.part2) {
        (Some(_), Some(_)) => run_unpacked::<O, true, true>,
        (Some(_), None) => run_unpacked::<O, true, false>,
        (None, Some(_)) => run_unpacked::<O, false, true>,
        (None, None) => return,
    };
    let widths = boards.map(|board| board.map_or(0, |board| board.width));
    let mut robots = boards.map(|board| board.map_or(0, |board| board.robot));
    let mut moves = Unpacked::new();
    for (blocks, done) in blocks.chunks(UNPACKED_MOVES / BLOCK).zip((0..count).step_by(UNPACKED_MOVES)) {
        moves.unpack(blocks, widths);
        robots = run_unpacked(cells, long_pushes, robots, &moves, count - done);
    }
}

/// Makes `moves`, or the first `count` of them, and returns where the robots then stand. `NARROW` and `WIDE`
/// say whether parts 1 and 2 run.
#[inline(never)] // Inlined, the loop would have too few registers.
fn run_unpacked<O: Offset, const NARROW: bool, const WIDE: bool>(
    cells: &mut [u8],
    long_pushes: &mut LongPushes,
    mut robots: PerPart<usize>,
    moves: &Unpacked<O>,
    count: usize,
) -> PerPart<usize> {
    for index in 0..count.min(UNPACKED_MOVES) {
        let room = moves.room(index);
        let offsets = PerPart::from_fn(|part| moves.offset(part, index));
        let narrow = if NARROW { step(cells, &mut robots.part1, room, offsets.part1) } else { STAY };
        let wide = if WIDE { step(cells, &mut robots.part2, room, offsets.part2) } else { STAY };
        if NARROW && narrow == room {
            robots.part1 = push::<O, WIDE>(Part::One, cells, long_pushes, robots.part1, room, offsets.part1);
        }
        if WIDE && wide == room {
            robots.part2 = push::<O, WIDE>(Part::Two, cells, long_pushes, robots.part2, room, offsets.part2);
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

/// Pushes the box at `ahead`, where a robot has stepped, and returns where that robot ends: there, or a step
/// back if the push is blocked. `WIDE` says whether part 2 runs at all, whichever `part` this push is for.
#[inline(always)]
fn push<O: Offset, const WIDE: bool>(
    part: Part,
    cells: &mut [u8],
    long_pushes: &mut LongPushes,
    ahead: usize,
    room: u8,
    offset: isize,
) -> usize {
    let (around, first) = O::around(cells, ahead);
    let short = if !WIDE {
        short_push::narrow::<true>(around, first, offset)
    } else if part == Part::One {
        short_push::narrow::<false>(around, first, offset)
    } else if room & (cell::room(Up) | cell::room(Down)) != 0 {
        short_push::vertical::<FIRST_TRY_ROWS>(around, first, offset)
    } else {
        short_push::sideways(around, first, offset)
    };
    let short = short.or_else(|| {
        cold_path();
        if part == Part::One { None } else { short_push::deep(cells, ahead, offset) }
    });
    let moved = match short {
        Some(moved) => {
            long_pushes.note_short_push(part, moved);
            moved
        }
        None => long_pushes.push(part, cells, ahead, offset).moved,
    };
    select_unpredictable(moved, ahead, ahead.wrapping_add_signed(-offset))
}
