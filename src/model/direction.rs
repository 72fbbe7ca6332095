//! Directions and positions on a map.

/// A direction on a map as it is printed, numbered as the monkey map's answer numbers facings.
///
/// ```
/// use gridjump::Direction::{Down, Left, Right, Up};
///
/// assert_eq!([Right.clockwise(), Right.reversed(), Right.counterclockwise()], [Down, Left, Up]);
/// assert_eq!(Up.step(), (-1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `>`
    Right = 0,
    /// `v`
    Down = 1,
    /// `<`
    Left = 2,
    /// `^`
    Up = 3,
}

impl Direction {
    /// All four, clockwise from [`Right`](Self::Right).
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// The puzzles' own notation: one of `>v<^`.
    pub const fn arrow(self) -> char {
        b">v<^"[self as usize] as char
    }

    /// What one step adds to the row and to the column.
    #[inline(always)]
    pub const fn step(self) -> (isize, isize) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }

    /// After a turn to the right.
    #[must_use]
    #[inline(always)]
    pub const fn clockwise(self) -> Self {
        Self::from_index(self as usize + 1)
    }

    /// After a turn to the left.
    #[must_use]
    #[inline(always)]
    pub const fn counterclockwise(self) -> Self {
        Self::from_index(self as usize + 3)
    }

    /// After a turn to the `left`, or else to the right, without a branch.
    #[inline(always)]
    pub(crate) const fn turned(self, left: bool) -> Self {
        Self::from_index(self as usize + 1 + 2 * left as usize)
    }

    /// The opposite direction.
    #[must_use]
    #[inline(always)]
    pub const fn reversed(self) -> Self {
        Self::from_index(self as usize + 2)
    }

    /// The direction numbered by the low two bits of `index`.
    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        match index % 4 {
            0 => Self::Right,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Up,
        }
    }

    #[inline(always)]
    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Down | Self::Up)
    }

    /// What one step adds to an index into a grid whose rows are `stride` apart.
    #[inline(always)]
    pub(crate) const fn offset(self, stride: usize) -> isize {
        let (rows, columns) = self.step();
        rows * stride as isize + columns
    }
}

/// A cell of a map, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Rows below the top one.
    pub row: usize,
    /// Columns right of the leftmost one.
    pub column: usize,
}

impl Position {
    /// The position `steps` further towards `direction`. Beyond the top or the left, the subtraction wraps
    /// to a huge number, which is outside every map.
    pub(crate) fn ahead(self, direction: Direction, steps: usize) -> Self {
        let (rows, columns) = direction.step();
        Self {
            row: self.row.wrapping_add_signed(rows * steps as isize),
            column: self.column.wrapping_add_signed(columns * steps as isize),
        }
    }
}
