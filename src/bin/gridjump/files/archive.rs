//! The inputs in a tar archive, read from a stream one at a time. Nothing is written to disk.

use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use gridjump::MAX_INPUT_BYTES;
use tar::EntryType;

use super::filter::Filter;
use super::problem::{Problem, Stream};
use super::signature::{Signature, TAR_BLOCK};
use super::source::Source;
use super::tar_header::{self, Header};
use super::{discover, layouts, paths, read};
use crate::output::escape;

/// The name of a record, and whether its input has been read into the buffer.
pub type Member = (Source, Result<(), Problem>);

pub struct Archive<'a, 'globs> {
    path: &'a Path,
    /// Its limit is the number of bytes left before the next header.
    stream: io::Take<Stream>,
    filter: &'a mut Filter<'globs>,
    has_inputs: bool,
    has_ended: bool,
}

impl<'a, 'globs> Archive<'a, 'globs> {
    pub fn new(path: &'a Path, stream: Stream, filter: &'a mut Filter<'globs>) -> Self {
        Self { path, stream: stream.take(0), filter, has_inputs: false, has_ended: false }
    }

    /// Reads into `buffer` the next member that the filter takes. Calls `admit` with its size before
    /// holding much of it.
    ///
    /// If the archive is damaged or holds no input, the last item is an error with the archive's name.
    pub fn read_next(&mut self, buffer: &mut Vec<u8>, admit: impl FnOnce(usize)) -> Option<Member> {
        if self.has_ended {
            return None;
        }
        let error = match self.find_input(buffer, admit) {
            Ok(Some(member)) => {
                self.has_inputs = true;
                return Some(member);
            }
            Ok(None) => (!self.has_inputs).then(|| io::Error::other(discover::no_inputs_message())),
            Err(error) => Some(error),
        };
        self.has_ended = true;
        Some((Source::File(self.path.to_owned()), Err(error?.into())))
    }

    fn find_input(&mut self, buffer: &mut Vec<u8>, admit: impl FnOnce(usize)) -> io::Result<Option<Member>> {
        let mut admit = Some(admit);
        while let Some(header) = self.next_header()? {
            let Some(name) = self.name_of_file(&header) else { continue };
            let mut contents = (&mut self.stream).take(header.stored_size);
            buffer.clear();
            read::fill(&mut contents, buffer, TAR_BLOCK)?;
            if Signature::of(buffer).is_some() {
                self.filter.leave_out("nested archive");
                continue;
            }
            if !self.filter.takes(&name) {
                continue;
            }
            let admit = |size| admit.take().map_or((), |admit| admit(size));
            let result = match header.sparse_size {
                Some(size) if size > MAX_INPUT_BYTES as u64 => Err(read::too_large()),
                Some(_) => Err(io::Error::other("a sparse file, which no input is")),
                None => match read::rest_of_known_size(&mut contents, header.stored_size, buffer, admit) {
                    Ok(()) if contents.limit() > 0 => {
                        return Err(io::Error::other(format!(
                            "{} in {}",
                            tar_header::cut_off(),
                            escape::path(&name)
                        )));
                    }
                    // These two errors concern the member alone. Any other is the archive's.
                    Err(error)
                        if matches!(error.kind(), ErrorKind::FileTooLarge | ErrorKind::OutOfMemory) =>
                    {
                        Err(error)
                    }
                    result => Ok(result?),
                },
            };
            if result.is_ok() && layouts::is_named_as_answer(&name) && !layouts::is_input(buffer) {
                self.filter.leave_out("answer file");
                continue;
            }
            let mut path = self.path.as_os_str().to_owned();
            path.extend(["/".as_ref(), name.as_os_str()]);
            return Ok(Some((Source::Found(path.into()), result.map_err(Problem::from))));
        }
        Ok(None)
    }

    /// Skips what is left of the current member, and reads the next one's header.
    fn next_header(&mut self) -> io::Result<Option<Header>> {
        // Usually only the padding is left, and one read takes it.
        if self.stream.read(&mut [0; TAR_BLOCK])? > 0 && self.stream.limit() > 0 {
            io::copy(&mut self.stream, &mut io::sink())?;
        }
        if self.stream.limit() > 0 {
            return Err(tar_header::cut_off());
        }
        let header = Header::read(self.stream.get_mut())?;
        let size = header.as_ref().map_or(0, |header| header.stored_size);
        self.stream.set_limit(size.checked_next_multiple_of(TAR_BLOCK as u64).unwrap_or(u64::MAX));
        Ok(header)
    }

    /// The member's name if it is a visible regular file. Links and special files are counted.
    fn name_of_file(&mut self, header: &Header) -> Option<PathBuf> {
        let name = visible_name(&header.name)?;
        match header.kind {
            // The oldest format marks a folder only by a slash at the end of its name.
            _ if header.name.ends_with(b"/") => {}
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => return Some(name),
            EntryType::Symlink | EntryType::Link => self.filter.leave_out("link"),
            EntryType::Char | EntryType::Block | EntryType::Fifo => self.filter.leave_out("special file"),
            // What remains is folders, and headers that describe the whole archive.
            _ => {}
        }
        None
    }
}

/// The file that `path` leads through, as `corpus.tar/a.txt` leads through `corpus.tar`.
pub fn holding(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|above| above.is_file())
}

/// Reads the member of `archive` whose record has the name `path`.
pub fn read_member(archive: &Path, path: &Path) -> Result<Vec<u8>, Problem> {
    let Err(Problem::Archive(Some(stream))) = Source::File(archive.to_owned()).read_all() else {
        return Err(io::Error::from(ErrorKind::NotADirectory).into());
    };
    let everything = [glob::Pattern::new("*").expect("the pattern is valid")];
    let (mut filter, mut buffer) = (Filter::new(&everything), Vec::new());
    let mut members = Archive::new(archive, stream, &mut filter);
    while let Some((member, read)) = members.read_next(&mut buffer, |_| {}) {
        if member.path() == path || member.path() == archive {
            return read.map(|()| buffer);
        }
    }
    Err(io::Error::other("the archive has no such input").into())
}

/// A member's name without `./` or a leading slash, unless it or a folder that holds it is hidden.
fn visible_name(written: &[u8]) -> Option<PathBuf> {
    let parts = written.split(|&byte| byte == b'/').filter(|part| !matches!(*part, b"" | b"."));
    let name = paths::from_bytes(&parts.collect::<Vec<_>>().join(&b'/'));
    let is_hidden =
        |part| matches!(part, Component::Normal(part) if part.as_encoded_bytes().starts_with(b"."));
    (!name.components().any(is_hidden)).then_some(name)
}
