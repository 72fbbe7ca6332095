//! A run, one step at a time, by the same move rules that solve it.

use std::fmt;

use bitvec::vec::BitVec;

use crate::solver::Parsed;
use crate::{Error, GluedEdge, Options, Part, Position, Puzzle, Step, monkey_map, warehouse};

/// An iterator over the steps of one part of an input. Between steps it shows the board.
///
/// Its memory does not grow as it runs. It displays as the board in the puzzle's own notation.
///
/// ```
/// use gridjump::{Options, Replay};
///
/// let mut replay = Replay::new(b"#####\n#@O.#\n#####\n\n>>", Options::default())?;
/// let step = replay.next().unwrap();
/// assert_eq!((step.pushed, step.score), (1, 103));
/// assert_eq!(replay.to_string(), "#####\n#.@O#\n#####\n");
/// assert!(replay.next().unwrap().blocked);
/// # Ok::<(), gridjump::Error>(())
/// ```
pub struct Replay {
    engine: Engine,
    part: Part,
    trail: Trail,
    steps_taken: usize,
    step_count: usize,
}

enum Engine {
    Warehouse(Box<warehouse::Stepper>),
    MonkeyMap(Box<monkey_map::Stepper>),
}

/// The cells that have been stood on.
pub(crate) struct Trail {
    visited: BitVec,
    width: usize,
    height: usize,
}

impl Trail {
    pub fn mark(&mut self, Position { row, column }: Position) {
        self.visited.set(row * self.width + column, true);
    }

    fn contains(&self, Position { row, column }: Position) -> bool {
        row < self.height && column < self.width
    }
}

impl Replay {
    /// Starts at step 0. Unless `options` name a part it is part 1, or part 2 of a wide warehouse.
    ///
    /// # Errors
    /// If the input is invalid, or does not have that part.
    pub fn new(input: impl AsRef<[u8]>, options: Options) -> Result<Self, Error> {
        let input = input.as_ref();
        let mut parsed = Parsed::default();
        let (puzzle, [has_part1, _]) = parsed.read(input, options)?;
        let part = if has_part1 { Part::One } else { Part::Two };
        let ((width, height), step_count, engine) = match puzzle {
            Puzzle::Warehouse => {
                let stepper = Box::new(warehouse::Stepper::new(parsed.warehouse, part));
                (stepper.size(), stepper.step_count(), Engine::Warehouse(stepper))
            }
            Puzzle::MonkeyMap => {
                if let (Part::Two, Some(error)) = (part, parsed.map.cube_error(input)) {
                    return Err(error);
                }
                let stepper = Box::new(monkey_map::Stepper::new(parsed.map, part));
                (stepper.size(), stepper.step_count(), Engine::MonkeyMap(stepper))
            }
        };
        let trail = Trail { visited: BitVec::repeat(false, width * height), width, height };
        let mut replay = Self { engine, part, trail, steps_taken: 0, step_count };
        replay.trail.mark(replay.location());
        Ok(replay)
    }

    /// The puzzle that the input was read as.
    pub fn puzzle(&self) -> Puzzle {
        match self.engine {
            Engine::Warehouse(_) => Puzzle::Warehouse,
            Engine::MonkeyMap(_) => Puzzle::MonkeyMap,
        }
    }

    /// The part being run.
    pub fn part(&self) -> Part {
        self.part
    }

    /// Steps taken so far. [`len`](ExactSizeIterator::len) gives those that remain.
    pub fn steps_taken(&self) -> usize {
        self.steps_taken
    }

    /// Columns of the board.
    pub fn width(&self) -> usize {
        self.trail.width
    }

    /// Rows of the board.
    pub fn height(&self) -> usize {
        self.trail.height
    }

    /// Where the robot or the walker stands.
    pub fn location(&self) -> Position {
        match &self.engine {
            Engine::Warehouse(stepper) => stepper.position(),
            Engine::MonkeyMap(stepper) => stepper.position(),
        }
    }

    /// The answer if the input ended here.
    pub fn score(&self) -> u64 {
        match &self.engine {
            Engine::Warehouse(stepper) => stepper.score,
            Engine::MonkeyMap(stepper) => stepper.score(),
        }
    }

    /// Whether the robot or the walker has stood at `position`.
    pub fn visited(&self, position: Position) -> bool {
        self.trail.contains(position) && self.trail.visited[position.row * self.trail.width + position.column]
    }

    /// What the puzzle draws at `position`: one of `#.O[]@` in a warehouse, or of `#.>v<^` on a monkey
    /// map, where an arrow is the last facing on that tile. Off the map it is a space.
    pub fn glyph(&self, position: Position) -> char {
        match &self.engine {
            _ if !self.trail.contains(position) => ' ',
            Engine::Warehouse(stepper) => stepper.glyph(position),
            Engine::MonkeyMap(stepper) => stepper.glyph(position, self.visited(position)),
        }
    }

    /// The seven pairs of edges that folding joins. Empty except in part 2 of a monkey map.
    pub fn glued_edges(&self) -> Vec<[GluedEdge; 2]> {
        match &self.engine {
            Engine::Warehouse(_) => Vec::new(),
            Engine::MonkeyMap(stepper) => stepper.glued_edges(),
        }
    }
}

impl Iterator for Replay {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let step = match &mut self.engine {
            Engine::Warehouse(stepper) => stepper.step(self.steps_taken),
            Engine::MonkeyMap(stepper) => stepper.step(self.steps_taken, &mut self.trail),
        }?;
        self.steps_taken += 1;
        self.trail.mark(step.position);
        Some(step)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.step_count - self.steps_taken;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Replay {}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        for row in 0..self.height() {
            line.clear();
            line.extend((0..self.width()).map(|column| self.glyph(Position { row, column })));
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("puzzle", &self.puzzle())
            .field("part", &self.part)
            .field("steps_taken", &self.steps_taken)
            .finish_non_exhaustive()
    }
}
