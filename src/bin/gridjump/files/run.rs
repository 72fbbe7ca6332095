//! Runs the library's pipeline with the command's threads, progress line and notes.

use std::ops::ControlFlow;

use gridjump::Options;
use gridjump::files::{Corpus, Event, Record};

use super::streams;
use crate::failure::Failure;
use crate::output::messages;
use crate::output::progress::Progress;
use crate::threads::ThreadCount;

/// Passes the records of `corpus` to `take` in order, until that fails. `format` runs on the solving threads.
pub fn solve(
    corpus: Corpus,
    options: Options,
    threads: ThreadCount,
    progress: &mut Progress,
    format: impl Fn(&Record) -> Vec<u8> + Sync,
    mut take: impl FnMut(Vec<Record>) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let mut result = Ok(());
    let corpus = corpus.streams(streams::open_input).single_threaded(threads == ThreadCount::ONE);
    corpus.solve_with_events(options, format, |event| {
        match event {
            Event::Records(records) => result = progress.above(|| take(records)),
            Event::Found(more) => progress.add_to_total(more),
            Event::Done(more) => progress.advance(more),
            Event::Note(note) => progress.above(|| messages::note(note)),
            Event::NeedsPool => result = threads.start(),
            _ => {}
        }
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    result
}
