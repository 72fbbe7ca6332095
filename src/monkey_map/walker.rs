//! Where the walker stands on the page, and the password that this gives.

use crate::input::{InputFault, InputFlaw, Layout};
use crate::model::{Direction, Position};

/// A place on a monkey map, and a facing.
///
/// ```
/// use gridjump::{Direction, Position, Walker};
///
/// let walker = Walker { position: Position { row: 5, column: 7 }, facing: Direction::Right };
/// assert_eq!(walker.password(), 6032);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Walker {
    /// The tile that the walker stands on.
    pub position: Position,
    /// The way that it faces on the page, in part 2 as in part 1.
    pub facing: Direction,
}

impl Walker {
    /// The walker starts on the first open tile of the top row.
    pub(crate) fn start(layout: &Layout) -> Result<Self, InputFault> {
        let top = layout.rows[0];
        let open = layout.content(top).iter().position(|&glyph| glyph == b'.');
        let column = top.indent() - layout.indent + open.ok_or(InputFlaw::NoStart.at(top.first()))?;
        Ok(Self { position: Position { row: 0, column }, facing: Direction::Right })
    }

    /// Moves straight ahead, ignoring walls and edges.
    pub(crate) fn ahead(self, steps: usize) -> Self {
        Self { position: self.position.ahead(self.facing, steps), ..self }
    }

    pub(crate) fn reversed(self) -> Self {
        Self { facing: self.facing.reversed(), ..self }
    }

    /// Undoes `right_turns` that were added to the path as padding.
    pub(crate) fn turned_back(self, right_turns: usize) -> Self {
        let facing = (0..right_turns % 4).fold(self.facing, |facing, _| facing.counterclockwise());
        Self { facing, ..self }
    }

    /// The puzzle's answer, if the path ends here.
    pub fn password(self) -> u64 {
        1000 * (self.position.row as u64 + 1) + 4 * (self.position.column as u64 + 1) + self.facing as u64
    }
}
