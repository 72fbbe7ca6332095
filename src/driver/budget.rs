//! Keeps the memory that large inputs take from growing with the number of threads.

use std::cell::Cell;
use std::sync::{Arc, Condvar, Mutex};
use std::{panic, thread};

/// The total size of the large inputs that are worked on at once.
const TOTAL: usize = 48 << 20;
/// Inputs up to this size take less memory than a thread's lanes do, so holding them back gains nothing.
const SMALLEST_SHARE: usize = 384 << 10;

const UNPOISONED: &str = "nothing panics while it holds the budget";

/// An allowance of memory for threads that each run a [`Batch`](crate::Batch). Its clones share it.
///
/// An input's size is its bytes or its map's cells, whichever is more, and solving it takes up to ten times
/// that. Each thread works freely on inputs up to its [share](Self::share). Larger ones take turns, as many
/// at once as add up to 48 x 2^20 bytes or cells.
#[derive(Clone, Debug)]
pub struct Budget {
    threads: usize,
    room: Arc<Room>,
}

#[derive(Debug, Default)]
struct Room {
    taken: Mutex<usize>,
    freed: Condvar,
}

impl Budget {
    /// A budget for so many threads.
    pub fn new(threads: usize) -> Self {
        Self { threads: threads.max(1), room: Arc::default() }
    }

    /// The largest size that a thread may work on without waiting for its turn.
    pub fn share(&self) -> usize {
        (TOTAL / 2 / self.threads).max(SMALLEST_SHARE)
    }

    /// Waits until `size` fits, and then runs `work`. A size above the whole budget waits to be alone.
    ///
    /// Allocators keep what a thread has freed for that thread, until it ends. So `work` runs on a thread of
    /// its own, or every worker in turn would be left holding a large input's memory.
    pub fn run<T: Send>(&self, size: usize, work: impl FnOnce() -> T + Send) -> T {
        // Work that waits for a second budget is on a thread of its own already, and needs no other.
        thread_local!(static IS_SHORT_LIVED: Cell<bool> = const { Cell::new(false) });
        let _turn = self.room.take(size);
        if self.threads == 1 || IS_SHORT_LIVED.get() {
            return work();
        }
        let mut work = Some(work);
        let mut run_once = || work.take().expect("the work has not run")();
        let joined = thread::scope(|scope| {
            let spawned = thread::Builder::new().spawn_scoped(scope, || {
                IS_SHORT_LIVED.set(true);
                run_once()
            });
            spawned.map(|thread| thread.join())
        });
        match joined {
            Ok(result) => result.unwrap_or_else(|payload| panic::resume_unwind(payload)),
            Err(_no_thread) => run_once(),
        }
    }
}

impl Room {
    fn take(&self, size: usize) -> Turn<'_> {
        let size = size.min(TOTAL);
        let taken = self.taken.lock().expect(UNPOISONED);
        *self.freed.wait_while(taken, |taken| *taken + size > TOTAL).expect(UNPOISONED) += size;
        Turn { room: self, size }
    }
}

/// Room that has been taken. Dropping it gives the room back.
struct Turn<'a> {
    room: &'a Room,
    size: usize,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        *self.room.taken.lock().expect(UNPOISONED) -= self.size;
        self.room.freed.notify_all();
    }
}
