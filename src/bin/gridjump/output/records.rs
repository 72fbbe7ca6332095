//! The records of a run, streamed to standard output, each error after its own record.

use std::io::{self, BufWriter, Stdout, Write};

use super::messages;
use super::record::{CSV_HEADER, Record};
use crate::files::problem::{Outcome, Problem};
use crate::files::source::Source;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Text for the only input: a line for each part.
    Parts,
    /// Text for the only input and one part: the number alone.
    Bare,
    /// Text for several inputs: a line each.
    Lines,
    Jsonl,
    Csv,
}

pub struct Records {
    out: BufWriter<Stdout>,
    style: Style,
    skip_unrelated: bool,
}

impl Records {
    pub fn start(style: Style, skip_unrelated: bool) -> io::Result<Self> {
        let mut out = BufWriter::with_capacity(64 << 10, io::stdout());
        if style == Style::Csv {
            writeln!(out, "{}", CSV_HEADER.join(","))?;
        }
        Ok(Self { out, style, skip_unrelated })
    }

    pub fn write(&mut self, sources: &[Source], outcomes: &[Outcome]) -> io::Result<()> {
        // In text the unrelated files share one line, at the end.
        let keeps_unrelated = !self.skip_unrelated && matches!(self.style, Style::Jsonl | Style::Csv);
        let mut records = Vec::with_capacity(sources.len());
        for (source, outcome) in sources.iter().zip(outcomes) {
            let is_unrelated = matches!(outcome, Err(Problem::Unrelated { .. }));
            if !is_unrelated || keeps_unrelated {
                records.push(Record::new(source, outcome));
            }
            if let (Err(problem), false) = (outcome, is_unrelated) {
                self.write_records(records.drain(..))?;
                self.out.flush()?;
                messages::error(source.describe_with_hint(problem));
            }
            if let Some(caveat) = outcome.as_ref().ok().and_then(gridjump::internal::caveat) {
                self.write_records(records.drain(..))?;
                self.out.flush()?;
                messages::note(format_args!("{}: {caveat}", super::escape::path(source.path())));
            }
        }
        self.write_records(records.into_iter())?;
        self.out.flush()
    }

    fn write_records<'a>(&mut self, mut records: impl Iterator<Item = Record<'a>>) -> io::Result<()> {
        let out = &mut self.out;
        match self.style {
            Style::Parts => records.try_for_each(|record| record.write_parts(out)),
            Style::Bare => records.try_for_each(|record| record.write_bare(out)),
            Style::Lines => records.try_for_each(|record| record.write_line(out)),
            Style::Jsonl => records.try_for_each(|record| record.write_json(out)),
            Style::Csv => {
                // Through memory, as the CSV writer's own errors hide a closed pipe.
                let mut table = csv::Writer::from_writer(Vec::new());
                records.try_for_each(|record| table.write_record(record.csv_fields()))?;
                table.flush()?;
                out.write_all(table.get_ref())
            }
        }
    }
}
