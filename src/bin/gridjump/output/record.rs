//! One input's record, in each output format.

use std::io::{self, Write};

use gridjump::files::{Problem, Record};
use gridjump::{Error, Part, Puzzle};
use serde::Serialize;

use super::{escape, json, problems};

pub const CSV_HEADER: &str = "input,puzzle,part1,part2,error\n";
/// Room for a usual record, so that formatting one allocates once.
const USUAL_BYTES: usize = 128;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Jsonl,
    Csv,
}

/// The line that `solve` prints for `record`.
pub fn line(record: &Record, format: Format) -> Vec<u8> {
    let mut line = Vec::with_capacity(USUAL_BYTES);
    let written = match format {
        Format::Text => write_text(&mut line, record),
        Format::Jsonl => write_json(&mut line, record),
        Format::Csv => write_csv(&mut line, record),
    };
    written.expect("a vector takes any bytes");
    line
}

/// The text for an input that is the only one. It has a line for each part, or the number alone if `is_bare`.
pub fn alone(record: &Record, is_bare: bool) -> String {
    let line =
        |(part, answer)| if is_bare { format!("{answer}\n") } else { format!("Part {part}: {answer}\n") };
    answered(record).map(line).collect()
}

fn answer(record: &Record, part: Part) -> Option<u64> {
    record.result.as_ref().ok()?.get(part)
}

fn answered(record: &Record) -> impl Iterator<Item = (Part, u64)> {
    Part::BOTH.into_iter().filter_map(|part| Some((part, answer(record, part)?)))
}

fn write_text(out: &mut impl Write, record: &Record) -> io::Result<()> {
    write!(out, "{}:", escape::path(record.path()))?;
    if let Some(puzzle) = record.puzzle() {
        write!(out, " {puzzle}")?;
    }
    answered(record).try_for_each(|(part, answer)| write!(out, "  Part {part}: {answer}"))?;
    writeln!(out, "{}", if record.result.is_err() { "  error" } else { "" })
}

/// The fields of a record in JSON and in CSV, which differ in how they give an error.
#[derive(Serialize)]
struct Fields<E> {
    input: String,
    puzzle: Option<&'static str>,
    part1: Option<u64>,
    part2: Option<u64>,
    error: Option<E>,
}

impl<E> Fields<E> {
    fn new(record: &Record, input: String, describe: fn(&Problem) -> E) -> Self {
        let [part1, part2] = Part::BOTH.map(|part| answer(record, part));
        let error = record.result.as_ref().err().map(describe);
        Self { input, puzzle: record.puzzle().map(Puzzle::name), part1, part2, error }
    }
}

#[derive(Serialize)]
struct JsonError {
    message: String,
    line: Option<usize>,
    column: Option<usize>,
}

fn write_json(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let describe = |problem: &Problem| JsonError {
        message: problem.invalid().map_or_else(|| problems::cause(problem), |error| error.message().into()),
        line: problem.invalid().and_then(Error::line),
        column: problem.invalid().and_then(Error::column),
    };
    json::write_line(out, &Fields::new(record, escape::path_for_json(record.path()), describe))
}

fn write_csv(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let mut input = escape::path(record.path());
    // With `./` in front, the name is still the same file, but a spreadsheet does not run it as a formula.
    if input.starts_with(['=', '+', '-', '@', ' ']) {
        input.insert_str(0, "./");
    }
    let mut table =
        csv::WriterBuilder::new().has_headers(false).buffer_capacity(USUAL_BYTES).from_writer(out);
    table.serialize(Fields::new(record, input, problems::cause))?;
    table.flush()
}
