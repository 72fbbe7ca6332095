//! Chooses how each source is solved: alone, with its neighbours on the pool, or as an archive.

use std::path::Path;
use std::slice;

use gridjump::{Options, internal};

use super::printer::Printer;
use crate::commands::flags::Threads;
use crate::failure::Failure;
use crate::files::archive::Archive;
use crate::files::filter::Filter;
use crate::files::problem::{Outcome, Problem, Stream};
use crate::files::source::Source;

/// An archive is solved in chunks of this many bytes for each thread, which fill the vector lanes a
/// few times over. Two chunks are held at once.
const CHUNK_BYTES_PER_THREAD: usize = 4 << 20;
const MOST_CHUNK_BYTES: usize = 12 << 20;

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
        let outcome = match source.read_into(&mut Vec::new(), |_| {}) {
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

    /// Only one thread can read an archive. It reads the next chunk while the others solve this one,
    /// and then joins them.
    fn solve_archive(&mut self, path: &Path, stream: Stream, filter: &mut Filter) -> Result<(), Failure> {
        self.threads.start()?;
        self.printer.progress.forget_total();
        let threads = rayon::current_num_threads();
        let chunk_bytes = (threads * CHUNK_BYTES_PER_THREAD).min(MOST_CHUNK_BYTES);
        let mut archive = Archive::new(path, stream);
        let mut members = archive.members(filter);
        let mut next = Chunk::read(&mut members, chunk_bytes);
        while !next.members.is_empty() {
            let chunk = std::mem::take(&mut next);
            // A chunk with a very large member is held alone.
            if threads == 1 || chunk.bytes > 2 * chunk_bytes {
                self.solve_on_pool(&chunk.members)?;
                drop(chunk);
                next = Chunk::read(&mut members, chunk_bytes);
            } else {
                let mut solved = Ok(Vec::new());
                rayon::in_place_scope(|scope| {
                    scope.spawn(|_| solved = self.solve_on_pool(&chunk.members));
                    next = Chunk::read(&mut members, chunk_bytes);
                });
                solved?;
            }
        }
        Ok(())
    }
}

/// Consecutive members of an archive, and roughly the memory that they take.
#[derive(Default)]
struct Chunk {
    members: Vec<Source>,
    bytes: usize,
}

impl Chunk {
    /// Takes `members` until the chunk holds `bytes`, or there are no more.
    fn read(members: &mut impl Iterator<Item = Source>, bytes: usize) -> Self {
        /// A member's bookkeeping and its result, so that tiny members fill a chunk too.
        const OVERHEAD: usize = 1 << 10;
        let mut chunk = Self::default();
        while chunk.bytes < bytes
            && let Some(source) = members.next()
        {
            let contents = if let Source::Member(member) = &source { member.1.len() } else { 0 };
            chunk.bytes += contents + source.path().as_os_str().len() + OVERHEAD;
            chunk.members.push(source);
        }
        chunk
    }
}
