//! Turns the paths that a user gives into claims, by listing those that are folders.

use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::claim::{Claim, Place};
use super::filter::Filter;
use super::paths;
use super::problem::{InputProblem, LeftOut};
use super::source::Source;
use crate::failure::Failure;
use crate::output::{escape, messages};
use crate::threads::Threads;

enum Entry {
    File(Claim),
    Folder(Source),
    Skipped(Source, &'static str),
}

/// The files that `paths` name, in order, each folder's sorted by name. A path that cannot be used is
/// included too, so that it gets its own error record.
pub fn claims(paths: &[PathBuf], filter: &Filter, threads: Threads) -> Result<Vec<Claim>, Failure> {
    // Each level has the entries of all the folders in the level above, which are listed in parallel.
    let mut levels = vec![vec![threads.map(paths, |path| named(Source::named(path), filter))?]];
    loop {
        let above = levels.last().into_iter().flatten().flatten();
        let folders = Vec::from_iter(above.filter_map(|entry| match entry {
            Entry::Folder(folder) => Some(folder),
            _ => None,
        }));
        if folders.is_empty() {
            return Ok(depth_first(levels));
        }
        let listings = threads.map(&folders, |folder| list(folder, filter))?;
        levels.push(listings);
    }
}

/// Puts each folder's entries in its place. A depth-first walk meets a level's folders in that level's order.
fn depth_first(levels: Vec<Vec<Vec<Entry>>>) -> Vec<Claim> {
    let mut claims = Vec::with_capacity(levels.iter().flatten().map(Vec::len).sum());
    let mut levels = Vec::from_iter(levels.into_iter().map(Vec::into_iter));
    let mut listing_at = |depth: usize| levels[depth].next().expect("every folder was listed").into_iter();
    let mut open = vec![(listing_at(0), None::<(Source, usize)>)];
    while let Some((entries, _)) = open.last_mut() {
        match entries.next() {
            Some(Entry::File(claim)) => claims.push(claim),
            Some(Entry::Skipped(source, why)) => {
                messages::note(format_args!("skipped {}: {why}", escape::path(source.path())));
            }
            Some(Entry::Folder(folder)) => {
                open.push((listing_at(open.len()), (!folder.is_found()).then_some((folder, claims.len()))));
            }
            None => {
                if let Some((_, Some((given, first)))) = open.pop()
                    && !claims[first..].iter().any(Claim::is_for_some_shard)
                {
                    claims.push(Claim::refused(given, InputProblem::NoInputs));
                }
            }
        }
    }
    claims
}

fn named(source: Source, filter: &Filter) -> Entry {
    let path = source.path();
    let place = match (!source.is_stdin()).then(|| path.metadata()) {
        Some(Ok(metadata)) if metadata.is_dir() => return Entry::Folder(source),
        _ if let Some(why) = filter.leaves_out(&source) => Place::Nowhere(InputProblem::LeftOut(why)),
        Some(Ok(metadata)) if metadata.is_file() => Place::File,
        Some(Ok(_)) | None => Place::Stream,
        Some(Err(_)) if let Some(archive) = paths::archive_holding(path) => {
            if filter.is_for_other_shard(&source) {
                Place::Nowhere(InputProblem::LeftOut(LeftOut::OtherShard))
            } else {
                Place::Archive(archive.to_owned())
            }
        }
        Some(Err(error)) if error.kind() == ErrorKind::NotFound && path.to_str().is_none() => {
            let message = "no such file, and its name is not UTF-8; if it is from a list, save that as UTF-8";
            Place::Nowhere(io::Error::new(ErrorKind::NotFound, message).into())
        }
        Some(Err(error)) => Place::Nowhere(error.into()),
    };
    Entry::File(Claim { source, place })
}

/// The visible entries of `folder`, sorted by name.
fn list(folder: &Source, filter: &Filter) -> Vec<Entry> {
    let entries = fs::read_dir(folder.path()).and_then(|entries| {
        let entries = entries.map(|entry| entry.map(|entry| found(folder, &entry, filter)));
        entries.filter_map(Result::transpose).collect::<io::Result<Vec<_>>>()
    });
    let mut entries = entries.unwrap_or_else(|error| {
        vec![Entry::File(Claim::refused(folder.clone(), InputProblem::Unlisted(error.into())))]
    });
    entries.sort_unstable_by(|one, other| one.path().as_os_str().cmp(other.path().as_os_str()));
    entries
}

fn found(folder: &Source, entry: &DirEntry, filter: &Filter) -> Option<Entry> {
    let source = folder.found(entry.path());
    if paths::parts(source.name()).next_back().is_some_and(paths::is_hidden) {
        return None;
    }
    let path = source.path();
    let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
    let kind = if is_link { path.metadata().map(|target| target.file_type()) } else { entry.file_type() };
    let place = match kind {
        Ok(kind) if kind.is_dir() && filter.excludes(source.name(), true) => {
            Place::Nowhere(InputProblem::LeftOut(LeftOut::Excluded))
        }
        Ok(kind) if kind.is_dir() && is_link && leads_back_up(&source) => {
            return Some(Entry::Skipped(source, "it links back to a directory above it"));
        }
        Ok(kind) if kind.is_dir() => return Some(Entry::Folder(source)),
        _ if let Some(why) = filter.leaves_out(&source) => Place::Nowhere(InputProblem::LeftOut(why)),
        Ok(kind) if kind.is_file() => Place::File,
        Ok(_) => return Some(Entry::Skipped(source, "not a regular file")),
        Err(error) if is_link_loop(&error) => return Some(Entry::Skipped(source, "it links back to itself")),
        Err(error) if is_link && error.kind() == ErrorKind::NotFound => {
            Place::Nowhere(io::Error::new(ErrorKind::NotFound, "a link to a file that does not exist").into())
        }
        Err(error) => Place::Nowhere(error.into()),
    };
    Some(Entry::File(Claim { source, place }))
}

/// Whether `link` leads to a folder that the walk is inside of.
fn leads_back_up(link: &Source) -> bool {
    let mut above = link.path().ancestors().skip(1).take(paths::parts(link.name()).count());
    above.any(|folder| same_file::is_same_file(folder, link.path()).unwrap_or(false))
}

#[cfg(unix)]
fn is_link_loop(error: &io::Error) -> bool {
    rustix::io::Errno::from_io_error(error) == Some(rustix::io::Errno::LOOP)
}

#[cfg(not(unix))]
fn is_link_loop(error: &io::Error) -> bool {
    const ERROR_CANT_RESOLVE_FILENAME: i32 = 1921;
    error.raw_os_error() == Some(ERROR_CANT_RESOLVE_FILENAME)
}

impl Entry {
    fn path(&self) -> &Path {
        match self {
            Self::File(Claim { source, .. }) | Self::Folder(source) | Self::Skipped(source, _) => {
                source.path()
            }
        }
    }
}
