//! A tar archive that can be read only from start to end: from a pipe, or through gzip.
//!
//! A thread copies the next few members out while it holds the lock, and handles them after it has let go.

use std::io::{self, ErrorKind, Read};
use std::sync::{Arc, Mutex};

use super::header;
use super::walk::{self, Ending, Walk};
use crate::files::claim::{Claim, Claims, Place};
use crate::files::filter::Filter;
use crate::files::gzip;
use crate::files::problem::InputProblem;
use crate::files::signature::TAR_BLOCK;
use crate::files::source::Source;

/// A thread takes this much at once, so that the lock changes hands seldom.
const CLAIM_BYTES: usize = 192 << 10;
const CLAIM_MEMBERS: usize = 64;
const UNPOISONED: &str = "reading a stream does not panic";

pub struct TarStream<'a>(Mutex<State<'a>>);

struct State<'a> {
    stream: &'a mut (dyn Read + Send),
    walk: Walk<'a>,
    /// A larger member goes to a temporary file, where it waits for room in memory.
    most: usize,
    /// Writers pad a member with zeros, so other bytes there are a sign of damage.
    has_odd_padding: bool,
}

impl<'a> TarStream<'a> {
    pub fn new(
        stream: &'a mut (dyn Read + Send),
        archive: &'a Source,
        filter: Filter<'a>,
        most: usize,
    ) -> Self {
        Self(Mutex::new(State { stream, walk: Walk::new(archive, filter), most, has_odd_padding: false }))
    }

    pub fn finish(self) -> Ending {
        self.0.into_inner().expect(UNPOISONED).walk.finish()
    }

    /// Like [`finish`](Self::finish), but first reads on to the checksum of the gzip data.
    pub fn finish_gzip(self) -> Ending {
        let State { stream, walk, has_odd_padding, .. } = self.0.into_inner().expect(UNPOISONED);
        // Damage can derail the decoder, so that it runs out of data as it does at a cut. But what it has
        // put out by then is no tar archive.
        let looks_whole =
            !has_odd_padding && walk.error().is_none_or(|it| it.kind() == ErrorKind::UnexpectedEof);
        let error = match io::copy(stream, &mut io::sink()) {
            Ok(_) => return walk.finish(),
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => error,
            Err(_) if looks_whole => return walk.finish(),
            Err(_) => gzip::corrupt(),
        };
        Ending {
            is_trusted: false,
            has_trailing_bytes: false,
            problem: Some(InputProblem::Unlisted(error.into())),
        }
    }
}

impl Claims for TarStream<'_> {
    fn claim(&self, claims: &mut Vec<Claim>, bytes: &mut Vec<u8>) -> Option<usize> {
        bytes.clear();
        let state = &mut *self.0.lock().expect(UNPOISONED);
        let mut taken = 0;
        while !state.walk.has_ended() && taken < CLAIM_BYTES as u64 && claims.len() < CLAIM_MEMBERS {
            let Some(header) = state.walk.next_header(state.stream) else { break };
            taken += header.stored_size.min(CLAIM_BYTES as u64);
            if let Err(error) = state.take_member(&header, claims, bytes) {
                state.walk.fail(error);
            }
        }
        state.walk.hand_out(claims)
    }
}

impl State<'_> {
    fn take_member(
        &mut self,
        header: &header::Header,
        claims: &mut Vec<Claim>,
        bytes: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut contents = self.stream.take(header.stored_size);
        let claim = self.walk.claim(header, |size| {
            if size > self.most
                && let Ok(mut spool) = tempfile::tempfile()
            {
                let size = io::copy(&mut contents, &mut spool)?;
                return Ok(Place::Span(Arc::new(spool.into()), 0..size));
            }
            let start = bytes.len();
            bytes.try_reserve(size)?;
            contents.read_to_end(bytes)?;
            Ok(Place::Claimed(start..bytes.len()))
        })?;
        // A member that is left out still has to be read past.
        let unread = contents.limit();
        if unread > 0 && io::copy(&mut contents, &mut io::sink())? < unread {
            return Err(walk::cut_off_in(header));
        }

        let mut padding = [0; TAR_BLOCK];
        let padding = &mut padding[..(header.stored_size.wrapping_neg() % TAR_BLOCK as u64) as usize];
        let padded = self.stream.read_exact(padding);
        self.has_odd_padding |= padding.iter().any(|&byte| byte != 0);
        claims.extend(claim);
        // If only the padding is cut off, reading the next header says so.
        padded.or_else(|error| if error.kind() == ErrorKind::UnexpectedEof { Ok(()) } else { Err(error) })
    }
}
