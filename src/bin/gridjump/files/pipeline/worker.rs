//! One thread's share of the files: it claims, reads, solves and prepares them, and then delivers.

use gridjump::{Batch, Budget, Solver};

use super::job::{Handled, Job};
use crate::files::claim::{Claim, Claims, Place};
use crate::files::problem::InputProblem;
use crate::files::read::{Large, Opened};
use crate::files::source::Source;
use crate::in_order::InOrder;

/// A worker delivers after this much text or this many files. That is often enough for the output to look
/// live, and seldom enough that workers do not wait for one another.
const DELIVER_BYTES: usize = 1 << 20;
const DELIVER_FILES: usize = 256;

/// What the workers of one pass share.
pub struct Pass<'a, 'order> {
    pub job: Job<'a>,
    pub claims: &'a dyn Claims,
    pub order: &'a InOrder<'order, Handled>,
    /// The text of large inputs has a budget apart from their tables. A thread always waits for text first,
    /// so no two can wait for each other.
    pub text_budget: Budget,
    pub table_budget: Budget,
}

struct Worker<'a, 'order> {
    pass: &'a Pass<'a, 'order>,
    batch: Batch,
    /// The number, the name and the kept bytes of each file in `batch`.
    in_batch: Vec<(usize, Source, Option<Vec<u8>>)>,
    bytes_in_batch: usize,
    done: Vec<(usize, Handled)>,
}

impl Pass<'_, '_> {
    /// Works until the claims end. A stream or an archive among them ends the pass before it.
    pub fn work(&self, solver: Solver) {
        let batch = Batch::within(&self.table_budget, solver);
        let mut worker =
            Worker { pass: self, batch, in_batch: Vec::new(), bytes_in_batch: 0, done: Vec::new() };
        let (mut claims, mut claimed, mut buffer) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(first) = self.claims.claim(&mut claims, &mut claimed)
            && self.order.is_wanted(first)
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
        let Pass { job, order, text_budget, .. } = self.pass;
        if matches!(claim.place, Place::Stream) {
            return order.end_at(number);
        }
        let pushed = match claim.open(&job.filter, claimed, buffer, text_budget.share()) {
            Ok(Opened::Whole(bytes)) => self.push(&claim, bytes),
            Ok(Opened::Large(Large { size, read })) => {
                self.deliver();
                text_budget.run(size, || self.push(&claim, &read()?))
            }
            Ok(Opened::Archive(_)) => return order.end_at(number),
            Err(problem) => Err(problem),
        };
        match pushed {
            Ok(kept) => self.in_batch.push((number, claim.source, kept)),
            Err(problem) => self.done.push((number, job.conclude(claim.source, Err(problem), None))),
        }
    }

    fn push(&mut self, claim: &Claim, bytes: &[u8]) -> Result<Option<Vec<u8>>, InputProblem> {
        let kept = self.pass.job.admit(claim, bytes)?;
        self.batch.push(bytes);
        self.bytes_in_batch += bytes.len();
        Ok(kept)
    }

    fn should_deliver(&self) -> bool {
        let files = self.in_batch.len() + self.done.len();
        (self.bytes_in_batch >= DELIVER_BYTES || files >= DELIVER_FILES) && self.batch.is_ready()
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
