//! Counts what became of the files of a run, and sums that up for the user.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::pipeline::Handled;
use super::problem::{Content, InputProblem, LeftOut};
use crate::failure::Failure;
use crate::output::messages::{self, counted};
use crate::output::progress::Progress;

const MOST_EXTENSIONS_SHOWN: usize = 6;

#[derive(Clone, Default)]
pub struct Tally {
    skip_unrelated: bool,
    solved: usize,
    failed: usize,
    unrelated: BTreeMap<Content, usize>,
    left_out: BTreeMap<LeftOut, usize>,
    extensions_shown: BTreeSet<String>,
}

impl Tally {
    pub fn new(skip_unrelated: bool) -> Self {
        Self { skip_unrelated, ..Self::default() }
    }

    pub fn count(&mut self, file: &Handled) {
        match file.outcome {
            Ok(_) => self.solved += 1,
            Err(InputProblem::Unrelated(Content::Empty)) => {
                *self.unrelated.entry(Content::Other).or_default() += 1
            }
            Err(InputProblem::Unrelated(content)) => *self.unrelated.entry(content).or_default() += 1,
            Err(InputProblem::LeftOut(why)) => {
                *self.left_out.entry(why).or_default() += 1;
                if why == LeftOut::OtherExtension {
                    self.show_extension(file.source.path());
                }
            }
            Err(_) => self.failed += 1,
        }
    }

    /// An extension is shown only if it is safe to print and to paste into a shell.
    fn show_extension(&mut self, path: &Path) {
        let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        let is_plain =
            (1..=12).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if is_plain && self.extensions_shown.len() <= MOST_EXTENSIONS_SHOWN {
            self.extensions_shown.insert(format!("*.{extension}"));
        }
    }

    /// The files that were read and not left out.
    pub fn files(&self) -> usize {
        self.inputs() + self.unrelated.values().sum::<usize>()
    }

    /// The files that were solved or failed. Unrelated ones do not count.
    pub fn inputs(&self) -> usize {
        self.solved + self.failed
    }

    pub fn failures(&self) -> usize {
        self.failed + if self.skip_unrelated { 0 } else { self.files() - self.inputs() }
    }

    /// Prints the count and the rate, if the batch was long or had failures.
    pub fn print_rate(&self, progress: Progress) {
        let (seconds, is_long) = (progress.elapsed().as_secs_f64(), progress.is_long());
        drop(progress);
        if self.inputs() > 1 && (is_long || self.failed > 0) {
            let Self { solved, failed, .. } = self;
            let (inputs, rate) = (self.inputs(), self.files() as f64 / seconds);
            messages::say(format_args!(
                "{inputs} inputs: {solved} solved, {failed} failed, in {seconds:.2} s ({rate:.0}/s)"
            ));
        }
    }

    /// Accounts for the files that have no record of their own, in a line for each kind.
    pub fn print_skipped(&self) {
        let print = if self.skip_unrelated { messages::note } else { messages::error };
        for (&content, &count) in &self.unrelated {
            let files = counted(count, "unrelated file");
            print(match content.remedy() {
                Some(remedy) => format!("skipped {} that {remedy}", counted(count, "file")),
                None if self.skip_unrelated => format!("skipped {files}"),
                None => format!("{files}, of neither puzzle; --skip-unrelated passes over them"),
            });
        }
        let clauses = Vec::from_iter(self.left_out.iter().filter_map(|(&why, &count)| {
            let files = counted(count, why.noun());
            match why {
                LeftOut::OtherShard => None,
                LeftOut::OtherExtension => Some(format!(
                    "{files} with another extension{}, which --glob PATTERN takes in",
                    self.examples()
                )),
                _ => Some(files),
            }
        }));
        if !clauses.is_empty() {
            messages::note(format_args!("left out {}", clauses.join("; ")));
        }
    }

    fn examples(&self) -> String {
        let shown = self.extensions_shown.iter().enumerate();
        let shown = shown.map(|(index, glob)| if index < MOST_EXTENSIONS_SHOWN { glob } else { "..." });
        let shown = Vec::from_iter(shown).join(" ");
        if shown.is_empty() { shown } else { format!(" ({shown})") }
    }

    pub fn verdict(&self) -> Result<(), Failure> {
        Failure::unless_zero(self.failures())
    }
}
