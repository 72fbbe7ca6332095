//! Warehouse Woes: a robot pushes boxes round a walled room.
//!
//! The work per move is tiny, so the time goes to mispredicted branches. Everything here serves to
//! leave one unpredictable branch per move, "is there a box to push?", and then to share even that
//! one among many inputs.
//!
//! ```text
//! parse, moves -> board (grid and jump table) -> solver, single: one input, both parts in one loop
//!                                             -> lanes:          up to 64 inputs in lockstep
//!                                             -> steps:          one move at a time, to be shown
//! ```
//!
//! All three drivers read the table as [`cell`] describes, and [`table`] opens it to users. [`long_push`] has
//! the rules for any number of boxes. `single` and `lanes` first try a [`short_push`], which has no branch
//! and handles a few boxes.

mod board;
mod board_memory;
mod cell;
mod frontier;
mod generate;
mod history;
mod lanes;
mod long_push;
mod moves;
mod parse;
mod short_push;
mod single;
mod solver;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod unpacked;
mod word;

pub use generate::WarehouseGenerator;
pub(crate) use lanes::Lanes;
pub(crate) use solver::{SingleSolver, ThreadLimit};
pub(crate) use steps::Stepper;
pub use table::WarehouseTable;

use crate::input::{Expected, InputFault, InputFlaw, Layout, Reader};
use crate::model::{Error, Part, PerPart, Puzzle};

/// A valid Warehouse Woes input.
///
/// ```
/// let warehouse = gridjump::Warehouse::parse(b"#####\n#@O.#\n#####\n\n>>")?;
/// assert_eq!(warehouse.part1(), Some(103));
/// assert_eq!(warehouse.part2(), 105);
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Clone)]
pub struct Warehouse {
    /// The map as given, row after row, in the bits of [`cell`]. Its border is all wall.
    cells: Vec<u8>,
    width: usize,
    robot: usize,
    boxes: usize,
    already_wide: bool,
    moves: moves::Moves,
}

impl Warehouse {
    /// Reads and validates an input.
    ///
    /// # Errors
    /// If it is not a valid warehouse, or exceeds a limit.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        let input = input.as_ref();
        let mut warehouse = Self::empty();
        Reader::default().read(input, Some(Puzzle::Warehouse), |_, layout| warehouse.load(layout))?;
        Ok(warehouse)
    }

    /// The sum of the narrow boxes' coordinates; `None` if the map is already wide.
    ///
    /// # Panics
    /// If memory runs out, which [`solve`](crate::solve) reports as an error.
    pub fn part1(&self) -> Option<u64> {
        (!self.already_wide).then(|| self.solve_part(Part::One))
    }

    /// The sum of the wide boxes' coordinates.
    ///
    /// # Panics
    /// As for [`part1`](Self::part1).
    pub fn part2(&self) -> u64 {
        self.solve_part(Part::Two)
    }

    fn solve_part(&self, part: Part) -> u64 {
        let answers = SingleSolver::default().solve(self, PerPart::only(part), ThreadLimit::One);
        answers.expect("not enough memory for the board")[part].expect("the part was asked for")
    }

    pub(crate) fn empty() -> Self {
        Self {
            cells: Vec::new(),
            width: 0,
            robot: 0,
            boxes: 0,
            already_wide: false,
            moves: moves::Moves::default(),
        }
    }

    /// Replaces this input with another, in the same memory.
    pub(crate) fn load(&mut self, layout: &Layout) -> Result<(), InputFault> {
        // If a wall stands where the moves should begin, a blank line has split the map. That is checked
        // first, as the half above it would otherwise be refused for having no bottom wall.
        if layout.text.get(layout.moves_at) == Some(&b'#') {
            return Err(Expected::Move.not_found_at(layout.moves_at));
        }
        self.parse_map(layout)?;
        self.moves.parse(layout)
    }

    /// Which of the `wanted` parts to solve.
    pub(crate) fn parts(&self, wanted: PerPart<bool>) -> Result<PerPart<bool>, InputFault> {
        if self.already_wide && !wanted.part2 {
            return Err(InputFlaw::AlreadyWide.into());
        }
        Ok(PerPart { part1: wanted.part1 && !self.already_wide, ..wanted })
    }

    /// Whether solving takes milliseconds, which is long enough to repay starting a thread.
    fn is_large(&self) -> bool {
        /// Building and scoring this many cells counts as the work of one move.
        const CELLS_PER_MOVE: usize = 8;
        const FEWEST_MOVES: usize = 1 << 18;
        self.moves.len + self.cells.len() / CELLS_PER_MOVE >= FEWEST_MOVES
    }
}

impl std::fmt::Debug for Warehouse {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Warehouse")
            .field("width", &self.width)
            .field("height", &(self.cells.len() / self.width))
            .field("moves", &self.moves.len)
            .finish_non_exhaustive()
    }
}
