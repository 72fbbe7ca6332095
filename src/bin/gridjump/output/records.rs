//! Prints the records of a run on standard output, a group at a time.

use std::io::{self, Write};

use super::record::{CSV_HEADER, Record};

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
    pub style: Style,
    /// The text of the next write.
    text: Vec<u8>,
}

impl Records {
    pub fn new(style: Style) -> Self {
        let text = if style == Style::Csv { (CSV_HEADER.join(",") + "\n").into() } else { Vec::new() };
        Self { style, text }
    }

    /// Prints `records` at once, in one write.
    pub fn print<'a>(&mut self, mut records: impl Iterator<Item = Record<'a>>) -> io::Result<()> {
        let text = &mut self.text;
        match self.style {
            Style::Parts => records.try_for_each(|record| record.write_parts(text))?,
            Style::Bare => records.try_for_each(|record| record.write_bare(text))?,
            Style::Lines => records.try_for_each(|record| record.write_line(text))?,
            Style::Jsonl => records.try_for_each(|record| record.write_json(text))?,
            Style::Csv => {
                let mut table = csv::Writer::from_writer(&mut *text);
                records.try_for_each(|record| table.write_record(record.csv_fields()))?;
                table.flush()?;
            }
        }
        let mut out = io::stdout().lock();
        out.write_all(text)?;
        text.clear();
        out.flush()
    }
}
