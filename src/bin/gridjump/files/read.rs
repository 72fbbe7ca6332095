//! Reads a file or a stream within the size limit, in few system calls and no more memory than it needs.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use gridjump::MAX_INPUT_BYTES;

/// Real inputs fit in this, and so are read without first asking their size.
const SMALL: usize = 64 << 10;
/// A stream that outgrows this goes to a temporary file, so that an endless one costs little memory.
const SPOOL_ABOVE: usize = 16 << 20;

/// Reads `file` into the empty `buffer`, and returns its length. Calls `admit` with the size before
/// holding much of it.
pub fn file(mut file: File, buffer: &mut Vec<u8>, admit: impl FnOnce(usize)) -> io::Result<usize> {
    buffer.try_reserve(SMALL)?;
    if fill(&mut file, buffer, SMALL)? {
        return Ok(buffer.len());
    }
    let metadata = file.metadata()?;
    if metadata.is_file() { rest(file, metadata.len(), buffer, admit) } else { stream(file, buffer, admit) }
}

/// Reads on from what `buffer` holds, and returns its length. Calls `admit` as [`file`] does.
pub fn stream(mut stream: impl Read, buffer: &mut Vec<u8>, admit: impl FnOnce(usize)) -> io::Result<usize> {
    if fill(&mut stream, buffer, SPOOL_ABOVE)? {
        admit(buffer.len());
        return Ok(buffer.len());
    }
    let Ok(mut spool) = tempfile::tempfile() else {
        admit(MAX_INPUT_BYTES);
        return within_limit(stream, buffer);
    };
    let room = (MAX_INPUT_BYTES + 1 - buffer.len()) as u64;
    let spooled = io::copy(&mut stream.take(room), &mut spool)?;
    spool.flush()?;
    spool.rewind()?;
    rest(spool, buffer.len() as u64 + spooled, buffer, admit)
}

/// Reads on from `buffer` to the end of an input that should be `size` in all.
fn rest(file: File, size: u64, buffer: &mut Vec<u8>, admit: impl FnOnce(usize)) -> io::Result<usize> {
    if size > MAX_INPUT_BYTES as u64 {
        return Err(too_large());
    }
    admit(size as usize);
    buffer.try_reserve_exact((size as usize + 1).saturating_sub(buffer.len()))?;
    within_limit(file, buffer)
}

fn within_limit(reader: impl Read, buffer: &mut Vec<u8>) -> io::Result<usize> {
    if fill(reader, buffer, MAX_INPUT_BYTES + 1)? { Ok(buffer.len()) } else { Err(too_large()) }
}

/// Reads until `buffer` holds `most`, and returns whether `reader` ended before that.
fn fill(reader: impl Read, buffer: &mut Vec<u8>, most: usize) -> io::Result<bool> {
    let wanted = most - buffer.len();
    Ok(reader.take(wanted as u64).read_to_end(buffer)? < wanted)
}

fn too_large() -> io::Error {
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
}
