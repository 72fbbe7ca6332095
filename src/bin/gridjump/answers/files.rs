//! Every file that `check` has read, to be found again under any spelling of its path.

use std::collections::{HashMap, HashSet};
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
    by_key: HashMap<Key, Handled>,
    real_folders: HashMap<PathBuf, PathBuf>,
}

impl Files {
    pub fn new(options: Options, threads: Threads) -> Self {
        Self { options, threads, by_key: HashMap::new(), real_folders: HashMap::new() }
    }

    /// Reads and solves the files at or below `paths`, and returns their names. Those that may hold
    /// answers keep their bytes.
    pub fn read(&mut self, paths: &[PathBuf], filter: Filter) -> Result<Vec<(Key, Source)>, Failure> {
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

        let (mut listed, mut named) = (Vec::with_capacity(read.files.len()), HashSet::new());
        for mut file in read.files {
            let key = self.key(file.source.path());
            listed.push((key.clone(), file.source.clone()));
            // A later reading replaces an earlier one, but a walk does not undo what the user named.
            if file.source.is_found() {
                if named.contains(&key) {
                    continue;
                }
                file.replaces_a_copy =
                    self.by_key.contains_key(&key) && paths::archive_holding(file.source.path()).is_some();
            } else {
                named.insert(key.clone());
            }
            self.by_key.insert(key, file);
        }
        Ok(listed)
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
        self.by_key.get(key)
    }

    /// Whether a file has been found at `path`.
    pub fn has(&mut self, path: &Path) -> bool {
        let key = self.key(path);
        self.get(&key).is_some_and(|file| !file.outcome.as_ref().is_err_and(InputProblem::is_missing))
    }
}

/// An answer file's text, with `\n` line ends.
pub fn text_of(file: &Handled) -> Result<String, String> {
    match (&file.bytes, &file.outcome) {
        (Some(bytes), _) => Ok(encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")),
        (None, Err(problem @ InputProblem::Unreadable(_))) => Err(problem.to_string()),
        (None, _) => Err("it holds something other than answers".into()),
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
