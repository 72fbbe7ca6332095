//! Counts what became of the files of a run, and sums that up for the user.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gridjump::files::{Content, Counts, LeftOut, Problem, Record};

use crate::output::messages::{self, counted};
use crate::output::problems;
use crate::output::progress::Progress;

const MOST_EXTENSIONS_SHOWN: usize = 6;

#[derive(Default)]
pub struct Tally {
    skip_unrelated: bool,
    counts: Counts,
    /// These are not among the `counts`.
    dangling_links: Vec<PathBuf>,
    extensions_shown: BTreeSet<String>,
}

impl Tally {
    pub fn new(skip_unrelated: bool) -> Self {
        Self { skip_unrelated, ..Self::default() }
    }

    pub fn count(&mut self, record: &Record) {
        match record.result {
            Err(Problem::DanglingLink) => return self.dangling_links.push(record.path().into()),
            Err(Problem::LeftOut(LeftOut::OtherExtension)) => self.show_extension(record.path()),
            _ => {}
        }
        self.counts.add(record);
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

    /// The files that were not left out.
    pub fn files(&self) -> usize {
        self.inputs() + self.dangling_links.len() + self.unrelated()
    }

    /// The files that were solved or failed. Unrelated ones and dangling links do not count.
    pub fn inputs(&self) -> usize {
        self.counts.solved + self.counts.failed
    }

    fn unrelated(&self) -> usize {
        self.counts.unrelated.values().sum()
    }

    pub fn failures(&self) -> usize {
        self.counts.failed
            + self.dangling_links.len()
            + if self.skip_unrelated { 0 } else { self.unrelated() }
    }

    /// Prints the count and the rate, if the batch was long or had failures.
    pub fn print_rate(&self, progress: Progress) {
        let (seconds, is_long) = (progress.elapsed().as_secs_f64(), progress.is_long());
        drop(progress);
        if self.inputs() > 1 && (is_long || self.counts.failed > 0) {
            let Counts { solved, failed, .. } = self.counts;
            let (inputs, rate) = (self.inputs(), self.files() as f64 / seconds);
            messages::say(format_args!(
                "{inputs} inputs: {solved} solved, {failed} failed, in {seconds:.2} s ({rate:.0}/s)"
            ));
        }
    }

    /// Accounts for the files that have no record of their own, in a line for each kind.
    pub fn print_skipped(&self) {
        if !self.dangling_links.is_empty() {
            let (links, names) =
                (counted(self.dangling_links.len(), "link"), problems::first_few(&self.dangling_links));
            messages::error(format_args!("{links} whose target does not exist ({names})"));
        }
        let mut unrelated = self.counts.unrelated.clone();
        if let Some(empty) = unrelated.remove(&Content::Empty) {
            *unrelated.entry(Content::Other).or_default() += empty;
        }
        let print = if self.skip_unrelated { messages::note } else { messages::error };
        for (content, count) in unrelated {
            let files = counted(count, "unrelated file");
            print(match problems::remedy(content) {
                Some(remedy) => format!("skipped {} that {remedy}", counted(count, "file")),
                None if self.skip_unrelated => format!("skipped {files}"),
                None => format!("{files}, of neither puzzle; --skip-unrelated passes over them"),
            });
        }
        let clauses = Vec::from_iter(self.counts.left_out.iter().filter_map(|(&why, &count)| {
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
}

/// The problem of `record`, unless it is of a kind that [`Tally::print_skipped`] sums up.
pub fn own_error(record: &Record) -> Option<&Problem> {
    match &record.result {
        Ok(_) | Err(Problem::Unrelated(_) | Problem::DanglingLink | Problem::LeftOut(_)) => None,
        Err(problem) => Some(problem),
    }
}
