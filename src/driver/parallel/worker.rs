//! One thread's share of the inputs.

use crate::driver::Batch;
use crate::model::{Answers, Error, Options};
use crate::warehouse::Threads;

/// A worker delivers its results after this much text or this many inputs. That is often enough for
/// the output to look live, and seldom enough that workers do not wait for the queue's lock.
const DELIVER_BYTES: usize = 1 << 20;
const DELIVER_INPUTS: usize = 256;

/// Results, each with the index of its input.
type IndexedResults<Problem> = Vec<(usize, Result<Answers, Problem>)>;

/// The inputs that one thread has taken since it last delivered results.
pub(super) struct Worker<Problem> {
    batch: Batch,
    /// The index of each input in `batch`.
    pushed: Vec<usize>,
    pushed_bytes: usize,
    /// The inputs that could not be read, and so never reached `batch`.
    unread: IndexedResults<Problem>,
}

impl<Problem: From<Error>> Worker<Problem> {
    pub fn new(options: Options, threads: Threads) -> Self {
        let mut batch = Batch::new(options);
        batch.set_threads(threads);
        Self { batch, pushed: Vec::new(), pushed_bytes: 0, unread: Vec::new() }
    }

    pub fn push(&mut self, index: usize, bytes: Result<&[u8], Problem>) {
        match bytes {
            Ok(bytes) => {
                self.batch.push(bytes);
                self.pushed.push(index);
                self.pushed_bytes = self.pushed_bytes.saturating_add(bytes.len());
            }
            Err(problem) => self.unread.push((index, Err(problem))),
        }
    }

    pub fn should_deliver(&self) -> bool {
        let taken = self.pushed.len() + self.unread.len();
        (self.pushed_bytes >= DELIVER_BYTES || taken >= DELIVER_INPUTS) && self.batch.is_ready()
    }

    /// Solves the inputs that are still waiting, and hands over every result.
    pub fn finish(&mut self) -> IndexedResults<Problem> {
        let mut results = std::mem::take(&mut self.unread);
        let solved = self.batch.drain().map(|result| result.map_err(Problem::from));
        debug_assert_eq!(solved.len(), self.pushed.len());
        results.extend(self.pushed.drain(..).zip(solved));
        self.pushed_bytes = 0;
        results
    }
}
