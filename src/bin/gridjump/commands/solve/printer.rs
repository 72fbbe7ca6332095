//! Prints what `solve` finds: the records, each error after its own record, and the closing lines.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use crate::failure::Failure;
use crate::files::pipeline::{Handled, Sink};
use crate::files::problem::{self, InputProblem};
use crate::files::tally::Tally;
use crate::output::progress::Progress;
use crate::output::record::Style;
use crate::output::{escape, messages};

/// Records that are held back go to a temporary file once they exceed this.
const MOST_HELD_IN_MEMORY: usize = 8 << 20;

/// Formats the record of `file`. Each worker does this, so that printing only has to join the records.
pub fn format(file: &mut Handled, style: Style, skip_unrelated: bool) {
    // In text, unrelated files have no records and share one closing line.
    let lists_unrelated = !skip_unrelated && matches!(style, Style::Jsonl | Style::Csv);
    file.record = match file.outcome {
        Err(InputProblem::LeftOut(_)) => Vec::new(),
        Err(InputProblem::Unrelated(_)) if !lists_unrelated => Vec::new(),
        _ => problem::record(file.source.path(), &file.outcome).formatted(style),
    };
}

pub struct Printer {
    /// The style to use if the first input turns out to be the only one.
    style_if_alone: Option<Style>,
    state: State,
    held: Option<Held>,
}

#[derive(Clone)]
struct State {
    tally: Tally,
    /// The text of the next write.
    text: Vec<u8>,
    /// The first input waits here until it is known whether others follow.
    first: Option<Handled>,
}

/// What would have been printed, and the state to go back to if it turns out to be corrupt.
struct Held {
    records: SpooledTempFile,
    errors: SpooledTempFile,
    before: State,
}

impl Printer {
    pub fn new(style_if_alone: Option<Style>, skip_unrelated: bool) -> Self {
        let state = State { tally: Tally::new(skip_unrelated), text: Vec::new(), first: None };
        Self { style_if_alone, state, held: None }
    }

    /// Puts `header` in front of the first record.
    pub fn start_with(&mut self, header: &str) {
        self.state.text = header.into();
    }

    /// Ends a run whose printing has so far gone as `printed` says, and returns its exit status.
    pub fn finish(
        mut self,
        printed: Result<(), Failure>,
        progress: Progress,
        may_be_empty: bool,
    ) -> Result<(), Failure> {
        let printed = printed.and_then(|()| progress.above(|| self.write_only_input()));
        let tally = &self.state.tally;
        if printed.is_ok() {
            tally.print_rate(progress);
            tally.print_skipped();
            if tally.inputs() == 0 && !may_be_empty {
                return Err(Failure::Fatal("no input of either puzzle was found".into()));
            }
        }
        Failure::settle(printed, tally.verdict())
    }

    fn write_only_input(&mut self) -> Result<(), Failure> {
        let (Some(style), Some(mut file)) = (self.style_if_alone, self.state.first.take()) else {
            return self.flush();
        };
        // An error names its input anyway.
        if file.source.is_found() && file.outcome.is_ok() {
            messages::note(format_args!("the only input is {}", escape::path(file.source.path())));
        }
        format(&mut file, style, false);
        self.write([file])
    }

    fn write(&mut self, files: impl IntoIterator<Item = Handled>) -> Result<(), Failure> {
        for file in files {
            self.state.text.extend_from_slice(&file.record);
            match &file.outcome {
                Ok(_) | Err(InputProblem::Unrelated(_) | InputProblem::LeftOut(_)) => {}
                Err(problem) => {
                    self.flush()?;
                    let line = messages::error_line(file.source.describe(problem));
                    match &mut self.held {
                        Some(held) => writeln!(held.errors, "{line}").map_err(cannot_hold)?,
                        None => messages::say(line),
                    }
                }
            }
        }
        self.flush()
    }

    fn flush(&mut self) -> Result<(), Failure> {
        match &mut self.held {
            Some(held) => held.records.write_all(&self.state.text).map_err(cannot_hold)?,
            None => io::stdout().write_all(&self.state.text)?,
        }
        self.state.text.clear();
        Ok(())
    }
}

impl Sink for Printer {
    fn take(&mut self, mut files: Vec<Handled>) -> Result<(), Failure> {
        // They are counted before they are printed, so that a closed pipe does not hide a failure.
        files.iter().for_each(|file| self.state.tally.count(file));
        if self.style_if_alone.is_some() && self.state.tally.files() <= 1 {
            files.retain(|file| !matches!(file.outcome, Err(InputProblem::LeftOut(_))));
            self.state.first = self.state.first.take().or(files.pop());
            return Ok(());
        }
        let first = self.state.first.take();
        self.write(first.into_iter().chain(files))
    }

    fn hold(&mut self) {
        let [records, errors] = [(); 2].map(|()| SpooledTempFile::new(MOST_HELD_IN_MEMORY));
        self.held = Some(Held { records, errors, before: self.state.clone() });
    }

    fn release(&mut self, is_trusted: bool) -> Result<(), Failure> {
        let Held { mut records, mut errors, before } = self.held.take().expect("a release follows a hold");
        if !is_trusted {
            self.state = before;
            return Ok(());
        }
        records.rewind().and_then(|()| errors.rewind()).map_err(cannot_hold)?;
        io::copy(&mut records, &mut io::stdout().lock())?;
        _ = io::copy(&mut errors, &mut anstream::stderr());
        Ok(())
    }
}

fn cannot_hold(error: io::Error) -> Failure {
    Failure::Fatal(format!(
        "cannot hold the records in a temporary file until the gzip data is checked: {error}"
    ))
}
