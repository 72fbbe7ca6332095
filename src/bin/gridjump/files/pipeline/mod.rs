//! The one way from paths to outcomes, for every command and every source.
//!
//! ```text
//! paths -> claim -> read -> unpack -> solve -> prepare -> write in order
//!                   \_____ on each thread, with no lock ____/
//! ```
//!
//! Only claiming and writing are serial. A pass runs over a list of files until it meets one that needs
//! all the threads or may keep them waiting: an archive or a stream. That is handled next, and a new pass
//! takes the rest. So the order of the records never depends on the number of threads.

mod job;
mod named_members;
mod worker;

use std::io::{BufReader, Cursor, Read};
use std::path::PathBuf;

use gridjump::{Budget, Solver};

pub use self::job::{Collected, Handled, Job, Sink};
use self::worker::Pass;
use super::claim::{Claim, Claims, Listed, Place};
use super::filter::Filter;
use super::problem::{InputProblem, LeftOut};
use super::read::{Archive, Opened};
use super::source::Source;
use super::tar::{Ending, TarFile, TarStream};
use super::{discover, zip};
use crate::failure::Failure;
use crate::in_order::InOrder;
use crate::output::progress::Progress;
use crate::output::{escape, messages};

/// How many files each thread may have begun beyond the first that is not yet written.
const WINDOW_PER_THREAD: usize = 2048;
/// The decoder is slower for the first 32 KiB of each call, whose matches reach back into its own window.
const INFLATE_BYTES: usize = 192 << 10;

pub struct Pipeline<'a> {
    job: Job<'a>,
    sink: &'a mut dyn Sink,
    progress: &'a mut Progress,
}

impl<'a> Pipeline<'a> {
    pub fn new(job: Job<'a>, sink: &'a mut dyn Sink, progress: &'a mut Progress) -> Self {
        Self { job, sink, progress }
    }

    /// Gives the sink every file at or below `paths`.
    pub fn run(&mut self, paths: &[PathBuf]) -> Result<(), Failure> {
        let claims = discover::claims(paths, &self.job.filter, self.job.threads)?;
        let members = named_members::read(&claims, self.job, |archive, job| {
            let mut found = Collected::default();
            Pipeline::new(job, &mut found, self.progress).run_alone(archive)?;
            Ok(found.files)
        })?;
        let mut members = members.into_iter();
        let is_member = |claim: &Claim| matches!(claim.place, Place::Archive(_));
        for group in claims.chunk_by(|one, next| is_member(one) == is_member(next)) {
            if is_member(&group[0]) {
                self.write(members.by_ref().take(group.len()).collect())?;
            } else {
                self.run_list(group)?;
            }
        }
        Ok(())
    }

    fn run_list(&mut self, mut claims: &[Claim]) -> Result<(), Failure> {
        self.progress.add_to_total(claims.iter().filter(|claim| !claim.is_left_out()).count());
        loop {
            let done = if claims.len() > 1 { self.run_pass(&Listed::new(claims), claims.len())? } else { 0 };
            let Some((next, rest)) = claims[done..].split_first() else { return Ok(()) };
            self.run_alone(next)?;
            claims = rest;
        }
    }

    /// Handles up to `most` files on all threads, and returns how many were written.
    fn run_pass(&mut self, claims: &dyn Claims, most: usize) -> Result<usize, Failure> {
        let job = self.job;
        let available = job.threads.count();
        let threads = available.min(most);
        let mut write = |files| self.write(files);
        let order = InOrder::new(WINDOW_PER_THREAD * threads, &mut write);
        let (text_budget, table_budget) = (Budget::new(threads), Budget::new(threads));
        let pass = Pass { job, claims, order: &order, text_budget, table_budget };
        job.threads.run(threads, &|| {
            // A large warehouse may take a second thread only if there are two for each file.
            let solver = Solver::new(job.options);
            pass.work(if available / 2 >= most { solver } else { solver.single_threaded() });
        })?;
        order.finish()
    }

