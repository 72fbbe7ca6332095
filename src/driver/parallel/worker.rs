//! One thread's share of the inputs.

use super::{Input, Outcome};
use crate::driver::Batch;
use crate::input::{Fault, Headroom};
use crate::model::{ErrorKind, Options};
use crate::warehouse::Threads;

/// A worker delivers after this much text or this many inputs: soon enough to look live, and seldom
/// enough that workers do not queue for the lock.
const DELIVER_BYTES: usize = 1 << 20;
const DELIVER_INPUTS: usize = 256;

/// Outcomes, each with the index of its input.
pub(super) type Parcel<I> = Vec<(usize, Outcome<I>)>;

/// What one thread has taken since it last delivered.
pub(super) struct Worker<'a, I: Input> {
    inputs: &'a [I],
    options: Options,
    threads: Threads,
    batch: Batch,
    /// How many inputs have had `batch`'s memory, delivered or not.
    sharers: usize,
    /// The index of each input in `batch`.
    pushed: Vec<usize>,
    pushed_bytes: usize,
    /// Those that never reached `batch`.
    refused: Parcel<I>,
}

impl<'a, I: Input> Worker<'a, I> {
    pub fn new(inputs: &'a [I], options: Options, threads: Threads) -> Self {
        let mut batch = Batch::new(options);
        batch.set_threads(threads);
        Self { inputs, options, threads, batch, sharers: 0, pushed: vec![], pushed_bytes: 0, refused: vec![] }
    }

    pub fn push(&mut self, index: usize, bytes: Result<&[u8], I::Problem>) {
        let with_room = bytes.and_then(|bytes| match Headroom::for_size(bytes.len()) {
            Ok(headroom) => Ok((bytes, headroom)),
            Err(lack) => Err(Fault::from(lack).locate(bytes, None).into()),
        });
        match with_room {
            Ok((bytes, headroom)) => {
                self.batch.push(bytes);
                drop(headroom);
                self.sharers += 1;
                self.pushed.push(index);
                self.pushed_bytes = self.pushed_bytes.saturating_add(bytes.len());
            }
            Err(problem) => self.refused.push((index, Err(problem))),
        }
    }

    pub fn is_due(&self) -> bool {
        let taken = self.pushed.len() + self.refused.len();
        (self.pushed_bytes >= DELIVER_BYTES || taken >= DELIVER_INPUTS) && self.batch.is_ready()
    }

    pub fn finish(&mut self) -> Parcel<I> {
        let (mut parcel, mut starved) = (std::mem::take(&mut self.refused), Vec::new());
        let results = self.batch.drain();
        debug_assert_eq!(results.len(), self.pushed.len());
        for (index, result) in self.pushed.drain(..).zip(results) {
            match result {
                Err(error) if error.kind() == ErrorKind::OutOfMemory => starved.push((index, error)),
                result => parcel.push((index, result.map_err(I::Problem::from))),
            }
        }
        self.pushed_bytes = 0;

        // Another input may have held the memory, so each gets a try alone, if it can be read again.
        let was_shared = self.sharers > 1;
        for (index, error) in starved {
            self.release_memory();
            let input = &self.inputs[index];
            if was_shared && !input.may_block() {
                self.push(index, input.read(&mut Vec::new(), |_| {}));
                parcel.extend(self.finish());
            } else {
                parcel.push((index, Err(error.into())));
            }
        }
        parcel
    }

    pub fn release_memory(&mut self) {
        debug_assert!(self.pushed.is_empty() && self.refused.is_empty());
        *self = Self::new(self.inputs, self.options, self.threads);
    }
}
