//! A run, one step at a time, with the board between steps.

mod engine;

use std::fmt;

use self::engine::{Engine, with_stepper};
use super::parsed::Parsed;
use crate::input::InputFault;
use crate::model::{
    Cell, Crossing, Direction, Error, GluedEdge, Options, OutOfMemory, Part, Position, Puzzle, Step, Trail,
};
use crate::monkey_map::Cube;

/// An iterator over the steps of one part of an input. Between steps it shows the board.
///
/// Its memory does not grow as it runs, though each [`Step`] owns a list of the edges that it crossed.
/// It displays as the board in the puzzle's own notation.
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
    puzzle: Puzzle,
    part: Part,
    trail: Trail,
    start: Position,
    facing: Option<Direction>,
    steps_taken: usize,
    step_count: usize,
}

impl Replay {
    /// Starts at step 0. Unless `options` name a part it is part 1, or part 2 of a wide warehouse.
    ///
    /// # Errors
    /// If the input is invalid, or does not have that part.
    pub fn new(input: impl AsRef<[u8]>, options: Options) -> Result<Self, Error> {
        Self::read(Parsed::default(), input.as_ref(), options)
    }

    /// Like [`new`](Self::new), but takes a board that has no moves below it as a run of no steps.
    ///
    /// ```
    /// let board = gridjump::Replay::allowing_no_moves("#####\n#@O.#\n#####\n", Default::default())?;
    /// assert_eq!((board.len(), board.score()), (0, 102));
    /// # Ok::<(), gridjump::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the input is invalid in any other way, or does not have that part.
    pub fn allowing_no_moves(input: impl AsRef<[u8]>, options: Options) -> Result<Self, Error> {
        Self::read(Parsed::allowing_no_moves(), input.as_ref(), options)
    }

    fn read(parsed: Parsed, input: &[u8], options: Options) -> Result<Self, Error> {
        let (engine, puzzle, part) = Engine::start(parsed, input, options)?;
        let ((width, height), step_count, start) =
            with_stepper!(&engine, stepper => (stepper.size(), stepper.step_count(), stepper.position()));
        let trail = Trail::new(width, height)
            .map_err(|no_memory| InputFault::from(no_memory).locate(input, Some(puzzle)))?;
        let mut replay =
            Self { engine, puzzle, part, trail, start, facing: None, steps_taken: 0, step_count };
        replay.mark_start();
        Ok(replay)
    }

    /// Records step 0, at which the engine must stand.
    fn mark_start(&mut self) {
        self.steps_taken = 0;
        self.facing = (self.puzzle() == Puzzle::MonkeyMap).then_some(Direction::Right);
        self.trail.mark(self.start);
    }

    /// Runs on until `step` steps have been taken in all, or the input ends. It never goes back.
    pub fn advance_to(&mut self, step: usize) {
        while self.steps_taken < step && self.next_without_crossings().is_some() {}
    }

    /// Goes to any step, or to the end if there are fewer. To go back, it runs again from the start.
    ///
    /// ```
    /// let mut replay = gridjump::Replay::new("######\n#@O..#\n######\n\n>>", Default::default())?;
    /// replay.seek(2);
    /// replay.seek(1);
    /// assert_eq!(replay.to_string(), "######\n#.@O.#\n######\n");
    /// # Ok::<(), gridjump::Error>(())
    /// ```
    pub fn seek(&mut self, step: usize) {
        if step < self.steps_taken {
            with_stepper!(&mut self.engine, stepper => stepper.rewind());
            self.trail.clear();
            self.mark_start();
        }
        self.advance_to(step);
    }

    /// Like `next`, but leaves [`Step::crossings`] empty. One count on a row with many gaps can cross millions.
    pub fn next_without_crossings(&mut self) -> Option<Step> {
        self.take_step(|_| {})
    }

    fn take_step(&mut self, on_crossing: impl FnMut(Crossing)) -> Option<Step> {
        let step = match &mut self.engine {
            Engine::Warehouse(stepper) => stepper.step(self.steps_taken),
            Engine::MonkeyMap(stepper) => stepper.step(self.steps_taken, &mut self.trail, on_crossing),
        }?;
        self.steps_taken += 1;
        self.facing = Some(step.facing);
        self.trail.mark(step.position);
        Some(step)
    }

    /// Like `clone`, but does not abort the process if memory runs out.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let copy = || -> Result<Self, OutOfMemory> {
            Ok(Self { engine: self.engine.try_clone()?, trail: self.trail.try_clone()?, ..*self })
        };
        copy().map_err(|error| InputFault::from(error).locate(&[], Some(self.puzzle())))
    }

    /// The puzzle that the input was read as.
    pub fn puzzle(&self) -> Puzzle {
        self.puzzle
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
        with_stepper!(&self.engine, stepper => stepper.position())
    }

    /// Where the robot or the walker stood at step 0.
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
        with_stepper!(&self.engine, stepper => stepper.score())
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
        self.cube().map(Cube::side)
    }

    /// The seven pairs of edges that folding joins. Empty except in part 2 of a monkey map.
    pub fn glued_edges(&self) -> Vec<[GluedEdge; 2]> {
        self.cube().map(Cube::glued_edges).unwrap_or_default()
    }

    /// The cube that is walked on, in part 2 of a monkey map.
    pub(crate) fn cube(&self) -> Option<&Cube> {
        match &self.engine {
            Engine::Warehouse(_) => None,
            Engine::MonkeyMap(stepper) => stepper.cube(),
        }
    }
}

impl Iterator for Replay {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let mut crossings = Vec::new();
        let step = self.take_step(|crossing| crossings.push(crossing))?;
        Some(Step { crossings, ..step })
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
