//! What became of one file, and of all files together.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Content, LeftOut, Problem, Source};
use crate::{Answers, Puzzle};

/// One file's name and result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The file's name, and how it was found.
    pub source: Source,
    /// The answers, or the reason why there are none.
    pub result: Result<Answers, Problem>,
    /// The file's bytes, if [`keep_bytes`](super::Corpus::keep_bytes) or
    /// [`answer_files`](super::Corpus::answer_files) asks for them.
    pub bytes: Option<Vec<u8>>,
    /// What the `format` of [`solve_with_events`](super::Corpus::solve_with_events) made of this record.
    pub formatted: Vec<u8>,
    /// Whether a path named this member of an archive, and the archive has an earlier one of the same name.
    pub replaces_a_copy: bool,
}

impl Record {
    pub(super) fn new(source: Source, result: Result<Answers, Problem>, bytes: Option<Vec<u8>>) -> Self {
        Self { source, result, bytes, formatted: Vec::new(), replaces_a_copy: false }
    }

    /// The input's name, as [`Source::path`] gives it.
    pub fn path(&self) -> &Path {
        self.source.path()
    }

    /// The puzzle that the input was read as, even if it is invalid.
    pub fn puzzle(&self) -> Option<Puzzle> {
        self.result
            .as_ref()
            .map_or_else(|problem| problem.invalid()?.puzzle(), |answers| Some(answers.puzzle))
    }
}

/// How many files met each fate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The valid inputs.
    pub solved: usize,
    /// The paths with a [`Problem`], other than those counted below.
    pub failed: usize,
    /// The files that are neither puzzle, by what they hold.
    pub unrelated: BTreeMap<Content, usize>,
    /// The files that were not taken for inputs, by the reason.
    pub left_out: BTreeMap<LeftOut, usize>,
}

impl Counts {
    /// Counts one more file.
    pub fn add(&mut self, record: &Record) {
        match record.result {
            Ok(_) => self.solved += 1,
            Err(Problem::Unrelated(content)) => *self.unrelated.entry(content).or_default() += 1,
            Err(Problem::LeftOut(why)) => *self.left_out.entry(why).or_default() += 1,
            Err(_) => self.failed += 1,
        }
    }
}
