//! Every file that `check` has read, to be found again however its path is written.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use gridjump::files::{Corpus, Problem, Record, Source, archive_holding};
use gridjump::{Answers, Options};

use crate::failure::Failure;
use crate::files::run;
use crate::output::progress::Progress;
use crate::threads::ThreadCount;

/// A file's path with that of its folder made canonical.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key(PathBuf);

pub struct Files {
    threads: ThreadCount,
    by_key: HashMap<Key, Record>,
    real_folders: HashMap<PathBuf, PathBuf>,
}

impl Files {
    pub fn new(threads: ThreadCount) -> Self {
        Self { threads, by_key: HashMap::new(), real_folders: HashMap::new() }
    }

    /// Reads the files of `corpus`, solves those that are inputs, and returns the names of all.
    pub fn read(&mut self, corpus: Corpus) -> Result<Vec<(Key, Source)>, Failure> {
        // A stored part 1 is verified even if its map does not fold. It is a known answer, so it cannot mislead.
        let (options, threads) = (Options::default().flat(true), self.threads);
        let (mut listed, mut named) = (Vec::new(), HashSet::new());
        let take = |records: Vec<Record>| {
            for mut file in records {
                let key = self.key(file.path());
                listed.push((key.clone(), file.source.clone()));
                // A later record replaces an earlier one, but a walk does not undo what the user named.
                if !file.source.is_found() {
                    named.insert(key.clone());
                } else if named.contains(&key) {
                    continue;
                } else {
                    file.replaces_a_copy =
                        self.by_key.contains_key(&key) && archive_holding(file.path()).is_some();
                }
                self.by_key.insert(key, file);
            }
            Ok(())
        };
        run::solve(corpus, options, threads, &mut Progress::new(0, "inputs"), |_| Vec::new(), take)?;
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

    pub fn get(&self, key: &Key) -> Option<&Record> {
        self.by_key.get(key)
    }

    pub fn result(&self, key: &Key) -> Option<&Result<Answers, Problem>> {
        self.get(key).map(|file| &file.result)
    }

    /// Whether a file has been found at `path`.
    pub fn has(&mut self, path: &Path) -> bool {
        let key = self.key(path);
        self.result(&key).is_some_and(|result| !result.as_ref().is_err_and(Problem::is_missing))
    }
}

/// An answer file's text, with `\n` line ends.
pub fn text_of(file: &Record) -> Result<String, String> {
    match (&file.bytes, &file.result) {
        (Some(bytes), _) => Ok(encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")),
        (None, Err(problem @ Problem::Unreadable(_))) => Err(problem.to_string()),
        (None, _) => Err("it holds something other than answers".into()),
    }
}

/// Whether the file is an input of either puzzle, valid or not.
pub fn holds_input(file: &Record) -> bool {
    file.result.as_ref().err().is_none_or(|it| it.invalid().is_some() && it.unrelated_content().is_none())
}
