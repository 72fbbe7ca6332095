//! A claim is the small description of a file that a thread takes, so that it can read it with no lock held.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rawzip::FileReader;

use super::filter::Filter;
use super::problem::{Content, InputProblem, LeftOut};
use super::read::{self, Opened};
use super::source::{self, Source};
use super::{layouts, zip};

#[derive(Clone)]
pub struct Claim {
    pub source: Source,
    pub place: Place,
}

/// Where a file's bytes are.
#[derive(Clone)]
pub enum Place {
    /// In a regular file at its path.
    File,
    /// In a pipe, a device or standard input, which may keep its reader waiting and can be read only once.
    Stream,
    /// Somewhere in the archive at this path.
    Archive(PathBuf),
    /// In the bytes that the thread read when it made the claim.
    Claimed(Range<usize>),
    /// In a part of an open file.
    Span(Arc<FileReader>, Range<u64>),
    Zip(Box<zip::Member>),
    /// They will not be read, for this reason.
    Nowhere(InputProblem),
}

impl Claim {
    pub fn refused(source: Source, problem: impl Into<InputProblem>) -> Self {
        Self { source, place: Place::Nowhere(problem.into()) }
    }

    pub fn is_left_out(&self) -> bool {
        matches!(self.place, Place::Nowhere(InputProblem::LeftOut(_)))
    }

    /// Whether this run takes the file, or one with another `--shard` does.
    pub fn is_for_some_shard(&self) -> bool {
        !matches!(self.place, Place::Nowhere(InputProblem::LeftOut(why)) if why != LeftOut::OtherShard)
    }

    /// Reads the file into `buffer`, unless it is an archive, has more than `most` bytes or is in `claimed`.
    pub fn open<'a>(
        &self,
        filter: &Filter,
        claimed: &'a [u8],
        buffer: &'a mut Vec<u8>,
        most: usize,
    ) -> Result<Opened<'a>, InputProblem> {
        buffer.clear();
        match &self.place {
            Place::File | Place::Stream => self.open_path(filter, buffer, most),
            Place::Claimed(range) => Ok(Opened::Whole(&claimed[range.clone()])),
            Place::Span(file, range) => Ok(read::span(file, range.clone(), buffer, most)?),
            Place::Zip(member) => Ok(member.open(buffer, most)?),
            Place::Nowhere(problem) => Err(problem.clone()),
            Place::Archive(_) => Err(io::Error::from(ErrorKind::NotADirectory).into()),
        }
    }

    fn open_path<'a>(
        &self,
        filter: &Filter,
        buffer: &'a mut Vec<u8>,
        most: usize,
    ) -> Result<Opened<'a>, InputProblem> {
        let (path, is_elsewhere) = (self.source.path(), filter.is_for_other_shard(&self.source));
        let opened = match self.place {
            Place::File if is_elsewhere && !read::is_packed(path) => {
                return Err(InputProblem::LeftOut(LeftOut::OtherShard));
            }
            _ if self.source.is_stdin() => {
                source::prompt_on_terminal();
                read::stdin(buffer, most)
            }
            _ => File::open(path).and_then(|file| read::file(file, buffer, most)),
        };
        // A packed file with an extension such as `.tar` or `.zip` was asked for by a glob. Any other that
        // a walk has met is something like a backup or a cache.
        let is_met_by_chance = || self.source.is_found() && layouts::has_input_extension(path);
        match opened {
            Ok(Opened::Archive(_)) if is_met_by_chance() => Err(InputProblem::Unrelated(Content::Other)),
            Err(error) if read::is_about_packing(&error) && is_met_by_chance() => {
                Err(InputProblem::Unrelated(Content::Other))
            }
            Ok(Opened::Whole(_) | Opened::Large(_)) if is_elsewhere => {
                Err(InputProblem::LeftOut(LeftOut::OtherShard))
            }
            opened => Ok(opened?),
        }
    }
}

/// Files that several threads claim in turn. They are numbered from 0, in the order of their records.
pub trait Claims: Sync {
    /// Puts the next few into the empty `claims`, and returns the number of the first, or `None` at the end.
    /// The bytes of a [`Place::Claimed`] go into `claimed`.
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
