//! Reads one input from a file or a stream: to its end, within the size limit, and through gzip.

use std::fs::{File, Metadata};
use std::io::{self, BufReader, Cursor, Read, Seek};

use gridjump::MAX_INPUT_BYTES;

use super::gzip::Gunzip;
use super::problem::{Problem, Stream};
use super::signature::{Signature, TAR_BLOCK};

/// Real inputs fit in this many bytes, and so are read without a system call to ask their size. For a
/// buffer of 64 KiB or less, mimalloc would prepare four at once, which costs page faults at start-up.
const SMALL: usize = 96 << 10;
/// A stream that outgrows this goes to a temporary file, so that an endless one costs little memory.
const SPOOL_ABOVE: usize = 16 << 20;

/// Reads `file` into the empty `buffer`. Calls `admit` with the size before holding much of it.
pub fn file(file: File, buffer: &mut Vec<u8>, admit: impl FnOnce(usize)) -> Result<(), Problem> {
    let has_ended = read_start(&file, buffer)?;
    let metadata = (!has_ended).then(|| file.metadata()).transpose()?;
    let size = metadata.filter(Metadata::is_file).map(|metadata| metadata.len());
    read_rest(file, has_ended, size, buffer, admit)
}

/// Like [`file`], for standard input.
pub fn stdin(buffer: &mut Vec<u8>, admit: impl FnOnce(usize)) -> Result<(), Problem> {
    buffer.try_reserve(SMALL).map_err(io::Error::from)?;
    let has_ended = fill(io::stdin(), buffer, SMALL)?;
    read_rest(io::stdin(), has_ended, None, buffer, admit)
}

/// Reads at least [`SMALL`] bytes unless the file ends first, and returns whether it did. Only a read
/// of no bytes is the end: network and FUSE file systems may return a short one at any point.
#[cfg(unix)]
fn read_start(file: &File, buffer: &mut Vec<u8>) -> io::Result<bool> {
    use rustix::buffer::spare_capacity;
    use rustix::io::{read, retry_on_intr};

    // `read_to_end` starts with small reads, and would take four system calls where this takes two.
    buffer.try_reserve(SMALL)?;
    while buffer.len() < SMALL {
        if retry_on_intr(|| read(file, spare_capacity(buffer)))? == 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

#[cfg(not(unix))]
fn read_start(file: &File, buffer: &mut Vec<u8>) -> io::Result<bool> {
    fill(file, buffer, SMALL)
}

/// Goes on from the first bytes in `buffer`, which say how the input is packed. `size` is that of the
/// whole file, if it is known.
fn read_rest(
    reader: impl Read + Send + 'static,
    has_ended: bool,
    size: Option<u64>,
    buffer: &mut Vec<u8>,
    admit: impl FnOnce(usize),
) -> Result<(), Problem> {
    match Signature::of(buffer) {
        None if has_ended => Ok(()),
        None if let Some(size) = size => Ok(rest_of_known_size(reader, size, buffer, admit)?),
        None => Ok(rest_of_unknown_size(reader, buffer, admit)?),
        Some(Signature::Unsupported(message)) => Err(Problem::Unsupported(message)),
        Some(Signature::Tar) => Err(archive(BufReader::with_capacity(SMALL, from_start(buffer, reader)))),
        Some(Signature::Gzip) => read_gzip(Box::new(from_start(buffer, reader)), buffer, admit),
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
    let wanted = most.saturating_sub(buffer.len());
    Ok(reader.take(wanted as u64).read_to_end(buffer)? < wanted)
}

pub fn too_large() -> io::Error {
    let limit = MAX_INPUT_BYTES >> 20;
    io::Error::new(io::ErrorKind::FileTooLarge, format!("the input is larger than the limit of {limit} MiB"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixDatagram;

    /// Each read of a datagram socket returns one message, and an empty message reads as the end.
    #[test]
    fn a_short_read_is_not_the_end_of_a_file() {
        let (writer, reader) = UnixDatagram::pair().unwrap();
        let pieces = [&b"#"[..], &[b'.'; 512], &[b'>'; 700], b""];
        pieces.iter().for_each(|piece| assert_eq!(writer.send(piece).unwrap(), piece.len()));
        let mut buffer = Vec::new();
        assert!(super::file(OwnedFd::from(reader).into(), &mut buffer, |_| {}).is_ok());
        assert_eq!(buffer, pieces.concat());
    }
}
