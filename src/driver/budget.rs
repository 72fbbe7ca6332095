//! Keeps the memory that large inputs take from growing with the number of threads.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

/// The total size of the large inputs that are worked on at once.
const TOTAL: usize = 48 << 20;
/// Inputs up to this size take less memory than a thread's lanes do, so holding them back gains nothing.
const SMALLEST_SHARE: usize = 384 << 10;

const UNPOISONED: &str = "nothing panics while it holds the semaphore's lock";

thread_local!(static HOLDS_PERMIT: Cell<bool> = const { Cell::new(false) });

/// An allowance of memory for threads that each run a [`Batch`](crate::Batch). Its clones share it.
///
/// An input's size is its bytes or its map's cells, whichever is more, and solving it takes up to ten times
/// that. Each thread works freely on inputs up to its [share](Self::share). A larger input waits for a memory
/// permit. The permits that batches hold at once add up to at most 48 x 2^20 bytes or cells, and calls of
/// [`run`](Self::run) have a second allowance of that size.
#[derive(Clone, Debug)]
pub struct Budget {
    threads: usize,
    /// Callers and solvers have separate permits. A solver never asks for a second one, so it always finishes,
    /// and a caller can safely wait for a solver's permit while it holds its own.
    for_callers: Arc<Semaphore>,
    for_solvers: Arc<Semaphore>,
}

impl Budget {
    /// A budget for so many threads.
    pub fn new(threads: usize) -> Self {
        Self { threads: threads.max(1), for_callers: Arc::default(), for_solvers: Arc::default() }
    }

    /// The largest size that a thread may work on without a permit.
    pub fn share(&self) -> usize {
        (TOTAL / 2 / self.threads).max(SMALLEST_SHARE)
    }

    /// Waits for a permit for `size`, and then runs `work`, such as reading a large file and pushing it into a
    /// batch. A size above the whole budget waits to be alone.
    ///
    /// Batches have an allowance of their own, so `work` may use one that shares this budget. A call of `run`
    /// inside `work` is covered by the outer permit, and does not wait. As when holding a lock, `work` should
    /// not wait for another thread that is itself waiting in `run`.
    pub fn run<T: Send>(&self, size: usize, work: impl FnOnce() -> T + Send) -> T {
        let _permit = (!HOLDS_PERMIT.get()).then(|| self.for_callers.acquire(size));
        self.run_and_free(work)
    }

    /// Like [`run`](Self::run), for `work` that only solves an input.
    pub(super) fn run_solver<T: Send>(&self, size: usize, work: impl FnOnce() -> T + Send) -> T {
        let _permit = self.for_solvers.acquire(size);
        self.run_and_free(work)
    }

    /// Allocators keep the memory that a thread has freed until that thread ends, so every worker would sooner
    /// or later hold a large input's worth. Running `work` on a temporary thread gives that memory back.
    /// If no thread can be started, `work` runs on this one.
    fn run_and_free<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        // The outer call has already started a temporary thread, if one is needed.
        if HOLDS_PERMIT.get() {
            return work();
        }
        let mut work = Some(work);
        let mut run_once = || {
            HOLDS_PERMIT.set(true);
            let result = panic::catch_unwind(AssertUnwindSafe(work.take().expect("the work has not run")));
            HOLDS_PERMIT.set(false);
            result
        };
        let on_thread = (self.threads > 1).then(|| {
            thread::scope(|scope| thread::Builder::new().spawn_scoped(scope, &mut run_once).ok()?.join().ok())
        });
        on_thread.flatten().unwrap_or_else(run_once).unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

/// Hands out permits whose sizes add up to at most [`TOTAL`].
#[derive(Debug, Default)]
struct Semaphore {
    taken: Mutex<usize>,
    freed: Condvar,
}

impl Semaphore {
    fn acquire(&self, size: usize) -> Permit<'_> {
        let size = size.min(TOTAL);
        let taken = self.taken.lock().expect(UNPOISONED);
        *self.freed.wait_while(taken, |taken| *taken + size > TOTAL).expect(UNPOISONED) += size;
        Permit { semaphore: self, size }
    }
}

/// Dropping a permit gives its size back.
struct Permit<'a> {
    semaphore: &'a Semaphore,
    size: usize,
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        *self.semaphore.taken.lock().expect(UNPOISONED) -= self.size;
        self.semaphore.freed.notify_all();
    }
}
