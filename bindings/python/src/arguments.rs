//! Python's arguments as the library's.

use gridjump::{Options, Part};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};

use crate::error::{OrRaise, invalid_setting};

/// An input's contents, readable without the interpreter lock.
///
/// `str` and `bytes` are borrowed. What another thread could change meanwhile is copied.
pub enum Input {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
}

impl AsRef<[u8]> for Input {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

impl Input {
    pub fn new(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::of(value)?.ok_or_else(|| not_an_input("the input", value))
    }

    pub fn all(values: &Bound<'_, PyAny>) -> PyResult<Vec<Self>> {
        // Most of these are iterable, and each character or line would be taken for an input.
        if Self::of(values)?.is_some() || advice(values).is_some() {
            let found = values.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "inputs must be a list or other iterable of inputs' contents, not one {found}"
            )));
        }
        let convert = |(index, value): (usize, PyResult<Bound<'_, PyAny>>)| {
            let value = value?;
            value.py().check_signals()?;
            Self::of(&value)?.ok_or_else(|| not_an_input(&format!("inputs[{index}]"), &value))
        };
        values.try_iter()?.enumerate().map(convert).collect()
    }

    fn of(value: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let bytes = if let Ok(text) = value.cast::<PyString>() {
            match text.clone().try_into() {
                Ok(text) => return Ok(Some(Self::Text(text))),
                // A lone surrogate is this input's fault, for the library to find and place.
                Err(_) => PyBytes::new(value.py(), text.to_string_lossy().as_bytes()).into_any(),
            }
        } else if value.is_instance_of::<PyBytes>() {
            value.clone()
        } else if value.is_instance_of::<PyByteArray>() || value.is_instance_of::<PyMemoryView>() {
            value.py().get_type::<PyBytes>().call1((value,))?
        } else {
            return Ok(None);
        };
        Ok(Some(Self::Bytes(bytes.extract()?)))
    }
}

fn not_an_input(name: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let advice = advice(value).unwrap_or_default();
    value.get_type().name().map_or_else(
        |error| error,
        |found| PyTypeError::new_err(format!("{name} must be str or bytes, not {found}{advice}")),
    )
}

/// How to get at the contents of a path or an open file.
fn advice(value: &Bound<'_, PyAny>) -> Option<&'static str> {
    let ways = [("__fspath__", "; pass path.read_bytes()"), ("read", "; pass file.read()")];
    ways.into_iter().find(|(method, _)| value.hasattr(method).unwrap_or(false)).map(|(_, advice)| advice)
}

pub fn options(py: Python<'_>, part: Option<i64>, puzzle: Option<&str>) -> PyResult<Options> {
    let part = match part {
        None => None,
        Some(1) => Some(Part::One),
        Some(2) => Some(Part::Two),
        Some(other) => return Err(invalid_setting(format!("part must be 1, 2 or None, not {other}"))),
    };
    Ok(Options::default().part(part).puzzle(puzzle.map(str::parse).transpose().or_raise(py)?))
}

/// The argument `name` as a number. One that is negative or too large is an invalid setting.
pub fn number<'py, T>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<T>
where
    T: for<'a> FromPyObject<'a, 'py, Error = PyErr>,
{
    let py = value.py();
    value.extract().map_err(|error: PyErr| match error {
        _ if error.is_instance_of::<PyOverflowError>(py) => {
            invalid_setting(format!("{name} is out of range: {value}"))
        }
        _ if error.is_instance_of::<PyTypeError>(py) => {
            PyTypeError::new_err(format!("{name}: {}", error.value(py)))
        }
        _ => error,
    })
}