    /// This is all that `gridjump solve FILE` runs, so it starts no pool and sets up no batch.
    fn run_alone(&mut self, claim: &Claim) -> Result<(), Failure> {
        let (job, mut buffer, mut kept) = (self.job, Vec::new(), None);
        let mut solve = |bytes: &[u8]| {
            kept = job.admit(claim, bytes)?;
            Ok(job.threads.solver(job.options).solve(bytes)?)
        };
        let outcome = match claim.open(&job.filter, &[], &mut buffer, Budget::new(1).share()) {
            Ok(Opened::Whole(bytes)) => solve(bytes),
            Ok(Opened::Large(large)) => {
                (large.read)().map_err(InputProblem::from).and_then(|bytes| solve(&bytes))
            }
            Ok(Opened::Archive(archive)) => return self.run_archive(&claim.source, archive),
            Err(problem) => Err(problem),
        };
        self.write(vec![job.conclude(claim.source.clone(), outcome, kept)])
    }

    fn run_archive(&mut self, source: &Source, archive: Archive) -> Result<(), Failure> {
        let mut filter = self.job.filter;
        filter.shard = filter.shard.filter(|_| filter.is_split(source));
        let most = Budget::new(self.job.threads.count()).share();
        let failed = |error: std::io::Error| Some(InputProblem::Unlisted(error.into()));
        let problem = match archive {
            Archive::Zip(file) => {
                let mut claims = Vec::new();
                let listed = zip::list(file, |member| claims.extend(zip_claim(source, &filter, member)));
                self.run_list(&claims)?;
                let is_empty = !claims.iter().any(Claim::is_for_some_shard);
                listed.map_or_else(failed, |()| is_empty.then_some(InputProblem::NoInputs))
            }
            Archive::TarFile(file) => match TarFile::new(file, source, filter) {
                Ok(members) => self.run_tar(&members).map(|()| concluded(source, members.finish()))?,
                Err(error) => failed(error),
            },
            Archive::TarStream(mut stream) => {
                let members = TarStream::new(&mut stream, source, filter, most);
                self.run_tar(&members)?;
                concluded(source, members.finish())
            }
            Archive::TarGzip(start, mut gzip) => {
                gzip.allows_trailing_text = true;
                let mut stream = Cursor::new(start).chain(BufReader::with_capacity(INFLATE_BYTES, &mut gzip));
                let members = TarStream::new(&mut stream, source, filter, most);
                self.sink.hold();
                self.run_tar(&members)?;
                let mut ending = members.finish_gzip();
                ending.has_trailing_bytes |= gzip.has_trailing_text;
                self.progress.above(|| self.sink.release(ending.is_trusted))?;
                concluded(source, ending)
            }
        };
        let record = problem.map(|problem| self.job.conclude(source.clone(), Err(problem), None));
        record.map_or(Ok(()), |record| self.write(vec![record]))
    }

    fn run_tar(&mut self, members: &dyn Claims) -> Result<(), Failure> {
        self.progress.forget_total();
        self.run_pass(members, usize::MAX).map(drop)
    }

    fn write(&mut self, files: Vec<Handled>) -> Result<(), Failure> {
        let count =
            files.iter().filter(|file| !matches!(file.outcome, Err(InputProblem::LeftOut(_)))).count();
        self.progress.above(|| self.sink.take(files))?;
        self.progress.advance(count);
        Ok(())
    }
}

fn zip_claim(archive: &Source, filter: &Filter, member: zip::Member) -> Option<Claim> {
    // Some tools on Windows write backslashes, against the format's rules.
    let name = Vec::from_iter(member.name.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }));
    let (source, left_out) = filter.member(archive, &name).filter(|_| !name.ends_with(b"/"))?;
    Some(match member.is_link.then_some(LeftOut::Link).or(left_out) {
        Some(why) => Claim::refused(source, InputProblem::LeftOut(why)),
        None => Claim { source, place: Place::Zip(member.into()) },
    })
}

/// Notes any bytes after a tar archive's end, and returns its problem.
fn concluded(archive: &Source, ending: Ending) -> Option<InputProblem> {
    if ending.has_trailing_bytes {
        messages::note(format_args!(
            "{}: ignored the bytes after the archive's end",
            escape::path(archive.path())
        ));
    }
    ending.problem
}
