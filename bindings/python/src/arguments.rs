//! Converts Python arguments to the library's types.

use std::iter::{Enumerate, Fuse};
use std::thread::available_parallelism;

use gridjump::{Options, Part};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyByteArray, PyBytes, PyIterator, PyList, PyMemoryView, PyString, PyTuple};

use crate::error::{OrRaise, invalid_setting};

/// An input's contents, readable without the interpreter lock.
///
/// `str` and `bytes` are borrowed. Mutable buffers are copied, because another thread could change them.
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
        Self::from_contents(value)?.ok_or_else(|| not_an_input("the input", value))
    }

    /// The contents as text, decoded as `solve` decodes them.
    pub fn to_text(&self) -> String {
        encoding_rs::UTF_8.decode(self.as_ref()).0.into_owned()
    }

    /// `None` if `value` is not of a type that holds an input.
    fn from_contents(value: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let bytes = if let Ok(text) = value.cast::<PyString>() {
            match text.clone().try_into() {
                Ok(text) => return Ok(Some(Self::Text(text))),
                // A lone surrogate is passed on, so that the library reports its line and column.
                Err(_) => text.call_method1("encode", ("utf-8", "surrogatepass"))?,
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

/// The inputs of a batch, which are taken from their iterable a chunk at a time.
pub struct Inputs<'py> {
    values: Enumerate<Fuse<Bound<'py, PyIterator>>>,
    chunk_bytes: usize,
}

impl<'py> Inputs<'py> {
    /// Over a thousand inputs of the usual size, which is enough to fill the lanes of many threads.
    const CHUNK_BYTES: usize = 32 << 20;

    pub fn new(values: &Bound<'py, PyAny>) -> PyResult<Self> {
        // A single string or open file is iterable too, and each character or line would become an input.
        if Input::from_contents(values)?.is_some() || advice(values).is_some() {
            let found = values.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "inputs must be a list or other iterable of inputs' contents, not one {found}; \
                 solve_paths takes files and folders"
            )));
        }
        // A list or a tuple holds all its inputs anyway, so pausing between chunks would save no memory.
        let is_in_memory = values.is_instance_of::<PyList>() || values.is_instance_of::<PyTuple>();
        let chunk_bytes = if is_in_memory { usize::MAX } else { Self::CHUNK_BYTES };
        Ok(Self { values: values.try_iter()?.fuse().enumerate(), chunk_bytes })
    }

    /// The next inputs, or `None` at the end. However large they are, a chunk has one for each core.
    pub fn next_chunk(&mut self) -> PyResult<Option<Vec<Input>>> {
        let (mut chunk, mut bytes) = (Vec::new(), 0_usize);
        for (index, value) in &mut self.values {
            let value = value?;
            value.py().check_signals()?;
            let input = Input::from_contents(&value)?;
            let input = input.ok_or_else(|| not_an_input(&format!("inputs[{index}]"), &value))?;
            bytes = bytes.saturating_add(input.as_ref().len());
            chunk.push(input);
            if bytes > self.chunk_bytes && chunk.len() >= available_parallelism().map_or(1, usize::from) {
                break;
            }
        }
        Ok((!chunk.is_empty()).then_some(chunk))
    }
}

fn not_an_input(name: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let advice = advice(value).unwrap_or_default();
    value.get_type().name().map_or_else(
        |error| error,
        |found| PyTypeError::new_err(format!("{name} must be str or bytes, not {found}{advice}")),
    )
}

/// If `value` is a path or an open file, the end of a message that says how to get its contents.
fn advice(value: &Bound<'_, PyAny>) -> Option<&'static str> {
    let ways = [("__fspath__", "; pass path.read_bytes()"), ("read", "; pass file.read()")];
    ways.into_iter().find(|(method, _)| value.hasattr(method).unwrap_or(false)).map(|(_, advice)| advice)
}

pub fn options(py: Python<'_>, part: Option<i64>, puzzle: Option<&str>, flat: bool) -> PyResult<Options> {
    Ok(Options::default()
        .flat(flat)
        .part(part_from(part)?)
        .puzzle(puzzle.map(str::parse).transpose().or_raise(py)?))
}

pub fn seed(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    number("seed", value)
}

pub fn part_from(number: Option<i64>) -> PyResult<Option<Part>> {
    match number {
        None => Ok(None),
        Some(1) => Ok(Some(Part::One)),
        Some(2) => Ok(Some(Part::Two)),
        Some(other) => Err(invalid_setting(format!("part must be 1, 2 or None, not {other}"))),
    }
}

pub fn part_number(part: Part) -> u8 {
    match part {
        Part::One => 1,
        Part::Two => 2,
    }
}

/// Converts the argument `name` to a number. A value that is negative or too large raises `Error`.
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
