//! One byte per cell holds both its contents and its row of the jump table.
//!
//! ```text
//!   bit   6     5     4      3    2    1    0
//!        WALL  BOX  FLOOR    ^    <    v    >
//!        contents, which     "room": a box here, pushed this way, does not
//!        pushes toggle       meet a wall at once. Precomputed, never changed.
//! ```
//!
//! The cell that the robot faces, masked by [`probe`], says what the move does: stay, step or push. A wall
//! has no room bits. A box with a wall right behind it lacks the bit for that direction, so it reads as a
//! wall too, and no push is tried.

use crate::model::{Cell, Direction, Part};

pub const FLOOR: u8 = 1 << 4;
/// A narrow box, or the left half of a wide one. These are the cells that count for the score.
pub const BOX: u8 = 1 << 5;
pub const WALL: u8 = 1 << 6;
/// The right half of a wide box is a cell with none of the three content bits.
pub const RIGHT_HALF: u8 = 0;
/// Either of these bits ends a line of boxes.
pub const NOT_BOX: u8 = FLOOR | WALL;

#[inline(always)]
pub const fn room(direction: Direction) -> u8 {
    1 << direction as u8
}

/// The mask that turns the cell ahead into the move's *jump*: `cell & probe(room)` is [`STAY`] at a wall or
/// at a box that has no room, `room` at a box to push, and at least [`FLOOR`] at a free cell.
#[inline(always)]
pub const fn probe(room: u8) -> u8 {
    FLOOR | room
}

/// The jump of a move that is blocked outright.
pub const STAY: u8 = 0;

/// What `cell` holds, on the board of `part`. The robot is not stored in its cell, which reads as open.
pub fn contents(cell: u8, part: Part) -> Cell {
    match cell & (WALL | BOX | FLOOR) {
        WALL => Cell::Wall,
        FLOOR => Cell::Open,
        BOX if part == Part::One => Cell::Box,
        BOX => Cell::LeftHalf,
        _ => Cell::RightHalf,
    }
}
