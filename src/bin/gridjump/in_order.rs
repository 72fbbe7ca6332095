//! Puts what several threads have made back in order, and keeps them from running far ahead.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex};

use crate::failure::Failure;

const UNPOISONED: &str = "writing does not panic";

/// Takes each run of consecutive items. An error ends the work.
pub type Write<'a, T> = &'a mut (dyn FnMut(Vec<T>) -> Result<(), Failure> + Send);

/// Items are numbered from 0, and each is written once all those before it have been.
pub struct InOrder<'a, T> {
    /// How far beyond the first unwritten item a thread may work. This bounds what waits behind a slow one.
    window: usize,
    written: AtomicUsize,
    /// No item from this number on is wanted.
    end: AtomicUsize,
    queue: Mutex<Queue<'a, T>>,
    moved: Condvar,
}

struct Queue<'a, T> {
    /// A slot for each item from the first unwritten one onward.
    slots: VecDeque<Option<T>>,
    write: Write<'a, T>,
    result: Result<(), Failure>,
}

impl<'a, T> InOrder<'a, T> {
    pub fn new(window: usize, write: Write<'a, T>) -> Self {
        let queue = Mutex::new(Queue { slots: VecDeque::new(), write, result: Ok(()) });
        Self { window, written: 0.into(), end: usize::MAX.into(), queue, moved: Condvar::new() }
    }

    pub fn is_wanted(&self, number: usize) -> bool {
        number < self.end.load(Relaxed)
    }

    pub fn is_far_ahead(&self, number: usize) -> bool {
        self.is_wanted(number) && number >= self.written.load(Relaxed) + self.window
    }

    /// Waits until `number` is no longer far ahead. The caller must have delivered all that it holds.
    pub fn wait_for(&self, number: usize) {
        if self.is_far_ahead(number) {
            let queue = self.queue.lock().expect(UNPOISONED);
            drop(self.moved.wait_while(queue, |_| self.is_far_ahead(number)));
        }
    }

    /// Ends the work before the item `number`, which the caller will not deliver.
    pub fn end_at(&self, number: usize) {
        let _queue = self.queue.lock().expect(UNPOISONED);
        self.end.fetch_min(number, Relaxed);
        self.moved.notify_all();
    }

    pub fn deliver(&self, items: impl IntoIterator<Item = (usize, T)>) {
        let queue = &mut *self.queue.lock().expect(UNPOISONED);
        let written = self.written.load(Relaxed);
        for (number, item) in items {
            let slot = number - written;
            queue.slots.resize_with(queue.slots.len().max(slot + 1), || None);
            queue.slots[slot] = Some(item);
        }
        let count = queue.slots.iter().take_while(|slot| slot.is_some()).count();
        if count == 0 || queue.result.is_err() {
            return;
        }
        let mut ready = Vec::with_capacity(count);
        ready.extend(queue.slots.drain(..count).flatten());
        queue.result = (queue.write)(ready);
        self.written.store(written + count, Relaxed);
        if queue.result.is_err() {
            self.end.store(0, Relaxed);
        }
        self.moved.notify_all();
    }

    /// Returns how many items were written.
    pub fn finish(self) -> Result<usize, Failure> {
        self.queue.into_inner().expect(UNPOISONED).result.map(|()| self.written.into_inner())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn threads_wait_behind_a_slow_item_and_all_is_written_in_order() {
        let (next, mut all) = (AtomicUsize::new(1), Vec::new());
        let mut write = |items| {
            all.extend(items);
            Ok(())
        };
        let order = InOrder::new(10, &mut write);
        std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| {
                    while let number @ ..100 = next.fetch_add(1, Relaxed) {
                        order.wait_for(number);
                        order.deliver([(number, number)]);
                    }
                });
            }
            std::thread::sleep(Duration::from_millis(100));
            let begun = next.load(Relaxed);
            order.deliver([(0, 0)]);
            assert!(begun <= 10 + 3, "{begun}");
        });
        assert!(matches!(order.finish(), Ok(100)));
        assert_eq!(all, Vec::from_iter(0..100));
    }
}
