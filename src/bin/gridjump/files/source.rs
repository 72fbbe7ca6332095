//! Where an input comes from, and reading it within the size limit.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use gridjump::MAX_INPUT_BYTES;

use crate::failure::Failure;
use crate::output::escape;
use crate::output::messages;

/// Real inputs fit in this, and so are read without first asking their size.
const SMALL: usize = 64 << 10;
/// A stream that outgrows this goes to a temporary file, so that an endless one costs little memory.
const SPOOL_ABOVE: usize = 16 << 20;

pub enum Source {
    File(PathBuf),
    /// A pipe or a device, which may keep its reader waiting.
    Stream(PathBuf),
    Stdin,
    /// Something that was asked for and holds no input, and why.
    Unusable(Box<(PathBuf, String)>),
}

/// Why an input has no answer, or not all of them.
pub enum Problem {
    Unreadable(io::Error),
    Invalid(gridjump::Error),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) => error.fmt(f),
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl Problem {
    pub fn invalid(&self) -> Option<&gridjump::Error> {
        match self {
            Self::Unreadable(_) => None,
            Self::Invalid(error) => Some(error),
        }
    }
}

impl Source {
    /// A file named on the command line, where `-` is standard input.
    pub fn named(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.to_owned()) }
    }

    pub fn unusable(path: &Path, reason: impl fmt::Display) -> Self {
        Self::Unusable(Box::new((path.to_owned(), reason.to_string())))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) | Self::Stream(path) => path,
            Self::Stdin => Path::new("<stdin>"),
            Self::Unusable(unusable) => &unusable.0,
        }
    }

    pub fn may_block(&self) -> bool {
        matches!(self, Self::Stream(_) | Self::Stdin)
    }

    /// `problem` in full: this input's name, the place and cause, and an excerpt with a caret.
    pub fn describe(&self, problem: &Problem) -> String {
        let excerpt = problem.invalid().and_then(gridjump::Error::excerpt).unwrap_or_default();
        let excerpt: String = excerpt.lines().flat_map(|line| ["\n  | ", line]).collect();
        format!("{}: {problem}{excerpt}", escape::path(self.path()))
    }

    /// For commands that cannot go on without this input.
    pub fn refuse(&self, error: gridjump::Error) -> Failure {
        Failure::Fatal(self.describe(&Problem::Invalid(error)))
    }

    /// For commands that cannot go on without this input.
    pub fn read_or_fail(&self) -> Result<Vec<u8>, Failure> {
        self.read().map_err(|error| Failure::file(self.path(), error))
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_into(&mut bytes, |_| {}).map(|()| bytes)
    }

    /// Replaces `bytes` with the input. Calls `admit` with its size before holding much of it.
    pub fn read_into(&self, bytes: &mut Vec<u8>, admit: impl FnOnce(usize)) -> io::Result<()> {
        bytes.clear();
        bytes.reserve(SMALL);
        let mut file = match self {
            Self::File(path) | Self::Stream(path) => File::open(path)?,
            Self::Unusable(unusable) => return Err(io::Error::other(unusable.1.clone())),
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    messages::note("reading standard input; end it with Ctrl-D");
                }
                return read_stream(io::stdin().lock(), bytes, admit);
            }
        };
        if fill(&mut file, bytes, SMALL)? {
            return Ok(());
        }
        let metadata = file.metadata()?;
        if metadata.is_file() {
            read_rest(file, metadata.len(), bytes, admit)
        } else {
            read_stream(file, bytes, admit)
        }
    }
}

/// Reads until `bytes` holds `most`, and returns whether `reader` ended before that.
fn fill(reader: impl Read, bytes: &mut Vec<u8>, most: usize) -> io::Result<bool> {
    let wanted = most - bytes.len();
    Ok(reader.take(wanted as u64).read_to_end(bytes)? < wanted)
}

/// Reads on from `bytes` to the end of an input that should be `size` in all.
fn read_rest(file: File, size: u64, bytes: &mut Vec<u8>, admit: impl FnOnce(usize)) -> io::Result<()> {
    if size > MAX_INPUT_BYTES as u64 {
        return Err(too_large());
    }
    admit(size as usize);
    bytes.reserve_exact((size as usize + 1).saturating_sub(bytes.len()));
    read_within_limit(file, bytes)
}

fn read_within_limit(reader: impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    if fill(reader, bytes, MAX_INPUT_BYTES + 1)? { Ok(()) } else { Err(too_large()) }
}

fn read_stream(mut stream: impl Read, bytes: &mut Vec<u8>, admit: impl FnOnce(usize)) -> io::Result<()> {
    if fill(&mut stream, bytes, SPOOL_ABOVE)? {
        return Ok(());
    }
    let Ok(mut spool) = tempfile::tempfile() else {
        return read_within_limit(stream, bytes);
    };
    let room = (MAX_INPUT_BYTES + 1 - bytes.len()) as u64;
    let spooled = io::copy(&mut stream.take(room), &mut spool)?;
    spool.flush()?;
    spool.rewind()?;
    read_rest(spool, bytes.len() as u64 + spooled, bytes, admit)
}

fn too_large() -> io::Error {
    let limit = MAX_INPUT_BYTES >> 20;
    io::Error::new(io::ErrorKind::FileTooLarge, format!("the input is larger than the limit of {limit} MiB"))
}
