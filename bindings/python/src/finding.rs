//! `gridjump.Finding`

use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::arguments::part_number;

/// A small input on which a solver goes wrong. It prints as the report.
#[pyclass(module = "gridjump", frozen)]
pub struct Finding(pub gridjump::duel::Finding);

#[pymethods]
impl Finding {
    /// The text that the solver was given.
    #[getter]
    fn input(&self) -> &str {
        self.0.input()
    }

    /// The part that is wrong. If a solver of both parts gave no answers, it is 2.
    #[getter]
    fn part(&self) -> u8 {
        part_number(self.0.part())
    }

    /// The right answer to that part.
    #[getter]
    fn expected(&self) -> u64 {
        self.0.expected()
    }

    /// The solver's answer to that part, or None if it raised an exception or returned no integer.
    #[getter]
    fn got<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.got_text().map(|digits| py.get_type::<PyInt>().call1((digits,))).transpose()
    }

    // `str` falls back on this, and the interactive prompt and notebooks show it.
    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}
