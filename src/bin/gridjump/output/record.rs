//! One input's record, in each output format.

use std::io::{self, Write};
use std::path::Path;

use gridjump::{Part, PerPart, Puzzle};
use serde::Serialize;

use super::{escape, json};

pub const CSV_HEADER: [&str; 5] = ["input", "puzzle", "part1", "part2", "error"];

pub struct Record<'a> {
    pub input: &'a Path,
    pub puzzle: Option<Puzzle>,
    pub answers: PerPart<Option<u64>>,
    pub error: Option<RecordError>,
}

#[derive(Serialize)]
pub struct RecordError {
    pub message: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

impl Record<'_> {
    fn answered(&self) -> impl Iterator<Item = (Part, u64)> {
        Part::BOTH.into_iter().filter_map(|part| Some((part, self.answers[part]?)))
    }

    pub fn write_parts(&self, out: &mut impl Write) -> io::Result<()> {
        self.answered().try_for_each(|(part, answer)| writeln!(out, "Part {part}: {answer}"))
    }

    pub fn write_bare(&self, out: &mut impl Write) -> io::Result<()> {
        self.answered().try_for_each(|(_, answer)| writeln!(out, "{answer}"))
    }

    pub fn write_line(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{}:", escape::path(self.input))?;
        if let Some(puzzle) = self.puzzle {
            write!(out, " {puzzle}")?;
        }
        self.answered().try_for_each(|(part, answer)| write!(out, "  Part {part}: {answer}"))?;
        writeln!(out, "{}", if self.error.is_some() { "  error" } else { "" })
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Json<'a> {
            input: String,
            puzzle: Option<&'static str>,
            part1: Option<u64>,
            part2: Option<u64>,
            error: Option<&'a RecordError>,
        }
        // JSON has escapes of its own, so a script gets the true name wherever that is UTF-8.
        let input = escape::bytes(self.input.as_os_str().as_encoded_bytes(), |_| false);
        let PerPart { part1, part2 } = self.answers;
        json::write_line(
            out,
            &Json { input, puzzle: self.puzzle.map(Puzzle::name), part1, part2, error: self.error.as_ref() },
        )
    }

    pub fn csv_fields(&self) -> [String; 5] {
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
        [input, self.puzzle.map(Puzzle::name).unwrap_or_default().into(), part1, part2, error]
    }
}
