//! A list of paths, taken as it arrives, so that its writer can wait for each answer.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use gridjump::internal;

use super::paths;
use super::source::{self, Source};

/// Longer than any path, so that a file which is no list is refused in little memory.
const LONGEST_ENTRY: usize = 128 << 10;
const READ_BYTES: usize = 64 << 10;

/// What ends a path.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    LineEnd,
    Nul,
}

type Paths = io::Result<Vec<PathBuf>>;

/// Yields the paths that have arrived, at least one each time, and waits only if there is none.
pub struct List {
    arrivals: Receiver<Paths>,
    /// What [`List::has_ended`] found in place of the end.
    peeked: Option<Paths>,
    is_live: bool,
}

impl List {
    pub fn open(list: &Source, separator: Separator) -> io::Result<Self> {
        let (reader, is_live): (Box<dyn Read + Send>, _) = match list {
            Source::Stdin => {
                source::prompt_on_terminal();
                (Box::new(io::stdin()), true)
            }
            _ => (Box::new(File::open(list.path())?), !list.path().is_file()),
        };
        let (sender, arrivals) = mpsc::sync_channel(1);
        // On a thread of its own, as only a channel can be waited on for a while on every platform.
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = read_paths(reader, separator, is_live, |paths| sender.send(Ok(paths)).is_ok())
            {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self { arrivals, peeked: None, is_live })
    }

    /// Whether no path is left. A writer that neither writes nor closes within `patience` has more.
    pub fn has_ended(&mut self, patience: Duration) -> bool {
        if self.peeked.is_none() {
            match self.arrivals.recv_timeout(if self.is_live { patience } else { Duration::MAX }) {
                Ok(paths) => self.peeked = Some(paths),
                Err(error) => return error == RecvTimeoutError::Disconnected,
            }
        }
        false
    }
}

impl Iterator for List {
    type Item = Paths;

    fn next(&mut self) -> Option<Paths> {
        self.peeked.take().or_else(|| self.arrivals.recv().ok())
    }
}

/// Calls `send` until it returns false: after each read of a live list, and once for any other.
fn read_paths(
    mut reader: impl Read,
    separator: Separator,
    is_live: bool,
    mut send: impl FnMut(Vec<PathBuf>) -> bool,
) -> io::Result<()> {
    let (mut room, mut paths) = (vec![0; READ_BYTES], Vec::new());
    let mut splitter = Splitter { separator, mark: None, pending: Vec::new() };
    loop {
        let count = match reader.read(&mut room) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            count => count?,
        };
        let split = splitter.split(&room[..count], &mut paths);
        let is_last = count == 0 || split.is_err();
        let is_refused = (is_live || is_last) && !paths.is_empty() && !send(std::mem::take(&mut paths));
        if is_last || is_refused {
            return split;
        }
    }
}

const UTF_8: &[u8] = b"\xef\xbb\xbf";
const UTF_16_LE: &[u8] = b"\xff\xfe";
const UTF_16_BE: &[u8] = b"\xfe\xff";

struct Splitter {
    separator: Separator,
    /// The list's byte-order mark, perhaps empty, once enough has come to tell.
    mark: Option<&'static [u8]>,
    /// The start of an entry that has not ended.
    pending: Vec<u8>,
}

impl Splitter {
    /// Adds to `paths` those that `bytes` complete. No bytes are the end of the list.
    fn split(&mut self, bytes: &[u8], paths: &mut Vec<PathBuf>) -> io::Result<()> {
        self.pending.extend(bytes);
        let Some(mark) = self.mark.or_else(|| self.take_mark(bytes.is_empty())) else { return Ok(()) };
        let ends: &[u8] = if self.separator == Separator::Nul { b"\0" } else { b"\r\n" };
        let is_end = |unit: &[u8]| match (mark, unit) {
            (UTF_16_LE, [end, 0]) | (UTF_16_BE, [0, end]) | (_, [end]) => ends.contains(end),
            _ => false,
        };
        let (width, mut start) = (if matches!(mark, UTF_16_LE | UTF_16_BE) { 2 } else { 1 }, 0);
        for (index, _) in self.pending.chunks_exact(width).enumerate().filter(|(_, unit)| is_end(unit)) {
            paths.extend(path(mark, &self.pending[start..index * width])?);
            start = (index + 1) * width;
        }
        self.pending.drain(..start);
        if bytes.is_empty() || self.pending.len() > LONGEST_ENTRY {
            paths.extend(path(mark, &self.pending)?);
        }
        Ok(())
    }

    fn take_mark(&mut self, has_ended: bool) -> Option<&'static [u8]> {
        let marks = [UTF_8, UTF_16_LE, UTF_16_BE];
        let mark = marks.into_iter().find(|mark| self.pending.starts_with(mark)).unwrap_or_default();
        if mark.is_empty() && !has_ended && marks.iter().any(|mark| mark.starts_with(&self.pending)) {
            return None;
        }
        self.pending.drain(..mark.len());
        self.mark = Some(mark);
        self.mark
    }
}

/// The path that an `entry` names, unless it is blank.
fn path(mark: &[u8], entry: &[u8]) -> io::Result<Option<PathBuf>> {
    let mut text = String::new();
    internal::decode(&[mark, entry].concat(), |piece| text.push_str(piece));
    if text.contains('\0') {
        return Err(io::Error::other("it holds NUL bytes; if they end its paths, use --null"));
    }
    if entry.len() > LONGEST_ENTRY {
        return Err(io::Error::other("it holds an entry longer than any path"));
    }
    // On Unix a name need not be text, and may end in a space. So it stands as written, unless
    // only its text names a file, or that text without padding.
    let written =
        if matches!(mark, UTF_16_LE | UTF_16_BE) { text.clone().into() } else { paths::from_bytes(entry) };
    let trimmed = text.trim();
    if !entry.is_empty() && (written.as_os_str() == trimmed || written.exists()) {
        return Ok(Some(written));
    }
    let guess = [&text, trimmed].into_iter().map(PathBuf::from).find(|guess| guess.exists());
    Ok(guess.or((!trimmed.is_empty()).then_some(written)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_may_arrive_cut_anywhere() {
        // In UTF-16, each byte of a line feed is also in one of these letters.
        let text = "\u{feff}a\r\n\n\u{10a}\u{a00}.txt\nlast";
        let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        for list in [Vec::from(text), Vec::from(&text[3..]), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            for size in 1..list.len() {
                let mut splitter = Splitter { separator: Separator::LineEnd, mark: None, pending: vec![] };
                let mut paths = Vec::new();
                list.chunks(size)
                    .chain([&[][..]])
                    .for_each(|bytes| splitter.split(bytes, &mut paths).unwrap());
                assert_eq!(paths, ["a", "\u{10a}\u{a00}.txt", "last"].map(PathBuf::from));
            }
        }
    }
}
