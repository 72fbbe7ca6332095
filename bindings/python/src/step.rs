//! `gridjump.Step`

use gridjump::Puzzle;
use pyo3::prelude::*;

/// One move, count or turn, and the state after it.
#[pyclass(module = "gridjump", frozen, eq, hash, get_all)]
#[derive(PartialEq, Hash)]
pub struct Step {
    /// From 1.
    number: usize,
    /// The arrow, turn or count.
    r#move: String,
    /// Counted as the answer counts: from 0 in a warehouse, from 1 on a monkey map.
    row: usize,
    /// Counted as the row is.
    column: usize,
    /// The walker's facing, or the direction of the robot's move: 0 right, 1 down, 2 left, 3 up.
    facing: u8,
    /// The answer if the input ended here.
    score: u64,
    /// Whether a wall stopped the move, or cut the count short.
    blocked: bool,
    /// How many boxes moved.
    pushed: usize,
}

impl Step {
    pub fn new(puzzle: Puzzle, step: gridjump::Step) -> Self {
        let (row, column) = puzzle.coordinates(step.position);
        let gridjump::Step { number, action, facing, score, blocked, pushed, .. } = step;
        Self { number, r#move: action.to_string(), row, column, facing: facing as u8, score, blocked, pushed }
    }
}

#[pymethods]
impl Step {
    fn __repr__(&self) -> String {
        let Self { number, r#move: action, row, column, facing, score, blocked, pushed } = self;
        let blocked = if *blocked { "True" } else { "False" };
        format!(
            "Step(number={number}, move='{action}', row={row}, column={column}, facing={facing}, \
             score={score}, blocked={blocked}, pushed={pushed})"
        )
    }
}
