//! A tar archive in a regular file.
//!
//! Reading one header after another would make every thread wait for each read. So a thread takes the next
//! stretch of the file, and reads it with no lock held. It then waits for its turn, follows the headers
//! that lie in that stretch, and claims their members, most of which it has read already.

use std::fs::File;
use std::io::{self, Read};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex};

use rawzip::{FileReader, ReaderAt};

use super::scan::{self, Ending, MemberScan};
use crate::files::claim::{Claim, Claims, Storage};
use crate::files::members::Members;
use crate::files::signature::TAR_BLOCK;

/// A stretch holds about five real inputs, and leaves room for their tables in a core's second cache.
const STRETCH_BYTES: u64 = 128 << 10;
const UNPOISONED: &str = "following headers does not panic";

pub struct TarFile<'a> {
    file: Arc<FileReader>,
    length: u64,
    reads_ahead: bool,
    next_stretch: AtomicU64,
    /// Where the next header is. Only the thread whose turn it is changes this.
    next_header: AtomicU64,
    /// The start of the stretch whose turn it is.
    turn: Mutex<(u64, MemberScan<'a>)>,
    turn_passed: Condvar,
}

impl<'a> TarFile<'a> {
    pub fn new(file: File, members: Members<'a>, reads_ahead: bool) -> io::Result<Self> {
        Ok(Self {
            length: file.metadata()?.len(),
            file: Arc::new(file.into()),
            reads_ahead,
            next_stretch: 0.into(),
            next_header: 0.into(),
            turn: Mutex::new((0, MemberScan::new(members))),
            turn_passed: Condvar::new(),
        })
    }

    pub fn finish(self) -> Ending {
        self.turn.into_inner().expect(UNPOISONED).1.finish()
    }

    fn follow_header(&self, scan: &mut MemberScan, start: u64, stretch: &[u8]) -> io::Result<Option<Claim>> {
        let mut reader =
            StretchReader { file: &self.file, start, stretch, position: self.next_header.load(Relaxed) };
        let Some(header) = scan.next_header(&mut reader) else { return Ok(None) };
        let contents = reader.position..reader.position.saturating_add(header.stored_size);
        if contents.end > self.length {
            return Err(scan::cut_off_in(&header));
        }
        self.next_header.store(contents.end.next_multiple_of(TAR_BLOCK as u64), Relaxed);
        scan.claim(&header, |_| {
            Ok(if contents.end <= start + stretch.len() as u64 {
                Storage::Claimed((contents.start - start) as usize..(contents.end - start) as usize)
            } else {
                Storage::Span(Arc::clone(&self.file), contents)
            })
        })
    }
}

impl Claims for TarFile<'_> {
    fn claim(&self, claims: &mut Vec<Claim>, stretch: &mut Vec<u8>) -> Option<usize> {
        let start = self.next_stretch.fetch_add(STRETCH_BYTES, Relaxed);
        let end = start + STRETCH_BYTES;
        let is_worth_reading = self.reads_ahead && self.next_header.load(Relaxed) < end;
        stretch.resize(
            if is_worth_reading { end.min(self.length).saturating_sub(start) as usize } else { 0 },
            0,
        );
        if self.file.read_exact_at(stretch, start).is_err() {
            // If the error concerns a header or a wanted member, reading that will meet it again.
            stretch.clear();
        }

        let turn = self.turn.lock().expect(UNPOISONED);
        let mut turn = self.turn_passed.wait_while(turn, |(turn, _)| *turn != start).expect(UNPOISONED);
        let (whose, scan) = &mut *turn;
        while !scan.has_ended() && self.next_header.load(Relaxed) < end {
            match self.follow_header(scan, start, stretch) {
                Ok(claim) => claims.extend(claim),
                Err(error) => scan.fail(error),
            }
        }
        *whose = end;
        let first = scan.hand_out(claims);
        drop(turn);
        self.turn_passed.notify_all();
        first
    }
}

/// Reads from the `stretch` that begins at `start`, and from the file beyond it.
struct StretchReader<'a> {
    file: &'a FileReader,
    start: u64,
    stretch: &'a [u8],
    position: u64,
}

impl Read for StretchReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self.stretch.read_at(buffer, self.position - self.start)? {
            0 => self.file.read_at(buffer, self.position)?,
            count => count,
        };
        self.position += count as u64;
        Ok(count)
    }
}
