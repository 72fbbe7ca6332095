//! A tar archive that can be read only from start to end: from a pipe, or through gzip.
//!
//! A thread copies the next few members out while it holds the lock, and handles them after it has let go.

use std::io::{self, ErrorKind, Read};
use std::sync::{Arc, Mutex};

use super::header;
use super::scan::{self, Ending, MemberScan};
use crate::files::claim::{Claim, Claims, Storage};
use crate::files::members::Members;
use crate::files::signature::TAR_BLOCK;
use crate::files::{gzip, read};

/// A thread takes this much at once, so that the lock changes hands seldom.
const CLAIM_BYTES: usize = 192 << 10;
const CLAIM_MEMBERS: usize = 64;
const UNPOISONED: &str = "reading a stream does not panic";

pub struct TarStream<'a>(Mutex<State<'a>>);

struct State<'a> {
    stream: &'a mut (dyn Read + Send),
    scan: MemberScan<'a>,
    /// A larger member goes to a temporary file, where it waits for room in memory.
    most: usize,
    /// Writers pad a member with zeros, so other bytes there are a sign of damage.
    has_odd_padding: bool,
}

impl<'a> TarStream<'a> {
    pub fn new(stream: &'a mut (dyn Read + Send), members: Members<'a>, most: usize) -> Self {
        Self(Mutex::new(State { stream, scan: MemberScan::new(members), most, has_odd_padding: false }))
    }

    pub fn finish(self) -> Ending {
        self.0.into_inner().expect(UNPOISONED).scan.finish()
    }

    /// Like [`finish`](Self::finish), but first reads on to the checksum of the gzip data. An error means
    /// that none of the members can be trusted.
    pub fn finish_gzip(self) -> io::Result<Ending> {
        let State { stream, scan, has_odd_padding, .. } = self.0.into_inner().expect(UNPOISONED);
        // The members before a cut are sound, and keep their records. But corrupt data can also make the decoder
        // run out of input, with the same error. The two differ in what was decoded: corrupt data gives garbage,
        // which shows as a bad header or as padding that is not zero.
        let looks_whole =
            !has_odd_padding && scan.error().is_none_or(|it| it.kind() == ErrorKind::UnexpectedEof);
        match io::copy(stream, &mut io::sink()) {
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => Err(error),
            Err(_) if !looks_whole => Err(gzip::corrupt()),
            _ => Ok(scan.finish()),
        }
    }
}

impl Claims for TarStream<'_> {
    fn claim(&self, claims: &mut Vec<Claim>, bytes: &mut Vec<u8>) -> Option<usize> {
        bytes.clear();
        let state = &mut *self.0.lock().expect(UNPOISONED);
        let mut taken = 0;
        while !state.scan.has_ended() && taken < CLAIM_BYTES as u64 && claims.len() < CLAIM_MEMBERS {
            let Some(header) = state.scan.next_header(state.stream) else { break };
            taken += header.stored_size.min(CLAIM_BYTES as u64);
            if let Err(error) = state.take_member(&header, claims, bytes) {
                state.scan.fail(error);
            }
        }
        state.scan.hand_out(claims)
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
        let claim = self.scan.claim(header, |size| {
            if size > self.most
                && let Ok(mut spool) = tempfile::tempfile()
            {
                // A full temporary folder is this member's error alone. If it is the stream that has failed,
                // reading past the rest of the member fails too, and ends the archive.
                return Ok(match io::copy(&mut contents, &mut spool) {
                    Ok(size) => Storage::Span(Arc::new(spool.into()), 0..size),
                    Err(error) => Storage::Refused(read::in_temporary_folder(error).into()),
                });
            }
            let start = bytes.len();
            bytes.try_reserve(size)?;
            contents.read_to_end(bytes)?;
            Ok(Storage::Claimed(start..bytes.len()))
        })?;
        // A member that is left out still has to be read past.
        let unread = contents.limit();
        if unread > 0 && io::copy(&mut contents, &mut io::sink())? < unread {
            return Err(scan::cut_off_in(header));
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
