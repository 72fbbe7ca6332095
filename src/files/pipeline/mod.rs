//! The one way from paths to records, for every caller and every kind of source.
//!
//! ```text
//! paths -> claim -> read -> unpack -> solve -> format -> write in order
//!                   \____ on each thread, with no lock ____/
//! ```
//!
//! Only claiming and writing are serial. A pass runs over a list of files until it meets one that needs
//! all the threads or may keep them waiting: an archive or a stream. That is handled next, and a new pass
//! takes the rest. So the order of the records never depends on the number of threads.
//!
//! A function here returns `Break` if the caller has ended the run.

mod held;
mod in_order;
mod job;
mod named_members;
mod worker;

use std::io::{BufReader, Cursor, Read};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

use rayon::prelude::*;

use self::held::HeldRecords;
use self::in_order::InOrder;
pub use self::job::Job;
use self::job::UNSOLVED;
use self::worker::ParallelPass;
use super::claim::{Claim, Claims, Listed, Storage};
use super::discover::Discovered;
use super::members::Members;
use super::read::{self, Archive, Opened};
use super::tar::{Ending, TarFile, TarStream};
use super::{Event, Problem, Record, Source, escape, zip};
use crate::{Budget, Solver};

/// How many files each thread may have begun beyond the first that is not yet written.
const WINDOW_PER_THREAD: usize = 2048;
/// The same, if the records that wait hold their inputs' bytes.
const WINDOW_WITH_BYTES: usize = 64;
/// The decoder is slower for the first 32 KiB of each call, whose matches reach back into its own window.
const INFLATE_BYTES: usize = 192 << 10;

type OnEvent<'a> = &'a mut (dyn FnMut(Event) -> ControlFlow<()> + Send);

pub struct Pipeline<'a> {
    job: Job<'a>,
    on_event: OnEvent<'a>,
}

impl<'a> Pipeline<'a> {
    pub fn new(job: Job<'a>, on_event: OnEvent<'a>) -> Self {
        Self { job, on_event }
    }

    /// Gives a record to every file at or below `paths`.
    pub fn run(&mut self, paths: &[PathBuf]) -> ControlFlow<()> {
        let job = self.job;
        let add = |discovered: Discovered, path: &PathBuf| discovered.with(path, &job);
        let Discovered { claims, mut notes } = if paths.len() > 1 && self.threads()? > 1 {
            paths.par_iter().fold(Discovered::default, add).reduce_with(Discovered::join).unwrap_or_default()
        } else {
            paths.iter().fold(Discovered::default(), add)
        };
        notes.sort();
        notes.into_iter().try_for_each(|note| self.emit(Event::Note(note)))?;

        let named_members = self.read_named_members(&claims)?;
        let is_member = |claim: &Claim| matches!(claim.storage, Storage::Archive(_));
        for group in claims.chunk_by(|one, next| is_member(one) == is_member(next)) {
            if is_member(&group[0]) {
                self.write_named_members(group, &named_members)?;
            } else {
                self.run_list(group)?;
            }
        }
        Continue(())
    }

    fn run_list(&mut self, mut claims: &[Claim]) -> ControlFlow<()> {
        self.emit(Event::Found(Some(claims.iter().filter(|claim| claim.left_out().is_none()).count())))?;
        loop {
            let done = if claims.len() > 1 { self.run_pass(&Listed::new(claims), claims.len())? } else { 0 };
            let Some((next, rest)) = claims[done..].split_first() else { return Continue(()) };
            self.run_alone(next)?;
            claims = rest;
        }
    }

