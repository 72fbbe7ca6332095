//! `gridjump.generate`

use gridjump::{MonkeyMapGenerator, Net, Puzzle, WarehouseGenerator};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::arguments::{number, seed};
use crate::error::{OrRaise, invalid_setting};

/// A keyword argument's name and value.
type Setting<'py> = (String, Bound<'py, PyAny>);

/// Make an input: the bytes that `gridjump gen` prints for the same seed and options.
///
/// With no `shape`, it has the size and statistics of a real one. A 'warehouse' takes `size` (or
/// `width` and `height`), `walls`, `boxes` and `moves`. A 'monkey-map' takes `side`, `net`, `walls`,
/// `moves` and `max_count`.
#[pyfunction]
#[pyo3(signature = (puzzle, seed=0, **shape))]
pub fn generate<'py>(
    py: Python<'py>,
    puzzle: &str,
    #[pyo3(from_py_with = seed)] seed: u64,
    shape: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyBytes>> {
    let given = shape.into_iter().flatten().filter(|(_, value)| !value.is_none());
    let settings: Vec<Setting> = given.map(|(name, value)| (name.to_string(), value)).collect();
    let input = match puzzle.parse().or_raise(py)? {
        Puzzle::Warehouse => {
            let has = |wanted| settings.iter().any(|(name, _)| name == wanted);
            if has("size") && (has("width") || has("height")) {
                return Err(PyTypeError::new_err("give size, or width and height, but not both"));
            }
            let shape = settings.iter().try_fold(WarehouseGenerator::default(), shape_warehouse)?;
            py.detach(|| shape.generate(seed))
        }
        Puzzle::MonkeyMap => {
            let shape = settings.iter().try_fold(MonkeyMapGenerator::default(), shape_monkey_map)?;
            py.detach(|| shape.generate(seed))
        }
    };
    let input = input.or_raise(py)?;
    // `PyBytes::new` would panic if Python had no memory for the copy.
    PyBytes::new_with(py, input.len(), |bytes| {
        bytes.copy_from_slice(input.as_bytes());
        Ok(())
    })
}

fn shape_warehouse(shape: WarehouseGenerator, (name, value): &Setting) -> PyResult<WarehouseGenerator> {
    Ok(match name.as_str() {
        "size" => number(name, value).map(|size| shape.width(size).height(size))?,
        "width" => shape.width(number(name, value)?),
        "height" => shape.height(number(name, value)?),
        "walls" => shape.walls(number(name, value)?),
        "boxes" => shape.boxes(number(name, value)?),
        "moves" => shape.moves(number(name, value)?),
        _ => {
            return Err(unknown_keyword(
                name,
                "a warehouse takes size, width, height, walls, boxes and moves",
            ));
        }
    })
}

fn shape_monkey_map(shape: MonkeyMapGenerator, (name, value): &Setting) -> PyResult<MonkeyMapGenerator> {
    Ok(match name.as_str() {
        "side" => shape.side(number(name, value)?),
        "net" => match value.extract::<&str>() {
            Ok("random") => shape.random_net(),
            Ok(rows) => shape.net(rows.parse().or_raise(value.py())?),
            Err(_) => shape.net(Net::all().nth(number(name, value)?).ok_or_else(|| {
                invalid_setting(format!("nets are numbered from 0 to {}", Net::all().len() - 1))
            })?),
        },
        "walls" => shape.walls(number(name, value)?),
        "moves" => shape.moves(number(name, value)?),
        "max_count" => shape.max_count(number(name, value)?),
        _ => return Err(unknown_keyword(name, "a monkey map takes side, net, walls, moves and max_count")),
    })
}

fn unknown_keyword(name: &str, known: &str) -> PyErr {
    PyTypeError::new_err(format!("generate() got an unexpected keyword argument '{name}'; {known}"))
}
