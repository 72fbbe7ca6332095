//! `gridjump.Replay` and `gridjump.Step`

use gridjump::{Part, internal, render};
use pyo3::prelude::*;

use crate::arguments::{Input, number, options};
use crate::error::{OrRaise, invalid_setting};

/// A long run lets Python handle signals after this many steps.
const STEPS_BETWEEN_SIGNALS: usize = 1024;

/// An iterator over the steps of one part of an input. It prints as the board.
///
/// It takes what `solve` takes, and runs part 1 unless `part` is 2 or the warehouse is already wide.
/// A notebook draws it.
#[pyclass(module = "gridjump")]
pub struct Replay(gridjump::Replay);

#[pymethods]
impl Replay {
    #[new]
    #[pyo3(signature = (text_or_bytes, *, part=None, puzzle=None))]
    fn new(text_or_bytes: &Bound<'_, PyAny>, part: Option<i64>, puzzle: Option<&str>) -> PyResult<Self> {
        let py = text_or_bytes.py();
        let (input, options) = (Input::new(text_or_bytes)?, options(py, part, puzzle)?);
        py.detach(|| gridjump::Replay::new(&input, options)).map(Self).or_raise(py)
    }

    /// Run on until `step` steps have been taken in all, or to the end, and return this replay.
    ///
    /// It cannot go back: `copy.copy` keeps a place to return to.
    #[pyo3(signature = (step=None))]
    fn advance_to<'py>(
        mut this: PyRefMut<'py, Self>,
        step: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<PyRefMut<'py, Self>> {
        let (py, taken) = (this.py(), this.steps_taken());
        let step = step.map_or(Ok(usize::MAX), |step| number("step", step))?.min(taken + this.steps_left());
        if step < taken {
            return Err(invalid_setting(format!("a replay cannot go back from step {taken} to step {step}")));
        }
        while this.steps_taken() < step {
            py.check_signals()?;
            let next = step.min(this.steps_taken() + STEPS_BETWEEN_SIGNALS);
            this.0.advance_to(next);
        }
        Ok(this)
    }

    /// Draw the board and the trail. Raise `Error` if the board is too large to draw.
    #[pyo3(signature = (title=""))]
    fn svg(&self, py: Python<'_>, title: &str) -> PyResult<String> {
        render::svg(&self.0, title).or_raise(py)
    }

    /// The puzzle that the input was read as.
    #[getter]
    fn puzzle(&self) -> &'static str {
        self.0.puzzle().name()
    }

    /// The part being run.
    #[getter]
    fn part(&self) -> u8 {
        match self.0.part() {
            Part::One => 1,
            Part::Two => 2,
        }
    }

    /// Steps taken so far.
    #[getter]
    fn steps_taken(&self) -> usize {
        self.0.steps_taken()
    }

    /// Steps that remain.
    #[getter]
    fn steps_left(&self) -> usize {
        self.0.len()
    }

    /// The answer if the input ended here.
    #[getter]
    fn score(&self) -> u64 {
        self.0.score()
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<Step> {
        let step = self.0.next()?;
        let (row, column) = internal::coordinates(self.0.puzzle(), step.position);
        let gridjump::Step { number, action, facing, score, blocked, pushed, .. } = step;
        Some(Step {
            number,
            r#move: action.to_string(),
            row,
            column,
            facing: facing as u8,
            score,
            blocked,
            pushed,
        })
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.__copy__()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let (puzzle, part, taken) = (self.puzzle(), self.part(), self.steps_taken());
        format!("<gridjump.Replay of {puzzle}, part {part}, step {taken} of {}>", taken + self.steps_left())
    }

    /// The picture for a notebook, which falls back on `repr` if the board is too large to draw.
    fn _repr_svg_(&self) -> Option<String> {
        render::svg(&self.0, "").ok()
    }
}

/// One move, count or turn, and how things stand after it.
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
