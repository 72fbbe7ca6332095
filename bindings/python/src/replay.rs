//! `gridjump.Replay`

use std::fmt::{self, Write};
use std::time::Instant;

use gridjump::render;
use parking_lot::{FairMutex, FairMutexGuard};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyString;

use crate::arguments::{Input, number, options, part_number};
use crate::error::{OrRaise, invalid_setting};
use crate::pool::SIGNAL_INTERVAL;
use crate::step::Step;

/// Reading the clock takes longer than an ordinary step, so it is read only after a group of steps. One
/// step can touch every cell of the board, so a group has this many steps divided by the board's cells.
const CELLS_BETWEEN_CLOCK_READS: usize = 1 << 20;

/// An iterator over the steps of one part of an input. It prints as the board.
///
/// It takes what `solve` takes, and runs part 1 unless `part` is 2 or the warehouse is already wide.
/// A notebook draws it.
#[pyclass(module = "gridjump", frozen)]
pub struct Replay(
    // With a mutex, a thread that reads the replay while another advances it waits, and gets no error.
    // It must be a fair one. `run_to` locks it again just after each slice, and would otherwise always do so
    // before the waiting thread had woken.
    FairMutex<gridjump::Replay>,
);

impl Replay {
    fn lock(&self, py: Python<'_>) -> FairMutexGuard<'_, gridjump::Replay> {
        self.0.lock_py_attached(py)
    }

    /// Runs `work` while other Python threads run.
    fn detached<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut gridjump::Replay) -> T + Send) -> T {
        py.detach(|| work(&mut self.0.lock()))
    }

    /// Runs on to `step` or to the end, in slices of time between which Python handles signals.
    fn run_to(&self, py: Python<'_>, step: usize) -> PyResult<()> {
        let run_slice = |replay: &mut gridjump::Replay| {
            let (started, end) = (Instant::now(), step.min(replay.steps_taken() + replay.len()));
            let steps = CELLS_BETWEEN_CLOCK_READS.div_ceil(replay.width() * replay.height());
            while replay.steps_taken() < end && started.elapsed() < SIGNAL_INTERVAL {
                replay.advance_to(end.min(replay.steps_taken() + steps));
            }
            replay.steps_taken() >= end
        };
        while !self.detached(py, run_slice) {
            py.check_signals()?;
        }
        Ok(())
    }
}

#[pymethods]
impl Replay {
    #[new]
    #[pyo3(signature = (text_or_bytes, *, part=None, puzzle=None, flat=false))]
    fn new(
        text_or_bytes: &Bound<'_, PyAny>,
        part: Option<i64>,
        puzzle: Option<&str>,
        flat: bool,
    ) -> PyResult<Self> {
        let py = text_or_bytes.py();
        let (input, options) = (Input::new(text_or_bytes)?, options(py, part, puzzle, flat)?);
        py.detach(|| gridjump::Replay::new(&input, options)).map(FairMutex::new).map(Self).or_raise(py)
    }

    /// Run on until `step` steps have been taken in all, or to the end, and return this replay.
    ///
    /// It cannot go back; `seek` can. Other threads run meanwhile, and Ctrl-C stops it between steps.
    #[pyo3(signature = (step=None))]
    fn advance_to<'py>(
        this: PyRef<'py, Self>,
        step: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<PyRef<'py, Self>> {
        let step = step.map_or(Ok(usize::MAX), |step| number("step", step))?;
        let taken = this.steps_taken(this.py());
        if step < taken {
            let message = format!("advance_to cannot go back from step {taken} to step {step}; use seek");
            return Err(invalid_setting(message));
        }
        this.run_to(this.py(), step).map(|()| this)
    }

    /// Go to any step, an earlier one too, and return this replay.
    ///
    /// Step 0 is the start, and a step past the end stops at the end. Going back replays from the start.
    fn seek<'py>(this: PyRef<'py, Self>, step: &Bound<'py, PyAny>) -> PyResult<PyRef<'py, Self>> {
        let (py, step) = (this.py(), number("step", step)?);
        if step < this.steps_taken(py) {
            this.detached(py, |replay| replay.seek(0));
        }
        this.run_to(py, step).map(|()| this)
    }

    /// Draw the board and the trail. Raise `Error` if the board is too large to draw.
    #[pyo3(signature = (title=""))]
    fn svg<'py>(&self, py: Python<'py>, title: &str) -> PyResult<Bound<'py, PyString>> {
        to_python(py, &self.detached(py, |replay| render::svg(replay, title)).or_raise(py)?)
    }

    /// Make a web page that plays the whole run. Raise `Error` if the run is too large for a page.
    ///
    /// The page opens at the current step, and needs no server and no network. Save it as UTF-8.
    #[pyo3(signature = (title=""))]
    fn html<'py>(&self, py: Python<'py>, title: &str) -> PyResult<Bound<'py, PyString>> {
        to_python(py, &self.detached(py, |replay| render::html(replay, title)).or_raise(py)?)
    }

    /// The puzzle that the input was read as.
    #[getter]
    fn puzzle(&self, py: Python<'_>) -> &'static str {
        self.lock(py).puzzle().name()
    }

    /// The part being run.
    #[getter]
    fn part(&self, py: Python<'_>) -> u8 {
        part_number(self.lock(py).part())
    }

    /// Steps taken so far.
    #[getter]
    fn steps_taken(&self, py: Python<'_>) -> usize {
        self.lock(py).steps_taken()
    }

    /// Steps that remain.
    #[getter]
    fn steps_left(&self, py: Python<'_>) -> usize {
        self.lock(py).len()
    }

    /// The answer if the input ended here.
    #[getter]
    fn score(&self, py: Python<'_>) -> u64 {
        self.lock(py).score()
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Step>> {
        // Python does not check for Ctrl-C while `list(replay)` or the like consumes an iterator.
        py.check_signals()?;
        let mut replay = self.lock(py);
        Ok(replay.next_without_crossings().map(|step| Step::new(replay.puzzle(), step)))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        let copy = self.lock(py).try_clone();
        copy.map(FairMutex::new).map(Self).or_raise(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.__copy__(memo.py())
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let mut board = FallibleString::default();
        let written = write!(board, "{}", self.lock(py));
        written.map_err(|_| PyMemoryError::new_err("not enough memory for the board's text"))?;
        to_python(py, &board.0)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let replay = self.lock(py);
        let (puzzle, part, taken) = (replay.puzzle(), replay.part(), replay.steps_taken());
        format!("<gridjump.Replay of {puzzle}, part {part}, step {taken} of {}>", taken + replay.len())
    }

    /// The picture for a notebook, which falls back on `repr` if the board is too large to draw.
    fn _repr_svg_<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.svg(py, "").ok()
    }
}

/// Raises `MemoryError` where returning a `String` to Python would panic.
fn to_python<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyString>> {
    PyString::from_bytes(py, text.as_bytes())
}

/// A string whose writes fail, instead of aborting the process, when there is no memory to grow it.
#[derive(Default)]
struct FallibleString(String);

impl Write for FallibleString {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.try_reserve(text.len()).map_err(|_| fmt::Error)?;
        self.0.write_str(text)
    }
}
