//! One thread's work in a pass: it claims, reads, solves and formats files, and then delivers their records.

use std::panic::{self, AssertUnwindSafe};

use super::in_order::InOrder;
use super::job::{Job, UNSOLVED};
use crate::files::claim::{Claim, Claims, Storage};
use crate::files::read::{Large, Opened};
use crate::files::{Problem, Record, Source};
use crate::{Batch, Budget, Solver};

/// A worker delivers after this much text or this many files. That is often enough for the output to look
/// live, and seldom enough that workers do not wait for one another.
const DELIVER_BYTES: usize = 1 << 20;
const DELIVER_FILES: usize = 256;

/// What the workers of one pass share.
pub struct ParallelPass<'a, 'order> {
    pub job: Job<'a>,
    pub claims: &'a dyn Claims,
    pub order: &'a InOrder<'order, Record>,
    pub budget: Budget,
    /// A thread's even part of the files. Pushing an input into a batch only parses it, so without this limit the
    /// first thread to start could take all of a few costly inputs before the next one wakes.
    pub portion: usize,
}

struct Worker<'a, 'order> {
    pass: &'a ParallelPass<'a, 'order>,
    batch: Batch,
    /// The number, the name and the kept bytes of each file in `batch`.
    in_batch: Vec<(usize, Source, Option<Vec<u8>>)>,
    bytes_in_batch: usize,
    done: Vec<(usize, Record)>,
}

impl ParallelPass<'_, '_> {
    /// Works until the claims end. A stream or an archive among them ends the pass before it.
    pub fn work(&self, solver: Solver) {
        let worked = panic::catch_unwind(AssertUnwindSafe(|| self.take_claims(solver)));
        // After a stop, or a panic in a callback, no other thread may go on waiting for this one's records.
        if worked.is_err() || self.job.is_stopped() {
            self.order.end_at(0);
        }
        worked.unwrap_or_else(|payload| panic::resume_unwind(payload));
    }

    fn take_claims(&self, solver: Solver) {
        let batch = Batch::within(&self.budget, solver);
        let mut worker =
            Worker { pass: self, batch, in_batch: Vec::new(), bytes_in_batch: 0, done: Vec::new() };
        let (mut claims, mut claimed, mut buffer) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(first) = self.claims.claim(&mut claims, &mut claimed)
            && self.order.is_wanted(first)
            && !self.job.is_stopped()
        {
            if self.order.is_far_ahead(first) {
                worker.deliver();
                self.order.wait_for(first);
            }
            for (number, claim) in (first..).zip(claims.drain(..)) {
                worker.take(number, claim, &claimed, &mut buffer);
                if worker.should_deliver() {
                    worker.deliver();
                }
            }
        }
        worker.deliver();
    }
}

impl Worker<'_, '_> {
    fn take(&mut self, number: usize, claim: Claim, claimed: &[u8], buffer: &mut Vec<u8>) {
        let ParallelPass { job, order, budget, .. } = self.pass;
        if matches!(claim.storage, Storage::Stream) {
            return order.end_at(number);
        }
        let pushed = match claim.open(job, claimed, buffer, budget.share()) {
            Ok(Opened::Whole(bytes)) => self.push(&claim, bytes),
            Ok(Opened::Large(Large { size, read })) => {
                self.deliver();
                budget.run(size, || self.push(&claim, &read()?))
            }
            Ok(Opened::Archive(_)) => return order.end_at(number),
            Err(problem) => Err(problem),
        };
        match pushed {
            Ok(kept) if job.solves(&claim.source) => self.in_batch.push((number, claim.source, kept)),
            Ok(kept) => self.done.push((number, job.conclude(claim.source, Err(UNSOLVED), kept))),
            Err(problem) => self.done.push((number, job.conclude(claim.source, Err(problem), None))),
        }
    }

    fn push(&mut self, claim: &Claim, bytes: &[u8]) -> Result<Option<Vec<u8>>, Problem> {
        let kept = self.pass.job.admit(claim, bytes)?;
        if self.pass.job.solves(&claim.source) {
            self.batch.push(bytes);
        }
        self.bytes_in_batch += bytes.len();
        Ok(kept)
    }

    fn should_deliver(&self) -> bool {
        let files = self.in_batch.len() + self.done.len();
        let has_enough = self.bytes_in_batch >= DELIVER_BYTES || files >= DELIVER_FILES;
        has_enough && self.batch.is_ready() || self.in_batch.len() >= self.pass.portion
    }

    fn deliver(&mut self) {
        for ((number, source, kept), result) in self.in_batch.drain(..).zip(self.batch.drain()) {
            self.done.push((number, self.pass.job.conclude(source, result.map_err(Into::into), kept)));
        }
        self.bytes_in_batch = 0;
        if !self.done.is_empty() {
            self.pass.order.deliver(self.done.drain(..));
        }
    }
}
