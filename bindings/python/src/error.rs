//! `gridjump.Error`
//!
//! The stable ABI of Python 3.10 cannot give an exception Rust fields, so its fields are ordinary
//! attributes. Python pickles those without any code of ours.

use gridjump::ErrorKind;
use gridjump::files::{Content, Problem};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;

pyo3::create_exception!(
    gridjump,
    Error,
    PyValueError,
    "Why an input or a setting was refused.

Attributes:
    kind: The sort of cause, for programs: 'empty', 'unrelated', 'encrypted', 'lfs-pointer', 'invalid-map',
        'invalid-moves', 'already-wide', 'not-a-cube', 'too-large', 'out-of-memory' or 'invalid-setting'.
        A record of `solve_paths` may also have 'unreadable' or 'no-inputs'. A release may add others.
    line, column: Its place, from 1, or None if it has no one place.
    excerpt: The text around that place, with a caret below it, or None if the line is neither a row nor moves."
);

/// The exception's class. Its attributes are the defaults for an instance that does not set its own.
pub fn class(py: Python<'_>) -> PyResult<Bound<'_, PyType>> {
    let class = py.get_type::<Error>();
    class.setattr("kind", ErrorKind::InvalidSetting.name())?;
    for name in ["line", "column", "excerpt"] {
        class.setattr(name, py.None())?;
    }
    Ok(class)
}

/// The error for an argument that has the right type but is out of range.
pub fn invalid_setting(message: impl Into<String>) -> PyErr {
    Error::new_err(message.into())
}

/// Converts a library error to an exception object, without raising it.
pub fn instance<'py>(py: Python<'py>, error: &gridjump::Error) -> PyResult<Bound<'py, PyAny>> {
    let instance = py.get_type::<Error>().call1((error.to_string(),))?;
    instance.setattr("kind", error.kind().name())?;
    instance.setattr("line", error.line())?;
    instance.setattr("column", error.column())?;
    instance.setattr("excerpt", error.excerpt())?;
    Ok(instance)
}

/// Converts the reason why a file has no answers to an exception object, without raising it.
pub fn instance_for_file<'py>(py: Python<'py>, problem: &Problem) -> PyResult<Bound<'py, PyAny>> {
    let kind = match problem {
        Problem::Invalid(error) => return instance(py, error),
        Problem::Unrelated(Content::Encrypted) => ErrorKind::Encrypted.name(),
        Problem::Unrelated(Content::LfsPointer) => ErrorKind::LfsPointer.name(),
        Problem::Unrelated(Content::Empty) => ErrorKind::Empty.name(),
        Problem::Unrelated(_) => ErrorKind::Unrelated.name(),
        Problem::NoInputs | Problem::OnlyHidden(_) => "no-inputs",
        _ => "unreadable",
    };
    let instance = py.get_type::<Error>().call1((problem.to_string(),))?;
    instance.setattr("kind", kind)?;
    Ok(instance)
}

/// Turns a library error into a raised `gridjump.Error`.
pub trait OrRaise<T> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, gridjump::Error> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T> {
        self.or_else(|error| Err(PyErr::from_value(instance(py, &error)?)))
    }
}
