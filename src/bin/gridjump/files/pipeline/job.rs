//! What a command asks of the pipeline, and what it gets back for each file.

use gridjump::Options;

use crate::failure::Failure;
use crate::files::claim::{Claim, Place};
use crate::files::filter::Filter;
use crate::files::layouts;
use crate::files::problem::{InputProblem, LeftOut, Outcome};
use crate::files::signature::Signature;
use crate::files::source::Source;
use crate::threads::Threads;

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub options: Options,
    pub threads: Threads,
    pub filter: Filter<'a>,
    /// Whether the command wants this file's bytes as well as its outcome.
    pub keeps_bytes: &'a (dyn Fn(&Source) -> bool + Sync),
    /// The command's own work on each file that needs no order, such as formatting its record.
    pub prepare: &'a (dyn Fn(&mut Handled) + Sync),
}

/// A file that has been through the pipeline.
#[derive(Clone)]
pub struct Handled {
    pub source: Source,
    pub outcome: Outcome,
    /// The file's bytes, if the job keeps them.
    pub bytes: Option<Vec<u8>>,
    /// What is printed for it, if [`Job::prepare`] formats that.
    pub record: Vec<u8>,
    /// Whether its archive holds an earlier copy too.
    pub replaces_a_copy: bool,
}

impl Handled {
    pub fn new(source: Source, outcome: Outcome, bytes: Option<Vec<u8>>) -> Self {
        Self { source, outcome, bytes, record: Vec::new(), replaces_a_copy: false }
    }

    /// Whether it is an input of either puzzle, valid or not.
    pub fn holds_input(&self) -> bool {
        self.outcome
            .as_ref()
            .err()
            .is_none_or(|it| it.invalid().is_some() && it.unrelated_content().is_none())
    }
}

/// Takes the files in order, on one thread at a time.
pub trait Sink: Send {
    fn take(&mut self, files: Vec<Handled>) -> Result<(), Failure>;

    /// The next files come from gzip data. Nothing may be made known of them until its checksum has passed.
    fn hold(&mut self);

    /// Lets the held files count if they are trusted, and otherwise forgets them.
    fn release(&mut self, is_trusted: bool) -> Result<(), Failure>;
}

/// A sink that keeps every file.
#[derive(Default)]
pub struct Collected {
    pub files: Vec<Handled>,
    first_held: usize,
}

impl Sink for Collected {
    fn take(&mut self, files: Vec<Handled>) -> Result<(), Failure> {
        self.files.extend(files);
        Ok(())
    }

    fn hold(&mut self) {
        self.first_held = self.files.len();
    }

    fn release(&mut self, is_trusted: bool) -> Result<(), Failure> {
        if !is_trusted {
            self.files.truncate(self.first_held);
        }
        Ok(())
    }
}

impl Job<'_> {
    /// Decides whether the `bytes` of a `claim` are solved, and returns a copy if the command wants one.
    pub(super) fn admit(&self, claim: &Claim, bytes: &[u8]) -> Result<Option<Vec<u8>>, InputProblem> {
        if !matches!(claim.place, Place::File | Place::Stream) && Signature::of(bytes).is_some() {
            return Err(InputProblem::LeftOut(LeftOut::NestedArchive));
        }
        Ok((self.keeps_bytes)(&claim.source).then(|| bytes.to_vec()))
    }

    pub(super) fn conclude(&self, source: Source, outcome: Outcome, bytes: Option<Vec<u8>>) -> Handled {
        let outcome =
            outcome.map_err(|problem| match problem.unrelated_content().filter(|_| source.is_found()) {
                // People also give inputs such names as `day15-part2.txt`, so only the content tells.
                Some(_) if layouts::is_named_as_answer(source.path()) => {
                    InputProblem::LeftOut(LeftOut::AnswerFile)
                }
                Some(content) => InputProblem::Unrelated(content),
                None => problem,
            });
        let mut file = Handled::new(source, outcome, bytes);
        (self.prepare)(&mut file);
        file
    }
}
