//! Prints what `solve` finds: the records, each error after its own record, and the closing lines.

use std::io::{self, Write};

use gridjump::files::{Problem, Record};

use super::Args;
use crate::failure::Failure;
use crate::files::tally::{self, Tally};
use crate::output::progress::Progress;
use crate::output::record::{self, CSV_HEADER, Format};
use crate::output::{escape, messages, problems};

/// What is printed for `record`. Each worker does this, so that printing only has to join the records.
pub fn format(record: &Record, args: &Args) -> Vec<u8> {
    // In text, unrelated files and dangling links have no records, and share a closing line for each kind.
    let is_text = args.format == Format::Text;
    match record.result {
        Err(Problem::LeftOut(_)) => Vec::new(),
        Err(Problem::Unrelated(_)) if is_text || args.filter.skip_unrelated => Vec::new(),
        Err(Problem::DanglingLink) if is_text => Vec::new(),
        _ => record::line(record, args.format),
    }
}

pub struct Printer<'a> {
    args: &'a Args,
    tally: Tally,
    /// The text of the next write.
    text: Vec<u8>,
    /// The first input waits here until it is known whether others follow.
    first: Option<Record>,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args) -> Self {
        let text = if args.format == Format::Csv { CSV_HEADER.into() } else { Vec::new() };
        Self { args, tally: Tally::new(args.filter.skip_unrelated), text, first: None }
    }

    /// Whether an input that turns out to be the only one is printed as its answers, and not as a record.
    fn may_print_alone(&self) -> bool {
        let Args { format, sharding, paths, files_from, .. } = self.args;
        *format == Format::Text && sharding.shard.is_none() && paths.len() <= 1 && files_from.is_none()
    }

    pub fn take(&mut self, mut records: Vec<Record>) -> Result<(), Failure> {
        // They are counted before they are printed, so that a closed pipe does not hide a failure.
        records.iter().for_each(|record| self.tally.count(record));
        if self.may_print_alone() && self.tally.files() <= 1 {
            records.retain(|record| !matches!(record.result, Err(Problem::LeftOut(_))));
            self.first = self.first.take().or(records.pop());
            return Ok(());
        }
        let first = self.first.take();
        self.write(first.into_iter().chain(records))
    }

    /// Ends a run whose printing has so far gone as `printed` says, and returns its exit status.
    pub fn finish(mut self, printed: Result<(), Failure>, progress: Progress) -> Result<(), Failure> {
        let printed = printed.and_then(|()| progress.above(|| self.write_only_input()));
        if printed.is_ok() {
            self.tally.print_rate(progress);
            self.tally.print_skipped();
            if self.tally.inputs() == 0 && self.args.sharding.shard.is_none() {
                return Err(Failure::Fatal("no input of either puzzle was found".into()));
            }
        }
        Failure::settle(printed, Failure::unless_zero(self.tally.failures()))
    }

    fn write_only_input(&mut self) -> Result<(), Failure> {
        let Some(mut only) = self.first.take() else { return self.flush() };
        // An error names its input anyway.
        if only.source.is_found() && only.result.is_ok() {
            messages::note(format_args!("the only input is {}", escape::path(only.path())));
        }
        only.formatted = record::alone(&only, self.args.solve_flags.selection.part.is_some()).into();
        self.write([only])
    }

    fn write(&mut self, records: impl IntoIterator<Item = Record>) -> Result<(), Failure> {
        for record in records {
            self.text.extend_from_slice(&record.formatted);
            if let Some(problem) = tally::own_error(&record) {
                self.flush()?;
                messages::error(problems::describe(record.path(), problem));
            }
        }
        self.flush()
    }

    fn flush(&mut self) -> Result<(), Failure> {
        io::stdout().write_all(&self.text)?;
        self.text.clear();
        Ok(())
    }
}
