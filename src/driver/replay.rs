//! A run, one step at a time, with the board between steps.

use std::fmt;

use super::parsed::{Parsed, Task};
use crate::model::{Cell, Direction, Error, GluedEdge, Options, Part, Position, Puzzle, Step, Trail};
use crate::{monkey_map, warehouse};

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
#[derive(Clone)]
pub struct Replay {
    engine: Engine,
    part: Part,
    trail: Trail,
    #[cfg_attr(not(feature = "pictures"), expect(dead_code))]
    start: Position,
    facing: Option<Direction>,
    steps_taken: usize,
    step_count: usize,
}

#[derive(Clone)]
enum Engine {
    Warehouse(Box<warehouse::Stepper>),
    MonkeyMap(Box<monkey_map::Stepper>),
}

impl Engine {
    fn position(&self) -> Position {
        match self {
            Self::Warehouse(stepper) => stepper.position(),
            Self::MonkeyMap(stepper) => stepper.position(),
        }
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
        let task = parsed.read(input, options)?;
        let Task { puzzle, parts, .. } = task;
        let part = if parts.part1 { Part::One } else { Part::Two };
        let ((width, height), step_count, engine) = match puzzle {
            Puzzle::Warehouse => {
                let stepper = warehouse::Stepper::new(parsed.into_warehouse(), part)
                    .map_err(|lack| task.refuse(lack))?;
                (stepper.size(), stepper.step_count(), Engine::Warehouse(Box::new(stepper)))
            }
            Puzzle::MonkeyMap => {
                if let (Part::Two, Some(error)) = (part, parsed.map().cube_error(input)) {
                    return Err(error);
                }
                drop(parsed);
                let stepper = Box::new(monkey_map::Stepper::new(input, part)?);
                (stepper.size(), stepper.step_count(), Engine::MonkeyMap(stepper))
            }
        };
        let mut trail = Trail::new(width, height).map_err(|lack| task.refuse(lack))?;
        let facing = (puzzle == Puzzle::MonkeyMap).then_some(Direction::Right);
        let start = engine.position();
        trail.mark(start);
        Ok(Self { engine, part, trail, start, facing, steps_taken: 0, step_count })
    }

    /// Runs on until `step` steps have been taken in all, or the input ends. It never goes back.
    pub fn advance_to(&mut self, step: usize) {
        while self.steps_taken < step && self.next().is_some() {}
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
        self.trail.width()
    }

    /// Rows of the board.
    pub fn height(&self) -> usize {
        self.trail.height()
    }

    /// Where the robot or the walker stands.
    pub fn location(&self) -> Position {
        self.engine.position()
    }

    #[cfg(feature = "pictures")]
    pub(crate) fn start(&self) -> Position {
        self.start
    }

    /// The walker's facing, or the direction of the robot's last move. A robot has none at the start.
    pub fn facing(&self) -> Option<Direction> {
        self.facing
    }

    /// The answer if the input ended here.
    pub fn score(&self) -> u64 {
        match &self.engine {
            Engine::Warehouse(stepper) => stepper.score(),
            Engine::MonkeyMap(stepper) => stepper.score(),
        }
    }

    /// Whether the robot or the walker has stood at `position`.
    pub fn visited(&self, position: Position) -> bool {
        self.trail.has_visited(position)
    }

    /// What stands at `position`.
    pub fn cell(&self, position: Position) -> Cell {
        match &self.engine {
            _ if !self.trail.is_on_board(position) => Cell::Blank,
            Engine::Warehouse(stepper) => stepper.cell(position),
            Engine::MonkeyMap(stepper) => stepper.cell(position, self.visited(position)),
        }
    }

    /// The [`cell`](Self::cell) at `position`, in the puzzle's own notation.
    pub fn glyph(&self, position: Position) -> char {
        self.cell(position).glyph()
    }

    /// Tiles along a face of the cube, in part 2 of a monkey map.
    pub fn cube_side(&self) -> Option<usize> {
        match &self.engine {
            Engine::Warehouse(_) => None,
            Engine::MonkeyMap(stepper) => stepper.cube_side(),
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
        self.facing = Some(step.facing);
        self.trail.mark(step.position);
        Some(step)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.step_count - self.steps_taken;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Replay {}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("puzzle", &self.puzzle())
            .field("part", &self.part)
            .field("steps_taken", &self.steps_taken)
            .finish_non_exhaustive()
    }
}
