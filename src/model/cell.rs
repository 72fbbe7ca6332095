//! What stands at one place of a board.

use super::Direction;

/// What a [`Replay`](crate::Replay) shows at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Off the map.
    Blank,
    /// `.`: nothing in a warehouse, or a monkey map tile that has not been stood on.
    Open,
    /// `#`
    Wall,
    /// `O`: a narrow box.
    Box,
    /// `[`: the left half of a wide box.
    LeftHalf,
    /// `]`: the right half of a wide box.
    RightHalf,
    /// `@`
    Robot,
    /// A monkey map tile that has been stood on, with the last facing there.
    Walked(Direction),
}

impl Cell {
    /// The puzzles' own notation: one of `#.O[]@>v<^`, or a space.
    pub const fn glyph(self) -> char {
        match self {
            Self::Blank => ' ',
            Self::Open => '.',
            Self::Wall => '#',
            Self::Box => 'O',
            Self::LeftHalf => '[',
            Self::RightHalf => ']',
            Self::Robot => '@',
            Self::Walked(facing) => facing.arrow(),
        }
    }
}
