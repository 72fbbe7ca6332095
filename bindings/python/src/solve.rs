//! `gridjump.solve` and `gridjump.solve_batch`

use std::process;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::answers::Answers;
use crate::arguments::{Input, options};
use crate::error::{self, OrRaise};

/// How often a long call lets Python handle signals such as Ctrl-C.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// Solve one input, given as its contents. Raise `Error` if it is invalid.
///
/// `part` is 1 or 2 for that part alone. `puzzle` is 'warehouse' or 'monkey-map'; by default it is
/// recognised from the contents. `flat` says that a monkey map that folds into no cube is meant to be flat,
/// and gives its part 1 as it stands.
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
/// `inputs` is any iterable of what `solve` takes, and may mix the puzzles. Other Python threads run
/// meanwhile, and Ctrl-C stops it.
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
    let inputs = Input::all(inputs)?;
    let results = interruptibly(py, |stop| gridjump::solve_batch_until(&inputs, options, stop))?;
    let convert = |result| match result {
        Ok(answers) => Answers::from(answers).into_bound_py_any(py),
        Err(error) => error::instance(py, &error),
    };
    results.into_iter().map(convert).collect()
}

/// Runs `work` on a thread pool. If a signal handler raises an exception, the flag that `work` was
/// given is set, and only then may `work` return `None`.
///
/// Python runs signal handlers only on its main thread, so the calling thread just waits and checks.
fn interruptibly<T: Send>(py: Python<'_>, work: impl FnOnce(&AtomicBool) -> Option<T> + Send) -> PyResult<T> {
    let stop = &AtomicBool::new(false);
    let (sender, mut receiver) = mpsc::sync_channel(1);
    let mut signalled = Ok(());
    let pool = take_pool(py)?;
    let result = pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work(stop))));
        loop {
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
                Err(RecvTimeoutError::Timeout) if signalled.is_ok() => {
                    signalled = py.check_signals().inspect_err(|_| stop.store(true, Ordering::Relaxed));
                }
                Err(RecvTimeoutError::Timeout) => {}
                // If the work panicked, the scope passes that on.
                result => break result.ok().flatten(),
            }
        }
    });
    *SPARE_POOL.lock().unwrap_or_else(PoisonError::into_inner) = Some((process::id(), pool));
    signalled.map(|()| result.expect("nothing stopped the work"))
}

/// A pool that no call is using, with the id of the process that made it. It is locked only under the
/// interpreter lock, so no `os.fork` can copy the mutex while it is locked.
static SPARE_POOL: Mutex<Option<(u32, ThreadPool)>> = Mutex::new(None);

/// A pool for this call alone, so that it never waits for the batches of other Python threads.
fn take_pool(_: Python<'_>) -> PyResult<ThreadPool> {
    match SPARE_POOL.lock().unwrap_or_else(PoisonError::into_inner).take() {
        Some((owner, pool)) if owner == process::id() => return Ok(pool),
        // A forked child inherits the pool without its threads, and can neither use it nor end it.
        inherited => std::mem::forget(inherited),
    }
    let pool = ThreadPoolBuilder::new().build();
    pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))
}
