//! Puts what several threads have made back in order, and keeps them from running far ahead.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Takes each run of consecutive items. A break ends the work.
pub type Write<'a, T> = &'a mut (dyn FnMut(Vec<T>) -> ControlFlow<()> + Send);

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
    flow: ControlFlow<()>,
}

impl<'a, T> InOrder<'a, T> {
    pub fn new(window: usize, write: Write<'a, T>) -> Self {
        let queue = Mutex::new(Queue { slots: VecDeque::new(), write, flow: ControlFlow::Continue(()) });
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
            let queue = self.lock();
            drop(self.moved.wait_while(queue, |_| self.is_far_ahead(number)));
        }
    }

    /// Ends the work before the item `number`, which the caller will not deliver.
    pub fn end_at(&self, number: usize) {
        let _queue = self.lock();
        self.end.fetch_min(number, Relaxed);
        self.moved.notify_all();
    }

    pub fn deliver(&self, items: impl IntoIterator<Item = (usize, T)>) {
        let queue = &mut *self.lock();
        let written = self.written.load(Relaxed);
        for (number, item) in items {
            let slot = number - written;
            queue.slots.resize_with(queue.slots.len().max(slot + 1), || None);
            queue.slots[slot] = Some(item);
        }
        let count = queue.slots.iter().take_while(|slot| slot.is_some()).count();
        if count == 0 || queue.flow.is_break() {
            return;
        }
        let mut ready = Vec::with_capacity(count);
        ready.extend(queue.slots.drain(..count).flatten());
        queue.flow = (queue.write)(ready);
        self.written.store(written + count, Relaxed);
        if queue.flow.is_break() {
            self.end.store(0, Relaxed);
        }
        self.moved.notify_all();
    }

    /// Returns how many items were written.
    pub fn finish(self) -> ControlFlow<(), usize> {
        self.lock().flow.map_continue(|()| self.written.load(Relaxed))
    }

    /// If `write` has panicked, the other threads must still be able to end.
    fn lock(&self) -> MutexGuard<'_, Queue<'a, T>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use super::*;

    #[test]
    fn threads_wait_behind_a_slow_item_and_all_is_written_in_order() {
        const WINDOW: usize = 10;
        const THREADS: usize = 3;
        let (next, mut all) = (AtomicUsize::new(1), Vec::new());
        let mut write = |items| {
            all.extend(items);
            ControlFlow::Continue(())
        };
        let order = InOrder::new(WINDOW, &mut write);
        let too_early = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            for _ in 0..THREADS {
                scope.spawn(|| {
                    while let number @ ..100 = next.fetch_add(1, Relaxed) {
                        order.wait_for(number);
                        too_early.fetch_add((number >= order.written.load(Relaxed) + WINDOW).into(), Relaxed);
                        order.deliver([(number, number)]);
                    }
                });
            }
            // The first item is held back until every thread has taken one beyond the window.
            while next.load(Relaxed) < WINDOW + THREADS {
                std::thread::yield_now();
            }
            order.deliver([(0, 0)]);
        });
        assert_eq!((order.finish(), too_early.into_inner()), (ControlFlow::Continue(100), 0));
        assert_eq!(all, Vec::from_iter(0..100));
    }
}
