//! `gridjump.Answers`

use gridjump::Puzzle;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::error::OrRaise;

/// The answers to one input.
#[pyclass(module = "gridjump", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Answers {
    /// The puzzle that the input was read as.
    #[pyo3(get)]
    puzzle: &'static str,
    /// None if it was not asked for, or if the warehouse is already wide.
    #[pyo3(get)]
    part1: Option<u64>,
    /// None if it was not asked for, or if the monkey map is flat.
    #[pyo3(get)]
    part2: Option<u64>,
}

impl From<gridjump::Answers> for Answers {
    fn from(answers: gridjump::Answers) -> Self {
        Self { puzzle: answers.puzzle.name(), part1: answers.part1, part2: answers.part2 }
    }
}

#[pymethods]
impl Answers {
    #[classattr]
    #[pyo3(name = "__match_args__")]
    const FIELDS: (&str, &str, &str) = ("puzzle", "part1", "part2");

    #[new]
    fn new(py: Python<'_>, puzzle: &str, part1: Option<u64>, part2: Option<u64>) -> PyResult<Self> {
        Ok(Self { puzzle: puzzle.parse::<Puzzle>().or_raise(py)?.name(), part1, part2 })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.puzzle, self.part1, self.part2)).into_pyobject(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (part1, part2) = (self.part1.into_pyobject(py)?, self.part2.into_pyobject(py)?);
        Ok(format!("Answers(puzzle='{}', part1={part1}, part2={part2})", self.puzzle))
    }
}
