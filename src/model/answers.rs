//! The options that say what to solve, and the answers that come back.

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
    flat: bool,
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

    /// Accepts a monkey map that does not fold into a cube, and gives its part 1.
    ///
    /// Such a map is refused by default, because it is far more often a damaged cube than a map that was
    /// meant to be flat. It has no part 2, so asking for that part alone is still an error.
    ///
    /// ```
    /// let map = "......\n......\n....\n....\n..\n..\n\n3R1";
    /// assert_eq!(gridjump::solve(map).unwrap_err().kind(), gridjump::ErrorKind::NotACube);
    /// let answers = gridjump::solve_with(map, gridjump::Options::default().flat(true))?;
    /// assert_eq!((answers.part1, answers.part2), (Some(2017), None));
    /// # Ok::<(), gridjump::Error>(())
    /// ```
    #[must_use]
    pub fn flat(mut self, flat: bool) -> Self {
        self.flat = flat;
        self
    }

    pub(crate) fn is_flat(self) -> bool {
        self.flat
    }

    pub(crate) fn forced_puzzle(self) -> Option<Puzzle> {
        self.puzzle
    }

    pub(crate) fn wanted(self) -> PerPart<bool> {
        PerPart::from_fn(|part| self.part.is_none_or(|only| only == part))
    }
}

/// The answers to one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// The puzzle that the input was read as.
    pub puzzle: Puzzle,
    /// Absent if it was not asked for, or if the warehouse is already wide.
    pub part1: Option<u64>,
    /// Absent if it was not asked for, or if the monkey map is [flat](Options::flat).
    pub part2: Option<u64>,
}

impl Answers {
    pub(crate) fn new(puzzle: Puzzle, PerPart { part1, part2 }: PerPart<Option<u64>>) -> Self {
        Self { puzzle, part1, part2 }
    }

    /// The answer to `part`.
    pub fn get(&self, part: Part) -> Option<u64> {
        match part {
            Part::One => self.part1,
            Part::Two => self.part2,
        }
    }
}
