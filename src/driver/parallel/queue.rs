//! Puts the workers' outcomes back in the order of their inputs.

use std::collections::VecDeque;

use super::worker::IndexedResults;
use super::{Input, InputResult};

pub(super) struct Queue<'a, I: Input, R, E> {
    inputs: &'a [I],
    reported: usize,
    /// A place for each input from the first that is not reported.
    early: VecDeque<Option<InputResult<I>>>,
    report: R,
    result: Result<(), E>,
}

impl<'a, I: Input, R: FnMut(&[I], Vec<InputResult<I>>) -> Result<(), E>, E> Queue<'a, I, R, E> {
    pub fn new(inputs: &'a [I], report: R) -> Self {
        Self { inputs, reported: 0, early: VecDeque::new(), report, result: Ok(()) }
    }

    /// The first failure to report, if there was one.
    pub fn into_result(self) -> Result<(), E> {
        self.result
    }

    /// Reports the outcomes that no longer have a gap before them, and returns whether more are wanted.
    pub fn accept(&mut self, delivered: IndexedResults<I>) -> bool {
        for (index, outcome) in delivered {
            let place = index - self.reported;
            self.early.resize_with(self.early.len().max(place + 1), || None);
            self.early[place] = Some(outcome);
        }
        let count = self.early.iter().take_while(|outcome| outcome.is_some()).count();
        if count > 0 && self.result.is_ok() {
            let outcomes = self.early.drain(..count).flatten().collect();
            self.result = (self.report)(&self.inputs[self.reported..][..count], outcomes);
            self.reported += count;
        }
        self.result.is_ok()
    }
}
