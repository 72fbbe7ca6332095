//! Limits the total size of the large inputs that are held at once, however many threads there are.

use std::sync::{Condvar, Mutex};

const UNPOISONED: &str = "nothing panics while it holds the budget";

pub(super) struct Budget {
    most: usize,
    held: Mutex<usize>,
    freed: Condvar,
}

/// A share of a [`Budget`], which is returned when this is dropped.
pub(super) struct Permit<'a> {
    budget: &'a Budget,
    size: usize,
}

impl Budget {
    pub fn new(most: usize) -> Self {
        Self { most, held: Mutex::new(0), freed: Condvar::new() }
    }

    /// Blocks until `size` fits. A size above the whole budget is admitted once nothing else is held.
    pub fn take(&self, size: usize) -> Permit<'_> {
        let is_full = |held: &mut usize| *held > 0 && *held + size > self.most;
        *self.freed.wait_while(self.held.lock().expect(UNPOISONED), is_full).expect(UNPOISONED) += size;
        Permit { budget: self, size }
    }

    fn give_back(&self, size: usize) {
        *self.held.lock().expect(UNPOISONED) -= size;
        self.freed.notify_all();
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.budget.give_back(self.size);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, RecvTimeoutError};
    use std::time::Duration;

    use super::Budget;

    #[test]
    fn what_does_not_fit_waits_until_it_does() {
        for (size, freed_first) in [(4, 1), (8, 2), (99, 2)] {
            let budget = Budget::new(10);
            let mut held = vec![budget.take(6), budget.take(4)];
            let (sender, admitted) = mpsc::channel();
            std::thread::scope(|scope| {
                scope.spawn(|| sender.send(budget.take(size)).unwrap());
                for _ in 0..freed_first {
                    let early = admitted.recv_timeout(Duration::from_millis(50));
                    assert!(matches!(early, Err(RecvTimeoutError::Timeout)), "{size} did not wait");
                    held.pop();
                }
                admitted.recv().unwrap();
            });
        }
    }
}