    /// Handles up to `most` files on all threads, and returns how many were written.
    fn run_pass(&mut self, claims: &dyn Claims, most: usize) -> ControlFlow<(), usize> {
        let (job, available) = (self.job, self.threads()?);
        let threads = available.min(most);
        let window = if job.keeps_inputs() { WINDOW_WITH_BYTES } else { WINDOW_PER_THREAD };
        let mut write = |records| self.write(records);
        let order = InOrder::new(window * threads, &mut write);
        let pass = ParallelPass {
            job,
            claims,
            order: &order,
            budget: Budget::new(threads),
            portion: most.div_ceil(threads),
        };
        let work = || pass.work(Solver::for_batch(job.options.unwrap_or_default(), most, available));
        if threads == 1 {
            work();
        } else {
            rayon::in_place_scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| work()));
                work();
            });
        }
        if job.is_stopped() { Break(()) } else { order.finish() }
    }

    /// This is all that runs for one file alone, so it starts no pool and sets up no batch.
    fn run_alone(&mut self, claim: &Claim) -> ControlFlow<()> {
        let (job, mut buffer, mut kept) = (self.job, Vec::new(), None);
        let mut solve = |bytes: &[u8]| {
            kept = job.admit(claim, bytes)?;
            let options = job.options.filter(|_| job.solves(&claim.source)).ok_or(UNSOLVED)?;
            let is_alone = job.corpus.is_single_threaded
                || rayon::current_thread_index().is_some() && rayon::current_num_threads() == 1;
            Ok(Solver::for_batch(options, 1, if is_alone { 1 } else { 2 }).solve(bytes)?)
        };
        let result = match claim.open(&job, &[], &mut buffer, Budget::new(1).share()) {
            Ok(Opened::Whole(bytes)) => solve(bytes),
            Ok(Opened::Large(large)) => (large.read)().map_err(Problem::from).and_then(|bytes| solve(&bytes)),
            Ok(Opened::Archive(archive)) => return self.run_archive(&claim.source, archive),
            Err(problem) => Err(problem),
        };
        self.write(vec![job.conclude(claim.source.clone(), result, kept)])
    }

    /// `root` names the archive, or the folder in it that the filter takes.
    fn run_archive(&mut self, root: &Source, archive: Archive) -> ControlFlow<()> {
        let mut filter = self.job.filter;
        filter.shard = filter.shard.filter(|_| filter.is_split(root));
        let (mut members, most) = (Members::new(root, filter), Budget::new(self.threads()?).share());
        let ending = match archive {
            Archive::Zip(file) => {
                let mut claims = Vec::new();
                let listed = zip::list(file, &mut members, &mut claims);
                self.run_list(&claims)?;
                listed.map_or_else(Ending::unlisted, |()| Ending::with(members.finish()))
            }
            Archive::TarFile(file) => match TarFile::new(file, members, filter.takes_most()) {
                Ok(members) => self.run_tar(&members).map_continue(|()| members.finish())?,
                Err(error) => Ending::unlisted(error),
            },
            Archive::TarStream(mut stream) => {
                let members = TarStream::new(&mut stream, members, most);
                self.run_tar(&members)?;
                members.finish()
            }
            Archive::TarGzip(start, mut gzip) => {
                gzip.allows_trailing_text = true;
                let mut stream = Cursor::new(start).chain(BufReader::with_capacity(INFLATE_BYTES, &mut gzip));
                let ending = self.run_tar_gzip(root, TarStream::new(&mut stream, members, most))?;
                Ending { has_trailing_bytes: ending.has_trailing_bytes || gzip.has_trailing_text, ..ending }
            }
        };
        if ending.has_trailing_bytes {
            let root = escape::path(root.path());
            self.emit(Event::Note(format!("{root}: ignored the bytes after the archive's end")))?;
        }
        let record = ending.problem.map(|problem| self.job.conclude(root.clone(), Err(problem), None));
        record.map_or(Continue(()), |record| self.write(vec![record]))
    }

    fn run_tar(&mut self, members: &dyn Claims) -> ControlFlow<()> {
        self.emit(Event::Found(None))?;
        self.run_pass(members, usize::MAX).map_continue(drop)
    }

    /// Passes on no record until the checksum of the gzip data has passed.
    fn run_tar_gzip(&mut self, root: &Source, members: TarStream) -> ControlFlow<(), Ending> {
        let (mut held, mut pushed) = (HeldRecords::new(), Ok(()));
        let mut hold = |record| {
            if pushed.is_ok() {
                pushed = held.push(record);
            }
        };
        self.divert(self.job, &mut hold, |pipeline| pipeline.run_tar(&members))?;
        let opened = members.finish_gzip().and_then(|ending| {
            Ok((ending, pushed.and_then(|()| held.release(root)).map_err(read::in_temporary_folder)?))
        });
        let (ending, mut records) = match opened {
            Ok(opened) => opened,
            Err(error) => return Continue(Ending::unlisted(error)),
        };
        loop {
            let group =
                records.by_ref().take(WINDOW_WITH_BYTES).map(|it| it.map(|it| self.job.formatted(it)));
            match group.collect::<Result<Vec<_>, _>>() {
                Ok(group) if group.is_empty() => return Continue(ending),
                Ok(group) => self.emit(Event::Records(group))?,
                Err(error) => return Continue(Ending::unlisted(error)),
            }
        }
    }

    /// Calls `run` with a pipeline for `job` whose records go to `take`, unformatted.
    fn divert(
        &mut self,
        job: Job,
        take: &mut (dyn FnMut(Record) + Send),
        run: impl FnOnce(&mut Pipeline) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut on_event = |event| {
            let Event::Records(records) = event else { return self.emit(event) };
            records.into_iter().for_each(&mut *take);
            Continue(())
        };
        run(&mut Pipeline::new(Job { format: &|_| Vec::new(), ..job }, &mut on_event))
    }

    /// How many threads may work. Asking rayon starts its global pool, so the caller is told first.
    fn threads(&mut self) -> ControlFlow<(), usize> {
        if self.job.corpus.is_single_threaded {
            return Continue(1);
        }
        self.emit(Event::NeedsPool).map_continue(|()| rayon::current_num_threads())
    }

    fn write(&mut self, records: Vec<Record>) -> ControlFlow<()> {
        let done = records.iter().filter(|record| !matches!(record.result, Err(Problem::LeftOut(_)))).count();
        self.emit(Event::Records(records))?;
        self.emit(Event::Done(done))
    }

    fn emit(&mut self, event: Event) -> ControlFlow<()> {
        if self.job.is_stopped() { Break(()) } else { (self.on_event)(event) }
    }
}
