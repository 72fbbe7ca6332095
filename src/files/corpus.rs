//! The settings of a run, and the ways to start one.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::filter::{Filter, Glob};
use super::pipeline::{Job, Pipeline};
use super::{Counts, LeftOut, Problem, Record, Shard, Source};
use crate::Options;

/// Opens standard input, a pipe or a device; see [`Corpus::streams`].
pub type OpenStream = fn(&Path) -> io::Result<Box<dyn Read + Send>>;

/// The inputs at or below some paths.
///
/// A path is a file, a folder, a tar, tar.gz or zip archive, or a file or folder inside an archive, such as
/// `corpus.zip/day15`. A folder is walked in sorted order, and an archive in its own. In either, the inputs
/// are the files that are not hidden, and that end in `.txt`, `.in` or `.input` or have no extension.
///
/// A path that cannot be read gets a record with its [`Problem`], and costs no other input its result.
///
/// Callbacks run on one thread at a time, which may be any of the pool's. The other threads may be waiting
/// for them, so a callback must not itself wait for work on the same pool.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Corpus {
    paths: Vec<PathBuf>,
    globs: Vec<Glob>,
    shard: Option<Shard>,
    skips_unrelated: bool,
    takes_answers: bool,
    pub(super) keeps_bytes: bool,
    pub(super) is_single_threaded: bool,
    pub(super) open_stream: Option<OpenStream>,
    pub(super) stop: Arc<AtomicBool>,
}

/// What [`Corpus::solve_with_events`] reports.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// The next records, in input order. Files that are left out or unrelated have records too.
    Records(Vec<Record>),
    /// So many more files have been found. It is `None` for a tar archive, which has no index to count.
    Found(Option<usize>),
    /// So many more files are done. The records of a tar.gz come only later, once its checksum has passed.
    Done(usize),
    /// A remark for the user that is no failure, such as a loop of links. It is safe to print.
    Note(String),
    /// The run is about to use the rayon pool, so a program that sets up its own pool can put that off until
    /// now. This never happens for one input alone, and may happen several times otherwise.
    NeedsPool,
}

impl Corpus {
    /// The inputs at or below `paths`.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// In folders and archives, also takes the files that match a pattern, or leaves out those that match one
    /// with `!` in front. The last match decides.
    pub fn globs(mut self, globs: impl IntoIterator<Item = Glob>) -> Self {
        self.globs.extend(globs);
        self
    }

    /// Takes only the inputs of this shard; `None` takes all.
    pub fn shard(self, shard: impl Into<Option<Shard>>) -> Self {
        Self { shard: shard.into(), ..self }
    }

    /// Makes [`solve`](Self::solve) give no records for [unrelated](Problem::Unrelated) files.
    pub fn skip_unrelated(self, skip: bool) -> Self {
        Self { skips_unrelated: skip, ..self }
    }

    /// Gives the record of each valid input its [`bytes`](Record::bytes).
    pub fn keep_bytes(self, keep: bool) -> Self {
        Self { keeps_bytes: keep, ..self }
    }

    /// Also takes the files that may hold [stored answers](super::answer_files), whatever the globs and the
    /// shard say. That includes every path given. Unless such a file is a valid input, its record in
    /// [`Event::Records`] has its [`bytes`](Record::bytes).
    pub fn answer_files(self, take: bool) -> Self {
        Self { takes_answers: take, ..self }
    }

    /// Does all the work on the calling thread, and never touches a rayon pool.
    pub fn single_threaded(self, is_single_threaded: bool) -> Self {
        Self { is_single_threaded, ..self }
    }

    /// Makes the path `-` mean standard input, named `<stdin>`. `open` is called for it, and for every other
    /// path that is a pipe or a device.
    pub fn streams(self, open: OpenStream) -> Self {
        Self { open_stream: Some(open), ..self }
    }

    /// Ends a run once `stop` is set, as soon as the inputs under way are done.
    pub fn until(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Solves the inputs, and passes their records to `each` in input order until it breaks. Returns the
    /// counts so far, which include the files that got no record.
    pub fn solve(&self, options: Options, mut each: impl FnMut(Record) -> ControlFlow<()> + Send) -> Counts {
        let mut counts = Counts::default();
        self.for_each(Some(options), &mut |record| {
            counts.add(&record);
            match record.result {
                Err(Problem::LeftOut(_)) => ControlFlow::Continue(()),
                Err(Problem::Unrelated(_)) if self.skips_unrelated => ControlFlow::Continue(()),
                _ => each(record),
            }
        });
        counts
    }

    /// Passes the bytes of each file to `each`, in input order, until it breaks. Nothing is parsed, so invalid
    /// and unrelated files are among them.
    pub fn read(&self, mut each: impl FnMut(Source, Result<Vec<u8>, Problem>) -> ControlFlow<()> + Send) {
        self.for_each(None, &mut |record| match (record.bytes, record.result) {
            (Some(bytes), _) => each(record.source, Ok(bytes)),
            (None, Ok(_) | Err(Problem::LeftOut(_))) => ControlFlow::Continue(()),
            (None, Err(problem)) => each(record.source, Err(problem)),
        });
    }

    /// Like [`solve`](Self::solve), for a program that shows progress or prints many records.
    ///
    /// `format` fills in [`Record::formatted`]. It runs on the threads that solve, so that printing in order
    /// has little left to do.
    pub fn solve_with_events(
        &self,
        options: Options,
        format: impl Fn(&Record) -> Vec<u8> + Sync,
        mut on_event: impl FnMut(Event) -> ControlFlow<()> + Send,
    ) {
        let job = Job { corpus: self, filter: self.filter(), options: Some(options), format: &format };
        _ = Pipeline::new(job, &mut on_event).run(&self.paths);
    }

    /// Whether the shard or a glob with `!` leaves out `input`, and which. It need not exist.
    pub fn passes_over(&self, input: &Source) -> Option<LeftOut> {
        let filter = Filter { takes_answers: false, ..self.filter() };
        if input.is_found() && filter.excludes(input.name(), false) {
            return Some(LeftOut::Excluded);
        }
        filter.is_for_other_shard(input).then_some(LeftOut::OtherShard)
    }

    fn for_each(&self, options: Option<Options>, each: &mut (dyn FnMut(Record) -> ControlFlow<()> + Send)) {
        let mut on_event = |event| match event {
            Event::Records(records) => records.into_iter().try_for_each(&mut *each),
            _ => ControlFlow::Continue(()),
        };
        let job = Job { corpus: self, filter: self.filter(), options, format: &|_| Vec::new() };
        _ = Pipeline::new(job, &mut on_event).run(&self.paths);
    }

    fn filter(&self) -> Filter<'_> {
        Filter {
            globs: &self.globs,
            shard: self.shard,
            takes_answers: self.takes_answers,
            ..Filter::default()
        }
    }
}
