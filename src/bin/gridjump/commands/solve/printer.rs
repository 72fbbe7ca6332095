//! Prints what `solve` finds: the records, each error after its own record, and the closing lines.

use std::io;

use crate::failure::Failure;
use crate::files::filter::Filter;
use crate::files::problem::{self, Outcome, Problem};
use crate::files::source::Source;
use crate::files::tally::Tally;
use crate::output::progress::Progress;
use crate::output::records::{Records, Style};
use crate::output::{escape, messages};

pub struct Printer {
    pub progress: Progress,
    records: Records,
    tally: Tally,
    /// In text, unrelated files have no records and share one closing line.
    prints_unrelated: bool,
    /// The style to use if the first input turns out to be the only one. An archive reveals that only
    /// at its end, so until then the first outcome waits in `first`.
    style_if_alone: Option<Style>,
    first: Option<(Source, Outcome)>,
}

impl Printer {
    pub fn new(style: Style, style_if_alone: Option<Style>, skip_unrelated: bool) -> Self {
        Self {
            progress: Progress::new(0, "inputs"),
            records: Records::new(style),
            tally: Tally::new(skip_unrelated),
            prints_unrelated: !skip_unrelated && matches!(style, Style::Jsonl | Style::Csv),
            style_if_alone,
            first: None,
        }
    }

    /// Takes the `outcomes` of the next `sources`.
    pub fn print(&mut self, sources: &[Source], outcomes: Vec<Outcome>) -> io::Result<()> {
        let classify = |(source, outcome): (&Source, Outcome)| outcome.map_err(|it| source.classify(it));
        let mut outcomes: Vec<_> = sources.iter().zip(outcomes).map(classify).collect();
        // They are counted before they are printed, so that a closed pipe does not hide a failure.
        outcomes.iter().for_each(|outcome| self.tally.count(outcome.as_ref().err()));

        if let (Some(_), [source], 1) = (self.style_if_alone, sources, self.tally.files()) {
            let name = if matches!(source, Source::Found(_)) { Source::Found } else { Source::File };
            self.first = Some((name(source.path().to_owned()), outcomes.remove(0)));
            return Ok(());
        }
        if let Some((source, outcome)) = self.first.take() {
            self.write(&[source], &[outcome])?;
        }
        self.write(sources, &outcomes)?;
        self.progress.set(self.tally.files());
        Ok(())
    }

    /// Ends a run whose printing has so far gone as `printed` says, and returns its exit status.
    pub fn finish(mut self, printed: Result<(), Failure>, filter: &Filter) -> Result<(), Failure> {
        let printed = printed.and_then(|()| Ok(self.write_only_input()?));
        let (elapsed, is_long) = (self.progress.elapsed(), self.progress.is_long());
        drop(self.progress);
        if printed.is_ok() {
            self.tally.summarise(elapsed, is_long);
            filter.print_note();
            if self.tally.inputs() == 0 {
                return Err(Failure::Fatal("no input of either puzzle was found".into()));
            }
        }
        Failure::settle(printed, self.tally.verdict())
    }

    fn write_only_input(&mut self) -> io::Result<()> {
        let (Some(style), Some((source, outcome))) = (self.style_if_alone, self.first.take()) else {
            return Ok(());
        };
        // An error names its input anyway.
        if matches!(source, Source::Found(_)) && outcome.is_ok() {
            messages::note(format_args!("the only input is {}", escape::path(source.path())));
        }
        self.records.style = style;
        self.write(&[source], &[outcome])
    }

    fn write(&mut self, sources: &[Source], outcomes: &[Outcome]) -> io::Result<()> {
        self.progress.above(|| {
            let mut waiting = Vec::with_capacity(sources.len());
            for (source, outcome) in sources.iter().zip(outcomes) {
                let is_unrelated = matches!(outcome, Err(Problem::Unrelated(_)));
                if !is_unrelated || self.prints_unrelated {
                    waiting.push(problem::record(source.path(), outcome));
                }
                if let Err(problem) = outcome
                    && !is_unrelated
                {
                    self.records.print(waiting.drain(..))?;
                    messages::error(source.describe_with_hint(problem));
                }
            }
            self.records.print(waiting.into_iter())
        })
    }
}
