//! Reads one input from a file or a stream: to its end, within the size limit, and through gzip.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};

use gridjump::MAX_INPUT_BYTES;

use super::gzip::Gunzip;
use super::problem::{Problem, Stream};
use super::signature::{Signature, TAR_BLOCK};

/// Real inputs fit in this many bytes, and so are read without a system call to ask their size.
const SMALL: usize = 64 << 10;
/// A stream that outgrows this goes to a temporary file, so that an endless one costs little memory.
const SPOOL_ABOVE: usize = 16 << 20;

/// Reads `file` into the empty `buffer`. Calls `admit` with the size before holding much of it.
pub fn file(file: File, buffer: &mut Vec<u8>, admit: impl FnOnce(usize)) -> Result<(), Problem> {
    let size = |file: &File| file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
    read(file, size, buffer, admit)
}

/// Like [`file`], for a stream whose size is unknown.
pub fn stream(
    stream: impl Read + Send + 'static,
    buffer: &mut Vec<u8>,
    admit: impl FnOnce(usize),
) -> Result<(), Problem> {
    read(stream, |_| None, buffer, admit)
}

fn read<R: Read + Send + 'static>(
    mut reader: R,
    size: impl FnOnce(&R) -> Option<u64>,
    buffer: &mut Vec<u8>,
    admit: impl FnOnce(usize),
) -> Result<(), Problem> {
    buffer.try_reserve(SMALL).map_err(io::Error::from)?;
    let has_ended = fill(&mut reader, buffer, SMALL)?;
    match Signature::of(buffer) {
        None if has_ended => Ok(()),
        None => match size(&reader) {
            Some(size) => Ok(rest_of_known_size(reader, size, buffer, admit)?),
            None => Ok(rest_of_unknown_size(reader, buffer, admit)?),
        },
        Some(Signature::Unsupported(message)) => Err(Problem::Unsupported(message)),
        Some(Signature::Tar) => Err(archive(BufReader::with_capacity(SMALL, from_start(buffer, reader)))),
        Some(Signature::Gzip) => {
            let compressed: Stream = Box::new(from_start(buffer, reader));
            read_gzip(compressed, buffer, admit)
        }
    }
}

#[cold]
fn read_gzip(compressed: Stream, buffer: &mut Vec<u8>, admit: impl FnOnce(usize)) -> Result<(), Problem> {
    let mut reader = Gunzip::new(BufReader::with_capacity(SMALL, compressed));
    // Nothing is decompressed ahead of need, so that damage costs an archive no member before it.
    fill(&mut reader, buffer, TAR_BLOCK)?;
    match Signature::of(buffer) {
        None => Ok(rest_of_unknown_size(reader, buffer, admit)?),
        Some(Signature::Tar) => Err(archive(from_start(buffer, reader))),
        Some(_) => {
            Err(Problem::Unsupported("gzip data that holds another compressed file; run gunzip on it first"))
        }
    }
}

/// Puts the bytes that were read into `buffer` back in front of the `rest`.
fn from_start<R: Read>(buffer: &mut Vec<u8>, rest: R) -> impl Read + use<R> {
    Cursor::new(std::mem::take(buffer)).chain(rest)
}

fn archive(stream: impl Read + Send + 'static) -> Problem {
    Problem::Archive(Some(Box::new(stream)))
}

fn rest_of_unknown_size(
    mut stream: impl Read,
    buffer: &mut Vec<u8>,
    admit: impl FnOnce(usize),
) -> io::Result<()> {
    if fill(&mut stream, buffer, SPOOL_ABOVE)? {
        admit(buffer.len());
        return Ok(());
    }
    let Ok(mut spool) = tempfile::tempfile() else {
        admit(MAX_INPUT_BYTES);
        return within_limit(stream, buffer);
    };
    let room = (MAX_INPUT_BYTES + 1 - buffer.len()) as u64;
    let spooled = io::copy(&mut stream.take(room), &mut spool)?;
    spool.rewind()?;
    rest_of_known_size(spool, buffer.len() as u64 + spooled, buffer, admit)
}

/// Appends to `buffer` the rest of an input that should be `size` bytes in all.
pub fn rest_of_known_size(
    reader: impl Read,
    size: u64,
    buffer: &mut Vec<u8>,
    admit: impl FnOnce(usize),
) -> io::Result<()> {
    if size > MAX_INPUT_BYTES as u64 {
        return Err(too_large());
    }
    admit(size as usize);
    buffer.try_reserve_exact((size as usize + 1).saturating_sub(buffer.len()))?;
    within_limit(reader, buffer)
}

fn within_limit(reader: impl Read, buffer: &mut Vec<u8>) -> io::Result<()> {
    if fill(reader, buffer, MAX_INPUT_BYTES + 1)? { Ok(()) } else { Err(too_large()) }
}

/// Reads until `buffer` holds `most` bytes, and returns whether `reader` ended before that.
pub fn fill(reader: impl Read, buffer: &mut Vec<u8>, most: usize) -> io::Result<bool> {
    let wanted = most - buffer.len();
    Ok(reader.take(wanted as u64).read_to_end(buffer)? < wanted)
}

pub fn too_large() -> io::Error {
    let limit = MAX_INPUT_BYTES >> 20;
    io::Error::new(io::ErrorKind::FileTooLarge, format!("the input is larger than the limit of {limit} MiB"))
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Gives at most so many bytes for each `read`, as a network file system may.
    pub struct ShortReads<'a>(pub &'a [u8], pub usize);

    impl Read for ShortReads<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let most = buffer.len().min(self.1);
            self.0.read(&mut buffer[..most])
        }
    }

    #[test]
    fn a_short_read_is_not_the_end_of_a_file() {
        static TEXT: [u8; 2 * SMALL] = [b'>'; 2 * SMALL];
        for (size, most) in [(700, 1), (700, 513), (SMALL, 1000), (2 * SMALL, 4095)] {
            let mut buffer = Vec::new();
            let result = read(ShortReads(&TEXT[..size], most), |_| Some(size as u64), &mut buffer, |_| {});
            assert!(result.is_ok() && buffer == TEXT[..size], "{size} bytes, {most} at a time");
        }
    }
}
