//! The options that say what to solve, and the answers that come back.

use std::fmt;

use super::{Part, PerPart, Puzzle};

/// What to solve. The default detects the puzzle and solves every part that the input has.
///
/// ```
/// use gridjump::{Options, Part, Solver};
///
/// let mut solver = Solver::new(Options::default().part(Part::Two));
/// let answers = solver.solve(b"#####\n#@O.#\n#####\n\n>>")?;
/// assert_eq!((answers.part1, answers.part2), (None, Some(105)));
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    puzzle: Option<Puzzle>,
    part: Option<Part>,
}

impl Options {
    /// Reads inputs as this puzzle; `None` detects it.
    #[must_use]
    pub fn puzzle(mut self, puzzle: impl Into<Option<Puzzle>>) -> Self {
        self.puzzle = puzzle.into();
        self
    }

    /// Solves only this part; `None` solves both.
    #[must_use]
    pub fn part(mut self, part: impl Into<Option<Part>>) -> Self {
        self.part = part.into();
        self
    }

    pub(crate) fn forced_puzzle(self) -> Option<Puzzle> {
        self.puzzle
    }

    pub(crate) fn wanted(self) -> PerPart<bool> {
        PerPart::from_fn(|part| self.part.is_none_or(|only| only == part))
    }
}

/// The answers to one input.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// The puzzle that the input was read as.
    pub puzzle: Puzzle,
    /// Absent if it was not asked for, or if the warehouse is already wide.
    pub part1: Option<u64>,
    /// Absent if it was not asked for.
    pub part2: Option<u64>,
    /// Every row of a monkey map seems to have lost its leading spaces.
    pub(crate) seems_trimmed: bool,
}

impl Answers {
    pub(crate) fn new(puzzle: Puzzle, PerPart { part1, part2 }: PerPart<Option<u64>>) -> Self {
        Self { puzzle, part1, part2, seems_trimmed: false }
    }

    pub(crate) fn trimmed(self, seems_trimmed: bool) -> Self {
        Self { seems_trimmed, ..self }
    }

    /// The answer to `part`.
    pub fn get(&self, part: Part) -> Option<u64> {
        match part {
            Part::One => self.part1,
            Part::Two => self.part2,
        }
    }
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, part1, part2, .. } = self;
        f.debug_struct("Answers").field("puzzle", puzzle).field("part1", part1).field("part2", part2).finish()
    }
}
