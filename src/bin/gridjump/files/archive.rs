//! The inputs in a tar archive, read from a stream one at a time. Nothing is written to disk.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use gridjump::MAX_INPUT_BYTES;
use tar::EntryType;

use super::filter::Filter;
use super::problem::{Problem, Stream};
use super::signature::{Signature, TAR_BLOCK};
use super::source::Source;
use super::{discover, paths, read};
use crate::output::escape;

/// The most bytes between two members' contents. The `tar` crate holds long names and extended headers
/// in memory whatever size they claim, so a corrupt archive could otherwise exhaust it.
const MOST_HEADER_BYTES: u64 = 8 << 20;

type Entry<'a> = tar::Entry<'a, Tracked>;

pub struct Archive<'a> {
    path: &'a Path,
    tar: tar::Archive<Tracked>,
    offsets: Rc<Offsets>,
}

impl<'a> Archive<'a> {
    pub fn new(path: &'a Path, stream: Stream) -> Self {
        let offsets = Rc::<Offsets>::default();
        let mut tar = tar::Archive::new(Tracked { stream, offsets: Rc::clone(&offsets) });
        // Reading on past the end marker finds the members of archives that were joined with `cat`,
        // and reaches the checksum at the end of gzip data.
        tar.set_ignore_zeros(true);
        Self { path, tar, offsets }
    }

    /// The members that `filter` takes, in the archive's order. If the archive is damaged, or holds no
    /// input, the last item is an error that has the archive's name.
    pub fn members(&mut self, filter: &mut Filter) -> impl Iterator<Item = Source> {
        let (path, offsets) = (self.path, &*self.offsets);
        let mut entries = self.tar.entries().ok();
        let mut is_empty = true;
        std::iter::from_fn(move || {
            let end = loop {
                let Some(entry) = entries.as_mut()?.next() else { break offsets.check_end_marker() };
                match entry.and_then(|entry| member(path, entry, offsets, filter)) {
                    Ok(Some(source)) => {
                        is_empty = false;
                        return Some(source);
                    }
                    Ok(None) => {}
                    Err(error) => break Err(error),
                }
            };
            entries = None;
            match end {
                Ok(()) => is_empty.then(|| discover::no_inputs(path)),
                Err(error) => Some(Source::unusable(path, offsets.explain(&error))),
            }
        })
    }
}

/// The input that `entry` holds, unless it is left out.
fn member(
    archive: &Path,
    mut entry: Entry,
    offsets: &Offsets,
    filter: &mut Filter,
) -> io::Result<Option<Source>> {
    let kind = entry.header().entry_type();
    let stored_size = if kind.is_gnu_sparse() { entry.header().entry_size()? } else { entry.size() };
    offsets.member_end.set(entry.raw_file_position().saturating_add(stored_size));

    let is_file = matches!(kind, EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse);
    let sparse = if is_file { PaxSparse::of(&mut entry)? } else { None };
    let written =
        sparse.as_ref().and_then(|sparse| sparse.name.clone()).unwrap_or_else(|| entry.path_bytes().into());
    // The oldest format marks a folder only by a slash at the end of its name.
    let Some(name) = visible_name(&written).filter(|_| !written.ends_with(b"/")) else { return Ok(None) };
    if !is_file {
        match kind {
            EntryType::Symlink | EntryType::Link => filter.links += 1,
            EntryType::Char | EntryType::Block | EntryType::Fifo => filter.special_files += 1,
            _ => {} // Folders, and headers that describe the whole archive.
        }
        return Ok(None);
    }

    let mut bytes = Vec::with_capacity(TAR_BLOCK);
    read::fill(&mut entry, &mut bytes, TAR_BLOCK)?;
    if Signature::of(&bytes).is_some() {
        filter.nested_archives += 1;
        return Ok(None);
    }
    if !filter.takes(&name) {
        return Ok(None);
    }
    let mut path = archive.as_os_str().to_owned();
    path.extend(["/".as_ref(), name.as_os_str()]);
    let (path, size) = (PathBuf::from(path), entry.size());
    if let Some(PaxSparse { size, .. }) = sparse {
        let reason = if size > MAX_INPUT_BYTES as u64 {
            read::too_large().to_string()
        } else {
            "a sparse file, which no input is".into()
        };
        return Ok(Some(Source::unusable(&path, reason)));
    }
    match read::rest_of_known_size(&mut entry, size, &mut bytes, |_| {}) {
        Err(error) if matches!(error.kind(), ErrorKind::FileTooLarge | ErrorKind::OutOfMemory) => {
            return Ok(Some(Source::unusable(&path, Problem::Unreadable(error))));
        }
        result => result?,
    }
    if bytes.len() as u64 != size {
        return Err(damage(format!("the archive is cut off in {}", escape::path(&name))));
    }
    Ok(Some(Source::Member(Box::new((path, bytes)))).filter(|source| !filter.leaves_out_as_answer(source)))
}

