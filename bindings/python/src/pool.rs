//! Runs long work on a rayon pool, in a way that survives Ctrl-C and `os.fork`.

use std::process;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often a long call lets Python handle signals such as Ctrl-C.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs `work` on a thread pool. If a signal handler raises an exception, the flag that `work` was
/// given is set, and only then may `work` return `None`.
///
/// Python runs signal handlers only on its main thread, so the calling thread just waits and checks.
pub fn run_interruptibly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Arc<AtomicBool>) -> Option<T> + Send,
) -> PyResult<T> {
    let stop = &Arc::new(AtomicBool::new(false));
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
