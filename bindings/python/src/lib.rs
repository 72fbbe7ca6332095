//! The `gridjump` Python module. It converts arguments and results; the library does the work.
//!
//! The doc comments of what is exported are its Python docstrings.

#![forbid(unsafe_code)]

mod answers;
mod arguments;
mod duel;
mod error;
mod finding;
mod generate;
mod paths;
mod pool;
mod replay;
mod solve;
mod step;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        answers::Answers,
        duel::duel,
        finding::Finding,
        generate::generate,
        paths::solve_paths,
        replay::Replay,
        solve::{solve, solve_batch},
        step::Step,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("Error", crate::error::class(module.py())?)?;
        module.add("Record", crate::paths::record_class(module.py())?)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
