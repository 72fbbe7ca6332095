//! What is to be done with each file.

use std::sync::atomic::Ordering::Relaxed;

use crate::files::claim::{Claim, Storage};
use crate::files::filter::Filter;
use crate::files::signature::Signature;
use crate::files::{Corpus, LeftOut, Problem, Record, Source, answer_files};
use crate::{Answers, Options};

/// The result of a file that is read only for its bytes. [`Corpus::read`] hands out the bytes alone, so a
/// caller sees this only for a CSV file of answers.
pub const UNSOLVED: Problem = Problem::LeftOut(LeftOut::AnswerFile);
/// No file with one input's answers is longer, but a program called `a.out` is.
const LONGEST_ANSWER_FILE: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub corpus: &'a Corpus,
    pub filter: Filter<'a>,
    /// It is `None` if the files are only read.
    pub options: Option<Options>,
    pub format: &'a (dyn Fn(&Record) -> Vec<u8> + Sync),
}

impl Job<'_> {
    pub fn is_stopped(&self) -> bool {
        self.corpus.stop.load(Relaxed)
    }

    pub fn solves(&self, file: &Source) -> bool {
        self.options.is_some() && !(self.filter.takes_as_answers(file) && answer_files::is_csv(file.path()))
    }

    /// Whether every input's record has its bytes.
    pub fn keeps_inputs(&self) -> bool {
        self.options.is_none() || self.corpus.keeps_bytes
    }

    /// Refuses an archive inside an archive. Otherwise returns a copy of `bytes` if the record may need one.
    pub fn admit(&self, claim: &Claim, bytes: &[u8]) -> Result<Option<Vec<u8>>, Problem> {
        if !matches!(claim.storage, Storage::File | Storage::Stream) && Signature::of(bytes).is_some() {
            return Err(Problem::LeftOut(LeftOut::NestedArchive));
        }
        let file = &claim.source;
        let may_be_answers = self.filter.takes_as_answers(file)
            && (bytes.len() <= LONGEST_ANSWER_FILE || !file.is_found() || answer_files::is_csv(file.path()));
        Ok((self.keeps_inputs() || may_be_answers).then(|| bytes.to_vec()))
    }

    /// Makes the record of a file, whose `bytes` come from [`admit`](Self::admit).
    pub fn conclude(
        &self,
        source: Source,
        result: Result<Answers, Problem>,
        bytes: Option<Vec<u8>>,
    ) -> Record {
        let result =
            result.map_err(|problem| match problem.unrelated_content().filter(|_| source.is_found()) {
                // People also give inputs such names as `day15-part2.txt`, so only the content tells.
                Some(_) if answer_files::is_named_for_a_part(source.path()) => {
                    Problem::LeftOut(LeftOut::AnswerFile)
                }
                Some(content) => Problem::Unrelated(content),
                None => problem,
            });
        let keeps_bytes = match result {
            Ok(_) => self.corpus.keeps_bytes,
            Err(_) => self.options.is_none() || self.filter.takes_as_answers(&source),
        };
        self.formatted(Record::new(source, result, bytes.filter(|_| keeps_bytes)))
    }

    pub fn formatted(&self, record: Record) -> Record {
        Record { formatted: (self.format)(&record), ..record }
    }
}
