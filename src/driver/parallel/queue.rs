//! Puts the workers' results back in the order of their inputs.

use std::collections::VecDeque;

pub(super) struct Queue<T, R, E> {
    /// How many results have been reported.
    reported: usize,
    /// A slot for each input from the first unreported one onward, filled once its result has arrived.
    waiting: VecDeque<Option<T>>,
    report: R,
    result: Result<(), E>,
}

impl<T, R: FnMut(Vec<T>) -> Result<(), E>, E> Queue<T, R, E> {
    pub fn new(report: R) -> Self {
        Self { reported: 0, waiting: VecDeque::new(), report, result: Ok(()) }
    }

    /// The first error that `report` returned, if there was one.
    pub fn into_result(self) -> Result<(), E> {
        self.result
    }

    /// Takes results with their inputs' indices, and reports all those whose predecessors have arrived.
    /// Returns whether more are wanted.
    pub fn accept(&mut self, results: Vec<(usize, T)>) -> bool {
        for (index, result) in results {
            let slot = index - self.reported;
            self.waiting.resize_with(self.waiting.len().max(slot + 1), || None);
            self.waiting[slot] = Some(result);
        }
        let count = self.waiting.iter().take_while(|result| result.is_some()).count();
        if count > 0 && self.result.is_ok() {
            self.result = (self.report)(self.waiting.drain(..count).flatten().collect());
            self.reported += count;
        }
        self.result.is_ok()
    }
}
