//! Every file that `check` has read, to be found again under any spelling of its path.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use gridjump::Options;

use crate::failure::Failure;
use crate::files::filter::Filter;
use crate::files::pipeline::{Collected, Handled, Job, Pipeline};
use crate::files::problem::InputProblem;
use crate::files::source::Source;
use crate::files::{layouts, paths};
use crate::output::progress::Progress;
use crate::threads::Threads;

/// No file with one input's answers is longer, but a program called `a.out` is.
const LONGEST_ANSWER_FILE: usize = 64 << 10;

/// A file's path with that of its folder made canonical.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key(PathBuf);

pub struct Files {
    options: Options,
    threads: Threads,
    /// In the order of reading. A file that was read again later leaves `None` here.
    all: Vec<Option<(Key, Handled)>>,
    indices: HashMap<Key, usize>,
    real_folders: HashMap<PathBuf, PathBuf>,
}

impl Files {
    pub fn new(options: Options, threads: Threads) -> Self {
        Self { options, threads, all: Vec::new(), indices: HashMap::new(), real_folders: HashMap::new() }
    }

    /// Reads and solves the files at or below `paths`, and returns their indices. Those that may hold
    /// answers keep their bytes.
    pub fn read(&mut self, paths: &[PathBuf], filter: Filter) -> Result<Range<usize>, Failure> {
        let keeps_bytes = &|file: &Source| filter.takes_as_answers(file);
        let job = Job {
            options: self.options,
            threads: self.threads,
            filter,
            keeps_bytes,
            prepare: &drop_needless_bytes,
        };
        let mut read = Collected::default();
        Pipeline::new(job, &mut read, &mut Progress::new(0, "inputs")).run(paths)?;

        let first = self.all.len();
        for mut file in read.files {
            let key = self.key(file.source.path());
            if let Some(earlier) = self.indices.insert(key.clone(), self.all.len()) {
                self.all[earlier] = None;
                file.replaces_a_copy |=
                    earlier >= first && paths::archive_holding(file.source.path()).is_some();
            }
            self.all.push(Some((key, file)));
        }
        Ok(first..self.all.len())
    }

    pub fn key(&mut self, path: &Path) -> Key {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Key(path.to_owned());
        };
        if let Some(real) = self.real_folders.get(folder) {
            return Key(real.join(name));
        }
        // A folder in an archive has no canonical path, but the archive has.
        let canonical = |above: &Path| {
            Some(Path::new(".").join(above).canonicalize().ok()?.join(folder.strip_prefix(above).ok()?))
        };
        let real = folder.ancestors().find_map(canonical).unwrap_or_else(|| folder.to_owned());
        Key(self.real_folders.entry(folder.to_owned()).or_insert(real).join(name))
    }

    pub fn get(&self, key: &Key) -> Option<&Handled> {
        self.at(self.index(key)?).map(|(_, file)| file)
    }

    pub fn index(&self, key: &Key) -> Option<usize> {
        self.indices.get(key).copied()
    }

    pub fn at(&self, index: usize) -> Option<&(Key, Handled)> {
        self.all[index].as_ref()
    }

    pub fn has(&mut self, path: &Path) -> bool {
        let key = self.key(path);
        self.indices.contains_key(&key)
    }
}

/// Whether `file` is an input of either puzzle, valid or not, or could not be read to tell.
pub fn may_be_input(file: &Handled) -> bool {
    match &file.outcome {
        Ok(_) | Err(InputProblem::Unreadable(_)) => true,
        Err(problem) => problem.invalid().is_some() && problem.unrelated_content().is_none(),
    }
}

fn drop_needless_bytes(file: &mut Handled) {
    let may_be_sheet = !file.source.is_found() || layouts::is_sheet(file.source.path());
    let is_too_long =
        !may_be_sheet && file.bytes.as_ref().is_some_and(|bytes| bytes.len() > LONGEST_ANSWER_FILE);
    if file.outcome.is_ok() || is_too_long {
        file.bytes = None;
    }
}
