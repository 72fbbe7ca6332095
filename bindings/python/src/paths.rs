//! `gridjump.solve_paths` and `gridjump.Record`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use gridjump::files::{Corpus, Glob, Record, Shard};
use gridjump::{Part, Puzzle};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBytes, PyString, PyTuple};
use pyo3::{PyTypeInfo, intern};

use crate::arguments::{number, options};
use crate::error::{self, OrRaise};
use crate::pool::run_interruptibly;

/// Solve the inputs in files, folders and archives on all cores, and return a `Record` for each.
///
/// `paths` is one path or several. The records are in the order in which `gridjump solve` prints them, and an
/// input that is invalid or cannot be read has an `error` in its record. `glob` is one pattern or several, as
/// for `--glob`. `shard` is a pair such as (2, 4), or the text '2/4'. With `skip_unrelated`, files of neither
/// puzzle that lie in a folder or an archive get no record. Other Python threads run meanwhile, and Ctrl-C
/// stops it.
#[pyfunction]
#[pyo3(signature = (paths, *, part=None, puzzle=None, flat=false, glob=None, shard=None, skip_unrelated=false))]
pub fn solve_paths<'py>(
    paths: &Bound<'py, PyAny>,
    part: Option<i64>,
    puzzle: Option<&str>,
    flat: bool,
    glob: Option<&Bound<'py, PyAny>>,
    shard: Option<&Bound<'py, PyAny>>,
    skip_unrelated: bool,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let py = paths.py();
    let options = options(py, part, puzzle, flat)?;
    let corpus = Corpus::new(one_or_several("paths", paths, |path| path.extract::<PathBuf>())?)
        .globs(glob.map_or(Ok(Vec::new()), |globs| one_or_several("glob", globs, glob_from))?)
        .shard(shard.map(shard_from).transpose()?)
        .skip_unrelated(skip_unrelated);
    let records = run_interruptibly(py, |stop| {
        let mut records = Vec::new();
        corpus.until(Arc::clone(stop)).solve(options, |record| {
            records.push(record);
            ControlFlow::Continue(())
        });
        Some(records)
    })?;
    let (class, new_tuple) = (record_class(py)?, PyTuple::type_object(py).getattr("__new__")?);
    // A named tuple's own constructor is Python code that only makes this call, and is several times slower.
    records.into_iter().map(|record| new_tuple.call1((class, fields(py, &record)?))).collect()
}

/// The class `gridjump.Record`. It is a real named tuple, because pandas takes its columns from those.
pub fn record_class(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let class = CLASS.get_or_try_init(py, || {
        let arguments = ("Record", ["input", "puzzle", "part1", "part2", "error"]);
        let module = [("module", "gridjump")].into_py_dict(py)?;
        let class = py.import("collections")?.call_method("namedtuple", arguments, Some(&module))?;
        class.setattr("__doc__", "The name of one input, and its answers or its error.")?;
        PyResult::Ok(class.unbind())
    })?;
    Ok(class.bind(py))
}

fn fields<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyTuple>> {
    // Converting a large batch takes a noticeable time too.
    py.check_signals()?;
    let [part1, part2] = Part::BOTH.map(|part| record.result.as_ref().ok()?.get(part));
    let error = record.result.as_ref().err().map(|problem| error::instance_for_file(py, problem));
    let puzzle = record.puzzle().map(Puzzle::name);
    (record.path().as_os_str(), puzzle, part1, part2, error.transpose()?).into_pyobject(py)
}

/// Converts a single string or path, or else each item of an iterable.
fn one_or_several<'py, T>(
    name: &str,
    value: &Bound<'py, PyAny>,
    convert: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    if value.is_instance_of::<PyString>() || value.hasattr(intern!(value.py(), "__fspath__"))? {
        return Ok(vec![convert(value)?]);
    }
    // An open file and `bytes` are iterable too, and each line or byte would become an item.
    let is_contents = value.hasattr("read")? || value.is_instance_of::<PyBytes>();
    let Some(items) = value.try_iter().ok().filter(|_| !is_contents) else {
        let found = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!("{name} must be one name or a list of names, not {found}")));
    };
    items.map(|item| convert(&item?)).collect()
}

fn glob_from(pattern: &Bound<'_, PyAny>) -> PyResult<Glob> {
    pattern.extract::<&str>()?.parse().or_raise(pattern.py())
}

fn shard_from(shard: &Bound<'_, PyAny>) -> PyResult<Shard> {
    if let Ok(text) = shard.extract::<&str>() {
        return text.parse().or_raise(shard.py());
    }
    let [index, count]: [Bound<'_, PyAny>; 2] =
        shard.extract().map_err(|_| PyTypeError::new_err("shard must be a pair such as (2, 4)"))?;
    Shard::new(number("shard", &index)?, number("shard", &count)?).or_raise(shard.py())
}
