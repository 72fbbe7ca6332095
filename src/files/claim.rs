//! A claim is the small description of a file that a thread takes, so that it can read it with no lock held.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rawzip::FileReader;

use super::pipeline::Job;
use super::read::{self, Opened};
use super::{Content, LeftOut, Problem, Source, paths, zip};

#[derive(Clone)]
pub struct Claim {
    pub source: Source,
    pub storage: Storage,
}

/// Where a file's bytes are.
#[derive(Clone)]
pub enum Storage {
    /// In a regular file at its path.
    File,
    /// In a pipe, a device or standard input, which may keep its reader waiting and can be read only once.
    Stream,
    /// Somewhere in the archive at this path. Opening the claim opens the archive.
    Archive(PathBuf),
    /// In the bytes that the thread read when it made the claim.
    Claimed(Range<usize>),
    /// In a part of an open file.
    Span(Arc<FileReader>, Range<u64>),
    Zip(Arc<zip::Member>),
    /// They will not be read, for this reason.
    Refused(Problem),
}

impl Claim {
    pub fn refused(source: Source, problem: impl Into<Problem>) -> Self {
        Self { source, storage: Storage::Refused(problem.into()) }
    }

    pub fn left_out(&self) -> Option<LeftOut> {
        if let Storage::Refused(Problem::LeftOut(why)) = self.storage { Some(why) } else { None }
    }

    /// Reads the file into `buffer`, unless it is an archive, has more than `most` bytes or is in `claimed`.
    pub fn open<'a>(
        &self,
        job: &Job,
        claimed: &'a [u8],
        buffer: &'a mut Vec<u8>,
        most: usize,
    ) -> Result<Opened<'a>, Problem> {
        buffer.clear();
        match &self.storage {
            Storage::File | Storage::Stream => self.open_path(job, buffer, most),
            Storage::Claimed(range) => Ok(Opened::Whole(&claimed[range.clone()])),
            Storage::Span(file, range) => Ok(read::span(file, range.clone(), buffer, most)?),
            Storage::Zip(member) => Ok(member.open(buffer, most)?),
            Storage::Refused(problem) => Err(problem.clone()),
            Storage::Archive(archive) => Ok(read::file(File::open(archive)?, buffer, most)?),
        }
    }

    fn open_path<'a>(&self, job: &Job, buffer: &'a mut Vec<u8>, most: usize) -> Result<Opened<'a>, Problem> {
        let (path, is_elsewhere) = (self.source.path(), job.filter.is_for_other_shard(&self.source));
        let opened = match self.storage {
            Storage::File if is_elsewhere && !read::is_packed(path) => {
                return Err(Problem::LeftOut(LeftOut::OtherShard));
            }
            Storage::Stream if let Some(open) = job.corpus.open_stream => {
                let stream = open(if self.source.is_stdin() { Path::new("-") } else { path });
                stream.and_then(|stream| read::stream(stream, buffer, most))
            }
            _ => File::open(path).and_then(|file| read::file(file, buffer, most)),
        };
        // A walk takes a file such as `a.tar` only if a glob asks for it. A packed file that is named like an input
        // was asked for by nobody, and is something like a backup or a cache.
        let is_unasked_for = || self.source.is_found() && paths::has_input_extension(path);
        match opened {
            Ok(Opened::Archive(_)) if is_unasked_for() => Err(Problem::Unrelated(Content::Other)),
            Err(error) if read::is_about_packing(&error) && is_unasked_for() => {
                Err(Problem::Unrelated(Content::Other))
            }
            Ok(Opened::Whole(_) | Opened::Large(_)) if is_elsewhere => {
                Err(Problem::LeftOut(LeftOut::OtherShard))
            }
            opened => Ok(opened?),
        }
    }
}

/// Files that several threads claim, one after another. They are numbered from 0, in the order of their records.
pub trait Claims: Sync {
    /// Puts the next few into the empty `claims`, and returns the number of the first, or `None` at the end.
    /// The bytes of a [`Storage::Claimed`] go into `claimed`.
    fn claim(&self, claims: &mut Vec<Claim>, claimed: &mut Vec<u8>) -> Option<usize>;
}

/// Hands out a list one claim at a time, so that a few large or slow files spread over the threads as
/// evenly as many small ones do.
pub struct Listed<'a> {
    claims: &'a [Claim],
    next: AtomicUsize,
}

impl<'a> Listed<'a> {
    pub fn new(claims: &'a [Claim]) -> Self {
        Self { claims, next: 0.into() }
    }
}

impl Claims for Listed<'_> {
    fn claim(&self, claims: &mut Vec<Claim>, _: &mut Vec<u8>) -> Option<usize> {
        let number = self.next.fetch_add(1, Ordering::Relaxed);
        claims.push(self.claims.get(number)?.clone());
        Some(number)
    }
}
