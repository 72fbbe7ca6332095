//! `gridjump.duel`

use gridjump::duel::{Duel, Reply};
use gridjump::{Part, PerPart, Puzzle};
use pyo3::exceptions::{PyException, PySystemExit, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyString, PyTuple};

use crate::arguments::{Input, number, part_from, seed};
use crate::error::{OrRaise, invalid_setting};
use crate::finding::Finding;

/// Call `solver` until it goes wrong, and return a `Finding` with a small input, or else None.
///
/// `solver` takes an input as a `str`. It returns the answer to `part`, or both answers as a pair if
/// `part` is None. An exception is a finding too. It is called a few hundred times, so it must keep no
/// state between calls. A function that hangs cannot be stopped; the `gridjump duel` command can stop
/// a program that does.
///
/// It gets `tries` inputs that are generated from `seed`, or else `input`, whole and cut short. Inputs
/// keep the size and net of real ones, or of `input`, unless `any_shape` is true. If `input` is a flat
/// map, pass `part=1` and `flat=True`.
#[pyfunction]
#[pyo3(
    signature = (solver, puzzle, *, part=None, input=None, seed=0, tries=Duel::DEFAULT_TRIES, any_shape=false, flat=false),
    text_signature = "(solver, puzzle, *, part=None, input=None, seed=0, tries=100, any_shape=False, flat=False)"
)]
#[expect(clippy::too_many_arguments, reason = "they are keyword arguments in Python")]
pub fn duel(
    solver: &Bound<'_, PyAny>,
    puzzle: &str,
    part: Option<i64>,
    input: Option<&Bound<'_, PyAny>>,
    #[pyo3(from_py_with = seed)] seed: u64,
    #[pyo3(from_py_with = tries)] tries: usize,
    any_shape: bool,
    flat: bool,
) -> PyResult<Option<Finding>> {
    let py = solver.py();
    if !solver.is_callable() {
        let found = solver.get_type().name()?;
        return Err(PyTypeError::new_err(format!("solver must be a function, not {found}")));
    }
    let (puzzle, part) = (puzzle.parse::<Puzzle>().or_raise(py)?, part_from(part)?);
    let input = input.map(Input::new).transpose()?.map(|input| input.to_text());
    let duel = Duel::new(puzzle).seed(seed).tries(tries).any_shape(any_shape).flat(flat);

    let mut caller = Caller { solver, part, has_answered: false };
    let mut stopped_by = None;
    let finding = duel.run_replies(part, input.as_deref(), |input| {
        caller.call(input).unwrap_or_else(|error| {
            stopped_by = Some(error);
            Reply::Stop
        })
    });
    match stopped_by {
        Some(error) => Err(error),
        None => Ok(finding.or_raise(py)?.map(Finding)),
    }
}

fn tries(value: &Bound<'_, PyAny>) -> PyResult<usize> {
    match number("tries", value)? {
        0 => Err(invalid_setting("tries must be at least 1")),
        tries => Ok(tries),
    }
}

/// Calls the user's function, and converts what it returns or raises.
struct Caller<'a, 'py> {
    solver: &'a Bound<'py, PyAny>,
    part: Option<Part>,
    /// Whether it has ever returned a value of the right type.
    has_answered: bool,
}

impl Caller<'_, '_> {
    /// An error ends the duel, and is raised from it.
    fn call(&mut self, input: &str) -> PyResult<Reply> {
        let py = self.solver.py();
        py.check_signals()?;
        let value = match self.solver.call1((PyString::from_bytes(py, input.as_bytes())?,)) {
            Ok(value) => value,
            // Puzzle solvers often call `exit()` in a state that they think impossible.
            Err(error)
                if error.is_instance_of::<PyException>(py) || error.is_instance_of::<PySystemExit>(py) =>
            {
                let what = format!("an exception ({})", error.get_type(py).name()?);
                let lines =
                    py.import("traceback")?.call_method1("format_exception", (error.into_value(py),))?;
                let traceback = PyString::new(py, "").call_method1("join", (lines,))?.str()?;
                return Ok(Reply::Failed { what, message: traceback.to_string_lossy().into() });
            }
            Err(error) => return Err(error),
        };
        if let Some(answers) = self.answers(&value)? {
            self.has_answered = true;
            return Ok(Reply::Answers(answers));
        }
        let wanted = match self.part {
            Some(_) => "an integer",
            None => "a pair of integers, or one integer if part is given",
        };
        let shown = py.import("reprlib")?.call_method1("repr", (&value,))?;
        let message = format!("the solver must return {wanted}, but it returned {shown}");
        // If it never gave an answer, the mistake is in the call to `duel`. Otherwise it is a bug
        // that only some inputs show, such as a path through the function that returns None.
        if !self.has_answered {
            return Err(PyTypeError::new_err(message));
        }
        Ok(Reply::Failed { what: "a result that is not an answer".into(), message })
    }

    /// `None` if `value` has the wrong type.
    fn answers(&self, value: &Bound<'_, PyAny>) -> PyResult<Option<PerPart<String>>> {
        let mut answers = PerPart::<String>::default();
        if let Some(part) = self.part {
            return Ok(integer(value)?.map(|answer| {
                answers[part] = answer;
                answers
            }));
        }
        let is_pair =
            (value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>()) && value.len()? == 2;
        if !is_pair {
            return Ok(None);
        }
        let pair = integer(&value.get_item(0)?)?.zip(integer(&value.get_item(1)?)?);
        Ok(pair.map(|(part1, part2)| PerPart { part1, part2 }))
    }
}

/// The digits of an integer of any size, NumPy's included. A whole `float` counts too, because that is
/// what solvers return when they keep positions as complex numbers.
fn integer(value: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    if let Ok(float) = value.cast::<PyFloat>() {
        return Ok((float.value().fract() == 0.0).then(|| format!("{:.0}", float.value() + 0.0)));
    }
    if !value.hasattr("__index__")? {
        return Ok(None);
    }
    Ok(Some(value.call_method0("__index__")?.str()?.to_string()))
}
