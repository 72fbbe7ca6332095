//! One thread's share of the inputs.

use super::{Input, Outcome};
use crate::driver::Batch;
use crate::model::{ErrorKind, Options};
use crate::warehouse::Threads;

/// A worker delivers after this much text or this many inputs: soon enough to look live, and seldom
/// enough that workers do not queue for the lock.
const DELIVER_BYTES: usize = 1 << 20;
const DELIVER_INPUTS: usize = 256;

/// Outcomes, each with the index of its input.
pub(super) type Parcel<I> = Vec<(usize, Outcome<I>)>;

/// What one thread has taken since it last delivered.
pub(super) struct Worker<I: Input> {
    options: Options,
    threads: Threads,
    batch: Batch,
    /// The index of each input in `batch`.
    pushed: Vec<usize>,
    pushed_bytes: usize,
    unreadable: Parcel<I>,
}

impl<I: Input> Worker<I> {
    pub fn new(options: Options, threads: Threads) -> Self {
        let mut batch = Batch::new(options);
        batch.set_threads(threads);
        Self { options, threads, batch, pushed: Vec::new(), pushed_bytes: 0, unreadable: Vec::new() }
    }

    pub fn push(&mut self, index: usize, bytes: Result<&[u8], I::Problem>) {
        match bytes {
            Ok(bytes) => {
                self.batch.push(bytes);
                self.pushed.push(index);
                self.pushed_bytes = self.pushed_bytes.saturating_add(bytes.len());
            }
            Err(problem) => self.unreadable.push((index, Err(problem))),
        }
    }

    pub fn is_due(&self) -> bool {
        let taken = self.pushed.len() + self.unreadable.len();
        (self.pushed_bytes >= DELIVER_BYTES || taken >= DELIVER_INPUTS) && self.batch.is_ready()
    }

    pub fn finish(&mut self) -> Parcel<I> {
        let (mut parcel, mut lacked_memory) = (std::mem::take(&mut self.unreadable), false);
        let results = self.batch.drain();
        debug_assert_eq!(results.len(), self.pushed.len());
        parcel.extend(self.pushed.drain(..).zip(results).map(|(index, result)| {
            lacked_memory |= result.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutOfMemory);
            (index, result.map_err(I::Problem::from))
        }));
        self.pushed_bytes = 0;
        if lacked_memory {
            // What that input did get would be missed by the others.
            self.release_memory();
        }
        parcel
    }

    pub fn release_memory(&mut self) {
        debug_assert!(self.pushed.is_empty() && self.unreadable.is_empty());
        *self = Self::new(self.options, self.threads);
    }
}