/// A member's name without `./` or a leading slash, unless it or a folder that holds it is hidden.
fn visible_name(written: &[u8]) -> Option<PathBuf> {
    let parts = written.split(|&byte| byte == b'/').filter(|part| !matches!(*part, b"" | b"."));
    let name = paths::from_bytes(&parts.collect::<Vec<_>>().join(&b'/'));
    let is_hidden =
        |part| matches!(part, Component::Normal(part) if part.as_encoded_bytes().starts_with(b"."));
    (!name.components().any(is_hidden)).then_some(name)
}

/// A file with holes, as pax archives store one. The `tar` crate would hand over its contents without
/// the holes, under a made-up name.
struct PaxSparse {
    name: Option<Vec<u8>>,
    size: u64,
}

impl PaxSparse {
    fn of(entry: &mut Entry) -> io::Result<Option<Self>> {
        let mut found = None;
        for field in entry.pax_extensions()?.into_iter().flatten().flatten() {
            let Some(key) = field.key_bytes().strip_prefix(b"GNU.sparse.") else { continue };
            let sparse = found.get_or_insert(Self { name: None, size: 0 });
            match key {
                b"name" => sparse.name = Some(field.value_bytes().into()),
                b"size" | b"realsize" => {
                    sparse.size = field.value().ok().and_then(|size| size.parse().ok()).unwrap_or(0)
                }
                _ => {}
            }
        }
        Ok(found)
    }
}

/// How far the stream has been read. The `tar` crate owns the stream, and takes its end for the end of
/// the archive, so these offsets are what shows that an archive was cut off between two members.
#[derive(Default)]
struct Offsets {
    read: Cell<u64>,
    /// The end of the latest member's contents.
    member_end: Cell<u64>,
    has_ended: Cell<bool>,
}

impl Offsets {
    /// A whole archive has at least one block of zeros after its last member.
    fn check_end_marker(&self) -> io::Result<()> {
        let after_last_member = self.read.get().saturating_sub(self.member_end.get());
        if after_last_member >= TAR_BLOCK as u64 { Ok(()) } else { Err(ErrorKind::Other.into()) }
    }

    /// The `tar` crate's own errors have the kind `Other`. They quote raw bytes, so they are not shown.
    fn explain(&self, error: &io::Error) -> String {
        match error.kind() {
            ErrorKind::Other if self.has_ended.get() => "the archive is cut off".into(),
            ErrorKind::Other => format!("the archive is corrupt after byte {}", self.member_end.get()),
            _ => error.to_string(),
        }
    }
}

fn damage(message: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message)
}

/// A stream that keeps its [`Offsets`] up to date.
struct Tracked {
    stream: Stream,
    offsets: Rc<Offsets>,
}

impl Read for Tracked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Offsets { read, member_end, has_ended } = &*self.offsets;
        if read.get().saturating_sub(member_end.get()) > MOST_HEADER_BYTES {
            return Err(ErrorKind::Other.into());
        }
        let count = self.stream.read(buffer)?;
        read.set(read.get() + count as u64);
        has_ended.set(count == 0 && !buffer.is_empty());
        Ok(count)
    }
}
