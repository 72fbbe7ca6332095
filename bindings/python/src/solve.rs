//! `gridjump.solve` and `gridjump.solve_batch`

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::answers::Answers;
use crate::arguments::{Input, Inputs, options};
use crate::error::{self, OrRaise};
use crate::pool::run_interruptibly;

/// Solve one input, given as its contents. Raise `Error` if it is invalid.
///
/// `part` is 1 or 2 for that part alone. `puzzle` is 'warehouse' or 'monkey-map'; by default it is
/// recognised from the contents. A monkey map that does not fold into a cube is refused, unless `flat` is
/// true, which gives its part 1.
#[pyfunction]
#[pyo3(signature = (text_or_bytes, *, part=None, puzzle=None, flat=false))]
pub fn solve(
    text_or_bytes: &Bound<'_, PyAny>,
    part: Option<i64>,
    puzzle: Option<&str>,
    flat: bool,
) -> PyResult<Answers> {
    let py = text_or_bytes.py();
    let (input, options) = (Input::new(text_or_bytes)?, options(py, part, puzzle, flat)?);
    py.detach(|| gridjump::solve_with(&input, options)).map(Answers::from).or_raise(py)
}

/// Solve many inputs on all cores. The list is in their order, with an `Error` for each bad one.
///
/// `inputs` is any iterable of what `solve` takes, and may mix the puzzles. A generator is read a chunk at
/// a time, so its inputs are never all in memory. Other Python threads run meanwhile, and Ctrl-C stops it.
#[pyfunction]
#[pyo3(signature = (inputs, *, part=None, puzzle=None, flat=false))]
pub fn solve_batch<'py>(
    inputs: &Bound<'py, PyAny>,
    part: Option<i64>,
    puzzle: Option<&str>,
    flat: bool,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let py = inputs.py();
    let options = options(py, part, puzzle, flat)?;
    let (mut inputs, mut results) = (Inputs::new(inputs)?, Vec::new());
    while let Some(chunk) = inputs.next_chunk()? {
        for result in run_interruptibly(py, |stop| gridjump::solve_batch_until(&chunk, options, stop))? {
            results.push(match result {
                Ok(answers) => Answers::from(answers).into_bound_py_any(py)?,
                Err(error) => error::instance(py, &error)?,
            });
        }
    }
    Ok(results)
}
