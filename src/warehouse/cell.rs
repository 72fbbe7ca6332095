//! One byte per cell holds both its contents and its row of the jump table.
//!
//! ```text
//!   bit   6     5     4      3    2    1    0
//!        WALL  BOX  FLOOR    ^    <    v    >
//!        contents, which     "room": a box here, pushed this way, does not
//!        pushes toggle       meet a wall at once. Precomputed, never changed.
//! ```
//!
//! Masked by [`probe`], the cell that the robot faces is its jump: stay, step or push. The walls are
//! folded in twice over, as a box with a wall right behind it reads as a wall too.

use crate::model::Direction;

pub const FLOOR: u8 = 1 << 4;
/// A narrow box, or the left half of a wide one: the cells that score.
pub const BOX: u8 = 1 << 5;
pub const WALL: u8 = 1 << 6;
/// The right half of a wide box is what has no other contents.
pub const RIGHT_HALF: u8 = 0;
/// Either of these bits ends a line of boxes.
pub const NOT_BOX: u8 = FLOOR | WALL;

#[inline(always)]
pub const fn room(direction: Direction) -> u8 {
    1 << direction as u8
}

/// `cell & probe(room)` is [`STAY`] at a wall, `room` at a box to push, and more at a free cell.
#[inline(always)]
pub const fn probe(room: u8) -> u8 {
    FLOOR | room
}

pub const STAY: u8 = 0;
