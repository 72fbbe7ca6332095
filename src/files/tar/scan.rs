//! The progress through an archive's members, which is the same for a file and for a stream.

use std::io::{self, Read};

use super::header::{self, Header, Kind, Next};
use crate::files::claim::{Claim, Storage};
use crate::files::members::Members;
use crate::files::{LeftOut, Problem, escape, paths, read};

pub struct MemberScan<'a> {
    members: Members<'a>,
    /// How many claims have been handed out.
    claimed: usize,
    has_trailing_bytes: bool,
    /// This is set at the end, whether that is the proper one or an error.
    end: Option<io::Result<()>>,
}

/// How an archive ended.
pub struct Ending {
    pub has_trailing_bytes: bool,
    pub problem: Option<Problem>,
}

impl Ending {
    pub fn with(problem: Option<Problem>) -> Self {
        Self { has_trailing_bytes: false, problem }
    }

    pub fn unlisted(error: io::Error) -> Self {
        Self::with(Some(Problem::Unlisted(error.into())))
    }
}

impl<'a> MemberScan<'a> {
    pub fn new(members: Members<'a>) -> Self {
        Self { members, claimed: 0, has_trailing_bytes: false, end: None }
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    pub fn error(&self) -> Option<&io::Error> {
        self.end.as_ref()?.as_ref().err()
    }

    pub fn fail(&mut self, error: io::Error) {
        self.end = Some(Err(error));
    }

    /// Reads the next member's header, or else ends the scan.
    pub fn next_header(&mut self, stream: &mut dyn Read) -> Option<Header> {
        match header::read_next(stream) {
            Ok(Next::Member(header)) => return Some(header),
            Ok(Next::End { has_trailing_bytes }) => {
                (self.has_trailing_bytes, self.end) = (has_trailing_bytes, Some(Ok(())))
            }
            Err(error) => self.fail(error),
        }
        None
    }

    /// The claim to the member with this `header`, unless it is hidden or no file. `locate` is called with
    /// its size only if its bytes are wanted.
    pub fn claim(
        &mut self,
        header: &Header,
        locate: impl FnOnce(usize) -> io::Result<Storage>,
    ) -> io::Result<Option<Claim>> {
        let by_kind = match header.kind {
            Kind::NoFile => return Ok(None),
            Kind::Link => Some(LeftOut::Link),
            Kind::Special => Some(LeftOut::SpecialFile),
            _ => None,
        };
        let Some((source, left_out)) = self.members.choose(&header.name, by_kind) else { return Ok(None) };
        let size = match header.kind {
            Kind::Sparse(size) => {
                read::within_limit(size).and(Err(io::Error::other("a sparse file, which no input is")))
            }
            Kind::Continued => Err(io::Error::other("the rest of a file that begins in another volume")),
            _ => read::within_limit(header.stored_size),
        };
        let storage = match (left_out, size) {
            (Some(why), _) => Storage::Refused(Problem::LeftOut(why)),
            (None, Err(error)) => Storage::Refused(error.into()),
            (None, Ok(size)) => locate(size)?,
        };
        Ok(Some(Claim { source, storage }))
    }

    /// Returns the number of the first of `claims`, or `None` if the archive has no more.
    pub fn hand_out(&mut self, claims: &[Claim]) -> Option<usize> {
        self.claimed += claims.len();
        (!claims.is_empty() || !self.has_ended()).then_some(self.claimed - claims.len())
    }

    pub fn finish(self) -> Ending {
        match self.end {
            Some(Err(error)) => Ending::unlisted(error),
            _ => Ending { has_trailing_bytes: self.has_trailing_bytes, problem: self.members.finish() },
        }
    }
}

pub fn cut_off_in(header: &Header) -> io::Error {
    let (cut_off, name) = (header::cut_off(), escape::path(&paths::from_bytes(&header.name)));
    io::Error::new(cut_off.kind(), format!("{cut_off} in {name}"))
}
