//! Turns a path into claims, by walking it if it is a folder.

use std::io::{self, ErrorKind};
use std::path::Path;

use walkdir::WalkDir;

use super::claim::{Claim, Storage};
use super::filter::Filter;
use super::pipeline::Job;
use super::{LeftOut, Problem, Source, escape, paths};

/// The files that some paths lead to, and a note on each that a walk has skipped.
#[derive(Default)]
pub struct Discovered {
    pub claims: Vec<Claim>,
    pub notes: Vec<String>,
}

impl Discovered {
    pub fn join(mut self, later: Self) -> Self {
        self.claims.extend(later.claims);
        self.notes.extend(later.notes);
        self
    }

    /// Adds the files at or below `path`. If it cannot be used, it gets a claim too, and so an error record.
    pub fn with(mut self, path: &Path, job: &Job) -> Self {
        let is_stdin = job.corpus.open_stream.is_some() && path.as_os_str() == "-";
        let (source, filter) = (if is_stdin { Source::stdin() } else { Source::new(path) }, &job.filter);
        let storage = match (!is_stdin).then(|| path.metadata()) {
            Some(Ok(metadata)) if metadata.is_dir() => return self.with_folder(source, job),
            _ if let Some(why) = filter.leaves_out(&source) => Storage::Refused(Problem::LeftOut(why)),
            Some(Ok(metadata)) if metadata.is_file() => Storage::File,
            Some(Ok(_)) | None => Storage::Stream,
            Some(Err(_)) if let Some(archive) = paths::archive_holding(path) => {
                Storage::Archive(archive.into())
            }
            Some(Err(error)) if error.kind() == ErrorKind::NotFound && path.to_str().is_none() => {
                let message =
                    "no such file, and its name is not UTF-8; if it is from a list, save that as UTF-8";
                Storage::Refused(io::Error::new(ErrorKind::NotFound, message).into())
            }
            Some(Err(error)) => Storage::Refused(error.into()),
        };
        self.claims.push(Claim { source, storage });
        self
    }

    fn with_folder(mut self, folder: Source, job: &Job) -> Self {
        let (first, filter, mut has_errors) = (self.claims.len(), &job.filter, false);
        let mut entries =
            WalkDir::new(folder.path()).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        while !job.is_stopped()
            && let Some(entry) = entries.next()
        {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.add_error(&folder, error, filter);
                    has_errors = true;
                    continue;
                }
            };
            let (kind, is_hidden) =
                (entry.file_type(), paths::is_hidden(entry.file_name().as_encoded_bytes()));
            let source = folder.found(entry.into_path());
            let is_excluded_folder = kind.is_dir() && filter.excludes(source.name(), true);
            if is_excluded_folder || is_hidden && kind.is_dir() {
                entries.skip_current_dir();
            }
            let storage = match () {
                _ if is_hidden => continue,
                _ if is_excluded_folder => Storage::Refused(Problem::LeftOut(LeftOut::Excluded)),
                _ if kind.is_dir() => continue,
                _ if let Some(why) = filter.leaves_out(&source) => Storage::Refused(Problem::LeftOut(why)),
                _ if kind.is_file() => Storage::File,
                _ => {
                    self.skip(&source, "not a regular file");
                    continue;
                }
            };
            self.claims.push(Claim { source, storage });
        }
        // walkdir reports the links that it cannot follow before it has sorted their folder.
        if has_errors {
            self.claims[first..].sort_by(|one, other| one.source.path().cmp(other.source.path()));
        }
        let is_for_no_shard = |claim: &Claim| claim.left_out().is_some_and(|why| why != LeftOut::OtherShard);
        if self.claims[first..].iter().all(is_for_no_shard) {
            self.claims.push(Claim::refused(folder, Problem::NoInputs));
        }
        self
    }

    /// Accounts for a link that could not be followed, or a folder that could not be listed.
    fn add_error(&mut self, folder: &Source, error: walkdir::Error, filter: &Filter) {
        let source = match error.path() {
            Some(path) if path != folder.path() => folder.found(path.to_owned()),
            _ => folder.clone(),
        };
        let path = source.path();
        let problem = match error.into_io_error() {
            _ if source.is_found() && paths::parts(source.name()).any(paths::is_hidden) => return,
            None => return self.skip(&source, "it links back to a folder above it"),
            Some(error) if path.is_dir() => Problem::Unlisted(error.into()),
            _ if let Some(why) = filter.leaves_out(&source) => Problem::LeftOut(why),
            Some(error) if is_link_loop(&error) => return self.skip(&source, "it links back to itself"),
            Some(error) if error.kind() == ErrorKind::NotFound && path.is_symlink() => Problem::DanglingLink,
            Some(error) => error.into(),
        };
        self.claims.push(Claim::refused(source, problem));
    }

    fn skip(&mut self, file: &Source, why: &str) {
        self.notes.push(format!("skipped {}: {why}", escape::path(file.path())));
    }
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
