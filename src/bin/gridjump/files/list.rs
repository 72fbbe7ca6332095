//! Reads a list of paths as it arrives, so that the program which writes it can wait for each answer.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use bstr::ByteSlice;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::streams;

/// No path is this long. The limit lets a file that is not a list be refused in little memory.
const LONGEST_ENTRY: usize = 128 << 10;
const READ_BYTES: usize = 64 << 10;
/// What arrives while the threads are busy becomes one group, which reads each archive that it names once.
const READS_AHEAD: usize = 256;

/// What ends a path.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    LineEnd,
    Nul,
}

pub struct List {
    receiver: Receiver<Vec<PathBuf>>,
    /// The list is read on its own thread, so that its writer need not wait while the inputs are solved.
    reading: JoinHandle<io::Result<()>>,
}

impl List {
    pub fn open(list: &Path, separator: Separator) -> io::Result<Self> {
        let (reader, is_live): (Box<dyn Read + Send>, _) = if streams::is_stdin(list) {
            if io::stdin().is_terminal() {
                streams::prompt();
            }
            (Box::new(io::stdin()), true)
        } else {
            (Box::new(File::open(list)?), !list.is_file())
        };
        let (sender, receiver) = mpsc::sync_channel(READS_AHEAD);
        let read = move || read_paths(reader, separator, is_live, |paths| sender.send(paths).is_ok());
        Ok(Self { receiver, reading: thread::Builder::new().spawn(read)? })
    }

    /// The paths that have arrived, of which it waits for at least one, or `None` at the end or after an error.
    pub fn next_paths(&self) -> Option<Vec<PathBuf>> {
        let mut paths = self.receiver.recv().ok()?;
        paths.extend(self.receiver.try_iter().take(READS_AHEAD).flatten());
        Some(paths)
    }

    /// Once there are no more paths, returns the error that ended the list, if one did.
    pub fn finish(self) -> io::Result<()> {
        self.reading.join().expect("reading a list does not panic")
    }
}

/// Passes the paths to `send` until it returns false. A live list, such as a pipe, is sent after each
/// read, and a regular file is sent whole.
fn read_paths(
    reader: impl Read,
    separator: Separator,
    is_live: bool,
    mut send: impl FnMut(Vec<PathBuf>) -> bool,
) -> io::Result<()> {
    let ends: &[u8] = if separator == Separator::Nul { b"\0" } else { b"\r\n" };
    let mut reader = decoded(reader)?;
    let (mut buffer, mut pending, mut paths) = (vec![0; READ_BYTES], Vec::new(), Vec::new());
    loop {
        let count = match reader.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            count => count?,
        };
        pending.extend(&buffer[..count]);
        let mut complete = pending.iter().rposition(|byte| ends.contains(byte)).map_or(0, |end| end + 1);
        if count == 0 || pending.len() - complete > LONGEST_ENTRY {
            complete = pending.len();
        }
        let mut entries = pending[..complete].split(|byte| ends.contains(byte));
        let parsed = entries.try_for_each(|entry| path(entry).map(|path| paths.extend(path)));
        pending.drain(..complete);
        let is_last = count == 0 || parsed.is_err();
        let is_refused = (is_live || is_last) && !paths.is_empty() && !send(std::mem::take(&mut paths));
        if is_last || is_refused {
            return parsed;
        }
    }
}

/// Turns UTF-16 into UTF-8 and drops a byte-order mark. Any other bytes pass through unchanged.
fn decoded<'a>(reader: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut reader = BufReader::new(reader);
    // The decoder waits for three bytes, which a live list that starts with `a\n` would never send.
    if reader.fill_buf()?.first().is_none_or(u8::is_ascii) {
        return Ok(Box::new(reader));
    }
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)))
}

/// The path that an `entry` names, unless it is blank.
fn path(entry: &[u8]) -> io::Result<Option<PathBuf>> {
    if entry.contains(&0) {
        return Err(io::Error::other("it holds NUL bytes; if they end its paths, use --null"));
    }
    if entry.len() > LONGEST_ENTRY {
        return Err(io::Error::other("it holds an entry longer than any path"));
    }
    // A name may end in a space, so padding is dropped only if the entry names no file as it is.
    let (written, trimmed) = (entry.to_path_lossy(), entry.trim_ascii());
    if trimmed.len() < entry.len() && written.exists() {
        return Ok(Some(written.into()));
    }
    Ok((!trimmed.is_empty()).then(|| trimmed.to_path_lossy().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns at most so many bytes from each `read`.
    struct ShortReads<'a>(&'a [u8], usize);

    impl Read for ShortReads<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let most = buffer.len().min(self.1);
            self.0.read(&mut buffer[..most])
        }
    }

    #[test]
    fn a_list_may_arrive_cut_anywhere() {
        // In UTF-16, each byte of a line feed is also in one of these letters.
        let text = "\u{feff}a\r\n\n\u{10a}\u{a00}.txt\nlast";
        let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        for list in [Vec::from(text), Vec::from(&text[3..]), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            for size in 1..list.len() {
                let mut paths = Vec::new();
                let collect = |more| {
                    paths.extend(more);
                    true
                };
                read_paths(ShortReads(&list, size), Separator::LineEnd, true, collect).unwrap();
                assert_eq!(paths, ["a", "\u{10a}\u{a00}.txt", "last"].map(PathBuf::from));
            }
        }
    }
}
