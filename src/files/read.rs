//! Reads one input from a file or a stream: to its end, within the size limit, and through gzip.

use std::fs::File;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, Seek};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rawzip::{FileReader, ReaderAt};

use super::escape;
use super::gzip::Gunzip;
use super::signature::{Signature, TAR_BLOCK};
use crate::MAX_INPUT_BYTES;

/// Real inputs fit in this many bytes, and so are read without a system call to ask their size. For a
/// buffer of 64 KiB or less, mimalloc would prepare four at once, which costs page faults at start-up.
const SMALL: usize = 96 << 10;

pub type Stream = Box<dyn Read + Send>;

pub enum Opened<'a> {
    Whole(&'a [u8]),
    Large(Large),
    Archive(Archive),
}

/// An input that is not read until there is room for it in memory.
pub struct Large {
    pub size: usize,
    pub read: Box<dyn FnOnce() -> io::Result<Vec<u8>> + Send>,
}

pub enum Archive {
    TarFile(File),
    TarStream(Stream),
    /// The first bytes of the tar archive have been taken from the gzip data already.
    TarGzip(Vec<u8>, Box<Gunzip<BufReader<Stream>>>),
    Zip(File),
}

/// Calls `read_into` with `buffer` now if `size` is at most `most`, and otherwise leaves the call for later.
pub fn now_or_later(
    buffer: &mut Vec<u8>,
    size: usize,
    most: usize,
    read_into: impl FnOnce(&mut Vec<u8>) -> io::Result<()> + Send + 'static,
) -> io::Result<Opened<'_>> {
    if size <= most {
        return read_into(buffer).map(|()| Opened::Whole(buffer));
    }
    let mut bytes = std::mem::take(buffer);
    Ok(Opened::Large(Large { size, read: Box::new(move || read_into(&mut bytes).map(|()| bytes)) }))
}

/// Reads `file` into the empty `buffer`, unless it is an archive or has more than `most` bytes.
pub fn file(file: File, buffer: &mut Vec<u8>, most: usize) -> io::Result<Opened<'_>> {
    let has_ended = read_start(&file, buffer)?;
    let signature = Signature::of(buffer);
    if has_ended && signature.is_none() {
        return Ok(Opened::Whole(buffer));
    }
    let metadata = file.metadata()?;
    match signature {
        Some(Signature::Tar) if metadata.is_file() => Ok(Opened::Archive(Archive::TarFile(file))),
        Some(Signature::Zip) if metadata.is_file() => Ok(Opened::Archive(Archive::Zip(file))),
        None if metadata.is_file() => rest_of_known_size(file, metadata.len(), buffer, most),
        _ => rest_of_stream(file, buffer, most),
    }
}

/// Like [`file`], for standard input, a pipe or a device.
pub fn stream(mut stream: Stream, buffer: &mut Vec<u8>, most: usize) -> io::Result<Opened<'_>> {
    buffer.try_reserve(SMALL)?;
    if fill(&mut stream, buffer, SMALL)? && Signature::of(buffer).is_none() {
        return Ok(Opened::Whole(buffer));
    }
    rest_of_stream(stream, buffer, most)
}

/// Like [`file`], for the bytes in `range`. They are taken as they are.
pub fn span<'a>(
    file: &Arc<FileReader>,
    range: Range<u64>,
    buffer: &'a mut Vec<u8>,
    most: usize,
) -> io::Result<Opened<'a>> {
    let (file, size) = (Arc::clone(file), within_limit(range.end - range.start)?);
    now_or_later(buffer, size, most, move |bytes| {
        bytes.try_reserve_exact(size)?;
        bytes.resize(size, 0);
        file.read_exact_at(bytes, range.start)
    })
}

/// Whether the file at `path` starts as an archive or a compressed file does. Little else of it is read.
pub fn is_packed(path: &Path) -> bool {
    let mut start = Vec::with_capacity(TAR_BLOCK);
    File::open(path).and_then(|file| fill(file, &mut start, TAR_BLOCK)).is_ok()
        && Signature::of(&start).is_some()
}

/// Whether `error` says that a file is packed in an unknown format, or holds damaged gzip data.
pub fn is_about_packing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof)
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

