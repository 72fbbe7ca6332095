//! Chooses how each source is solved: alone, with its neighbours on the pool, or as an archive.

use std::collections::VecDeque;
use std::ops::RangeFrom;
use std::path::Path;
use std::slice;
use std::sync::{Mutex, MutexGuard};

use gridjump::Options;
use gridjump::internal::{self, InputStream, NextInput};

use super::printer::Printer;
use crate::commands::flags::Threads;
use crate::failure::Failure;
use crate::files::archive::Archive;
use crate::files::filter::Filter;
use crate::files::problem::{Outcome, Problem, Stream};
use crate::files::source::Source;

pub struct Run<'a> {
    pub options: Options,
    pub threads: &'a Threads,
    pub printer: Printer,
}

impl Run<'_> {
    pub fn solve(&mut self, sources: &[Source], filter: &mut Filter) -> Result<(), Failure> {
        self.printer.progress.add_to_total(sources.len());
        // A stream may keep its reader waiting, so everything before it is printed first.
        for group in sources.chunk_by(|one, next| !one.is_stream() && !next.is_stream()) {
            if let [source] = group {
                self.solve_alone(source, filter)?;
                continue;
            }
            let unprinted = self.solve_on_pool(group)?;
            for (source, outcome) in group[group.len() - unprinted.len()..].iter().zip(unprinted) {
                match outcome {
                    Err(Problem::Archive(_)) => self.solve_alone(source, filter)?,
                    _ => self.printer.print(slice::from_ref(source), vec![outcome])?,
                }
            }
        }
        Ok(())
    }

    /// This is all that `gridjump solve FILE` runs, so it starts no pool and sets up no batch.
    fn solve_alone(&mut self, source: &Source, filter: &mut Filter) -> Result<(), Failure> {
        let outcome = match source.read_all().map_err(|problem| source.classify(problem)) {
            Err(Problem::Archive(Some(stream))) => return self.solve_archive(source.path(), stream, filter),
            Err(problem) => Err(problem),
            Ok(bytes) => self.threads.solver(self.options).solve(bytes).map_err(Problem::from),
        };
        Ok(self.printer.print(slice::from_ref(source), vec![outcome])?)
    }

    /// Prints the outcomes as they come, until a source turns out to be an archive. Its members must be
    /// printed next, so its outcome and all later ones are returned instead.
    fn solve_on_pool(&mut self, sources: &[Source]) -> Result<Vec<Outcome>, Failure> {
        self.threads.start()?;
        let mut unprinted = Vec::new();
        internal::solve_in_order(sources, self.options, |sources, mut outcomes| {
            let is_plain = |outcome: &&Outcome| !matches!(outcome, Err(Problem::Archive(_)));
            let count = if unprinted.is_empty() { outcomes.iter().take_while(is_plain).count() } else { 0 };
            unprinted.extend(outcomes.drain(count..));
            if count > 0 { self.printer.print(&sources[..count], outcomes) } else { Ok(()) }
        })?;
        Ok(unprinted)
    }

    fn solve_archive(&mut self, path: &Path, stream: Stream, filter: &mut Filter) -> Result<(), Failure> {
        self.threads.start()?;
        self.printer.progress.forget_total();
        let archive = Mutex::new((Archive::new(path, stream, filter), 0..));
        let members = SharedArchive { archive, unprinted: Mutex::default() };
        Ok(internal::solve_stream(&members, self.options, |outcomes| {
            let sources: Vec<_> =
                members.unprinted.lock().expect(UNPOISONED).drain(..outcomes.len()).collect();
            self.printer.print(&sources, outcomes)
        })?)
    }
}

const UNPOISONED: &str = "reading an archive does not panic";

/// An archive that the threads take turns to read. Each reads a member into its own buffer and parses it
/// at once, while the bytes are still in its cache.
struct SharedArchive<'a, 'globs> {
    /// The archive, and the indices that its next members get.
    archive: Mutex<(Archive<'a, 'globs>, RangeFrom<usize>)>,
    /// The names of the members that have been read but not printed, in order. They have a lock of their
    /// own, so that printing never waits for a slow stream.
    unprinted: Mutex<VecDeque<Source>>,
}

impl InputStream for SharedArchive<'_, '_> {
    type Problem = Problem;

    fn read_next<'a>(
        &'a self,
        buffer: &'a mut Vec<u8>,
        admit: impl FnOnce(usize),
    ) -> Option<NextInput<'a, Problem>> {
        let (archive, indices) = &mut *lock_soon(&self.archive);
        let (source, read) = archive.read_next(buffer, admit)?;
        self.unprinted.lock().expect(UNPOISONED).push_back(source);
        Some((indices.next()?, read.map(|()| &buffer[..])))
    }
}

/// Locks `mutex`, trying for a short while before it blocks. Reading a member takes a few microseconds,
/// which is far less than it costs to put a thread to sleep and wake it again.
fn lock_soon<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    const TRIES: usize = 100;
    for _ in 0..TRIES {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(_) => std::thread::yield_now(),
        }
    }
    mutex.lock().expect(UNPOISONED)
}
