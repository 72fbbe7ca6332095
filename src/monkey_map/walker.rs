//! Where the walker stands on the page, and the password that this gives.

use crate::input::{InputFault, InputFlaw, Layout};
use crate::model::{Direction, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walker {
    pub position: Position,
    pub facing: Direction,
}

impl Walker {
    /// The walker starts on the first open tile of the top row.
    pub fn start(layout: &Layout) -> Result<Self, InputFault> {
        let top = layout.rows[0];
        let open = layout.content(top).iter().position(|&glyph| glyph == b'.');
        let column = top.indent() - layout.indent + open.ok_or(InputFlaw::NoStart.at(top.first()))?;
        Ok(Self { position: Position { row: 0, column }, facing: Direction::Right })
    }

    /// Moves straight ahead, ignoring walls and edges.
    pub fn ahead(self, steps: usize) -> Self {
        Self { position: self.position.ahead(self.facing, steps), ..self }
    }

    pub fn reversed(self) -> Self {
        Self { facing: self.facing.reversed(), ..self }
    }

    /// Undoes `right_turns` that were added to the path as padding.
    pub fn turned_back(self, right_turns: usize) -> Self {
        let facing = (0..right_turns % 4).fold(self.facing, |facing, _| facing.counterclockwise());
        Self { facing, ..self }
    }

    pub fn password(self) -> u64 {
        1000 * (self.position.row as u64 + 1) + 4 * (self.position.column as u64 + 1) + self.facing as u64
    }
}
