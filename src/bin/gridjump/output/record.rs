//! One input's record, in each output format.

use std::io::{self, Write};
use std::path::Path;

use gridjump::files::Record;
use gridjump::{Part, PerPart, Puzzle};
use serde::Serialize;

use super::{escape, json, problems};

pub const CSV_HEADER: &str = "input,puzzle,part1,part2,error\n";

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

/// Room for a usual record, so that formatting one allocates once.
const USUAL_BYTES: usize = 128;

/// What `solve` prints for `record`.
pub fn format(record: &Record, style: Style) -> Vec<u8> {
    let write = match style {
        Style::Parts => Fields::write_parts,
        Style::Bare => Fields::write_bare,
        Style::Lines => Fields::write_line,
        Style::Jsonl => Fields::write_json,
        Style::Csv => Fields::write_csv,
    };
    let mut text = Vec::with_capacity(USUAL_BYTES);
    write(&Fields::of(record), &mut text).expect("a vector takes any bytes");
    text
}

struct Fields<'a> {
    input: &'a Path,
    puzzle: Option<Puzzle>,
    answers: PerPart<Option<u64>>,
    error: Option<RecordError>,
}

#[derive(Serialize)]
struct RecordError {
    message: String,
    line: Option<usize>,
    column: Option<usize>,
}

impl<'a> Fields<'a> {
    fn of(record: &'a Record) -> Self {
        let error = record.result.as_ref().err().map(|problem| match problem.invalid() {
            Some(error) => {
                RecordError { message: error.message().into(), line: error.line(), column: error.column() }
            }
            None => RecordError { message: problems::cause(problem), line: None, column: None },
        });
        let answers = PerPart::from_fn(|part| record.result.as_ref().ok()?.get(part));
        Self { input: record.path(), puzzle: record.puzzle(), answers, error }
    }

    fn answered(&self) -> impl Iterator<Item = (Part, u64)> {
        Part::BOTH.into_iter().filter_map(|part| Some((part, self.answers[part]?)))
    }

    fn write_parts(&self, out: &mut impl Write) -> io::Result<()> {
        self.answered().try_for_each(|(part, answer)| writeln!(out, "Part {part}: {answer}"))
    }

    fn write_bare(&self, out: &mut impl Write) -> io::Result<()> {
        self.answered().try_for_each(|(_, answer)| writeln!(out, "{answer}"))
    }

    fn write_line(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{}:", escape::path(self.input))?;
        if let Some(puzzle) = self.puzzle {
            write!(out, " {puzzle}")?;
        }
        self.answered().try_for_each(|(part, answer)| write!(out, "  Part {part}: {answer}"))?;
        writeln!(out, "{}", if self.error.is_some() { "  error" } else { "" })
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct JsonRecord<'a> {
            input: String,
            puzzle: Option<&'static str>,
            part1: Option<u64>,
            part2: Option<u64>,
            error: Option<&'a RecordError>,
        }
        let input = escape::path_for_json(self.input);
        let PerPart { part1, part2 } = self.answers;
        json::write_line(
            out,
            &JsonRecord {
                input,
                puzzle: self.puzzle.map(Puzzle::name),
                part1,
                part2,
                error: self.error.as_ref(),
            },
        )
    }

    fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let mut input = escape::path(self.input);
        // With `./` in front, the name is still the same file, but a spreadsheet does not run it as a
        // formula.
        if input.starts_with(['=', '+', '-', '@', ' ']) {
            input.insert_str(0, "./");
        }
        let PerPart { part1, part2 } =
            PerPart::from_fn(|part| self.answers[part].map(|answer| answer.to_string()).unwrap_or_default());
        let error = match &self.error {
            Some(RecordError { message, line: Some(line), column: Some(column) }) => {
                format!("line {line}, column {column}: {message}")
            }
            Some(error) => error.message.clone(),
            None => String::new(),
        };
        let mut table = csv::WriterBuilder::new().buffer_capacity(USUAL_BYTES).from_writer(out);
        table.write_record([&*input, self.puzzle.map_or("", Puzzle::name), &part1, &part2, &error])?;
        table.flush()
    }
}
