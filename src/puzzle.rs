//! What can be asked, and what comes back.

use std::fmt;

/// One of the two puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Puzzle {
    /// Warehouse Woes, Advent of Code 2024 day 15.
    Warehouse,
    /// Monkey Map, Advent of Code 2022 day 22.
    MonkeyMap,
}

impl Puzzle {
    /// The name used on the command line: `warehouse` or `monkey-map`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Warehouse => "warehouse",
            Self::MonkeyMap => "monkey-map",
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One of a puzzle's two parts. It displays as `1` or `2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Narrow boxes, or the flat map.
    One,
    /// Wide boxes, or the cube.
    Two,
}

impl Part {
    /// Both parts, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::One => "1",
            Self::Two => "2",
        })
    }
}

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
    pub(crate) puzzle: Option<Puzzle>,
    pub(crate) part: Option<Part>,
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

    pub(crate) fn wants(self, part: Part) -> bool {
        self.part.is_none_or(|only| only == part)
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
    /// Absent if it was not asked for.
    pub part2: Option<u64>,
}

impl Answers {
    pub(crate) fn new(puzzle: Puzzle, [part1, part2]: [Option<u64>; 2]) -> Self {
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