/// Goes on from the first bytes in `buffer`, which say how the input is packed.
#[cold]
fn rest_of_stream(
    stream: impl Read + Send + 'static,
    buffer: &mut Vec<u8>,
    most: usize,
) -> io::Result<Opened<'_>> {
    let unsupported = |message| Err(io::Error::new(ErrorKind::InvalidData, message));
    let Some(signature) = Signature::of(buffer) else { return rest_of_unknown_size(stream, buffer, most) };
    let whole: Stream = Box::new(Cursor::new(std::mem::take(buffer)).chain(stream));
    let whole = BufReader::with_capacity(SMALL, whole);
    let mut unpacked = match signature {
        Signature::Gzip => Gunzip::new(whole),
        Signature::Tar => return Ok(Opened::Archive(Archive::TarStream(Box::new(whole)))),
        Signature::Zip => {
            return unsupported("a zip archive cannot be read from a pipe; save it, and name the file");
        }
        Signature::Unsupported(message) => return unsupported(message),
    };
    // Nothing is decompressed ahead of need, so that a cut costs an archive no member before it.
    fill(&mut unpacked, buffer, TAR_BLOCK)?;
    match Signature::of(buffer) {
        None => rest_of_unknown_size(unpacked, buffer, most),
        Some(Signature::Tar) => {
            Ok(Opened::Archive(Archive::TarGzip(std::mem::take(buffer), unpacked.into())))
        }
        Some(_) => unsupported("gzip data that holds another compressed file; run gunzip on it first"),
    }
}

/// Goes on from the bytes in `buffer`. What exceeds `most` goes to a temporary file. So an endless
/// stream costs no memory, and the size of a long one is known before it is held.
fn rest_of_unknown_size(mut stream: impl Read, buffer: &mut Vec<u8>, most: usize) -> io::Result<Opened<'_>> {
    if fill(&mut stream, buffer, most)? {
        return Ok(Opened::Whole(buffer));
    }
    let Ok(mut spool) = tempfile::tempfile() else {
        return read_to_limit(stream, buffer).map(|()| Opened::Whole(buffer));
    };
    let room = (MAX_INPUT_BYTES + 1 - buffer.len()) as u64;
    let spooled = io::copy(&mut stream.take(room), &mut spool).map_err(in_temporary_folder)?;
    spool.rewind()?;
    rest_of_known_size(spool, buffer.len() as u64 + spooled, buffer, most)
}

/// Names the temporary folder in an `error` that comes from a lack of room there. Any other stays as it is.
pub fn in_temporary_folder(error: io::Error) -> io::Error {
    if !matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge) {
        return error;
    }
    let folder = escape::path(&tempfile::env::temp_dir());
    io::Error::new(error.kind(), format!("no room in the temporary folder {folder}: {error}"))
}

/// Goes on from the bytes in `buffer`, for an input that should be `size` bytes in all.
fn rest_of_known_size(file: File, size: u64, buffer: &mut Vec<u8>, most: usize) -> io::Result<Opened<'_>> {
    let size = within_limit(size)?;
    now_or_later(buffer, size, most, move |bytes| {
        bytes.try_reserve_exact((size + 1).saturating_sub(bytes.len()))?;
        read_to_limit(&file, bytes)
    })
}

fn read_to_limit(reader: impl Read, buffer: &mut Vec<u8>) -> io::Result<()> {
    fill(reader, buffer, MAX_INPUT_BYTES + 1)?;
    within_limit(buffer.len() as u64).map(drop)
}

/// Reads until `buffer` holds `most` bytes, and returns whether `reader` ended before that.
fn fill(reader: impl Read, buffer: &mut Vec<u8>, most: usize) -> io::Result<bool> {
    let wanted = most.saturating_sub(buffer.len());
    Ok(reader.take(wanted as u64).read_to_end(buffer)? < wanted)
}

pub fn within_limit(size: u64) -> io::Result<usize> {
    if size <= MAX_INPUT_BYTES as u64 {
        return Ok(size as usize);
    }
    let limit = MAX_INPUT_BYTES >> 20;
    Err(io::Error::new(ErrorKind::FileTooLarge, format!("the input is larger than the limit of {limit} MiB")))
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
        assert!(super::file(OwnedFd::from(reader).into(), &mut buffer, 1 << 20).is_ok());
        assert_eq!(buffer, pieces.concat());
    }
}
