//! A warehouse's jump table, opened to users.

use std::fmt;

use super::Warehouse;
use super::board::Board;
use super::board_memory::BoardMemory;
use super::cell::{WALL, contents};
use crate::input::InputFault;
use crate::model::{Cell, Direction, Error, Part, PerPart, Position, Puzzle};

/// The board of one part of a [`Warehouse`] before the first move, and where each step on it leads.
///
/// It is the grid that solving runs on. Part 2's is twice as wide as a narrow input.
///
/// ```
/// use gridjump::{Cell, Direction, Part, Position, Warehouse};
///
/// let table = Warehouse::parse("#####\n#@O.#\n#####\n\n>>")?.table(Part::One)?;
/// let (robot, ahead) = (table.start(), Position { row: 1, column: 2 });
/// assert_eq!(table.target(robot, Direction::Right), Some(ahead));
/// assert_eq!(table.cell(ahead), Some(Cell::Box));
/// assert_eq!(table.target(robot, Direction::Up), Some(robot));
/// assert_eq!(table.target(Position { row: 0, column: 0 }, Direction::Up), None);
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Clone)]
pub struct WarehouseTable {
    memory: BoardMemory,
    board: Board,
    part: Part,
}

impl Warehouse {
    /// Builds the jump table of `part`.
    ///
    /// # Errors
    /// If part 1 is asked of a map that is already wide, or if memory runs out.
    pub fn table(&self, part: Part) -> Result<WarehouseTable, Error> {
        let build = || -> Result<_, InputFault> {
            self.parts(PerPart::only(part))?;
            let mut memory = BoardMemory::default();
            Ok(WarehouseTable { board: memory.load_part(self, part)?, memory, part })
        };
        // Neither fault points to a line of the input, so its text is not needed.
        build().map_err(|fault| fault.locate(&[], Some(Puzzle::Warehouse)))
    }
}

impl WarehouseTable {
    /// Columns, the outer wall included.
    pub fn width(&self) -> usize {
        self.board.width
    }

    /// Rows, the outer wall included.
    pub fn height(&self) -> usize {
        self.board.height
    }

    /// Where the robot starts.
    pub fn start(&self) -> Position {
        self.board.position(self.board.robot)
    }

    /// What stands at `position` before the first move, or `None` off the map.
    pub fn cell(&self, position: Position) -> Option<Cell> {
        let at = self.index(position)?;
        Some(if at == self.board.robot { Cell::Robot } else { contents(self.memory.cells()[at], self.part) })
    }

    /// Where one step from `from` leads: the next cell that way, or `from` itself if that is a wall.
    ///
    /// Boxes move, so they do not count: the target is the same throughout a run. It is `None` if `from` is
    /// off the map or a wall.
    pub fn target(&self, from: Position, direction: Direction) -> Option<Position> {
        let at = self.index(from).filter(|&at| self.memory.cells()[at] != WALL)?;
        // The border is all wall, so every other cell has four neighbours.
        let ahead = at.wrapping_add_signed(direction.offset(self.board.width));
        Some(if self.memory.cells()[ahead] == WALL { from } else { from.ahead(direction, 1) })
    }

    fn index(&self, position: Position) -> Option<usize> {
        (position.row < self.height() && position.column < self.width()).then(|| self.board.index(position))
    }
}

impl fmt::Debug for WarehouseTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WarehouseTable")
            .field("part", &self.part)
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
}
