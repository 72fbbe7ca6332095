//! One input's outcome, in each output format.

use std::io::{self, Write};

use gridjump::{Part, PerPart, Puzzle};
use serde::Serialize;

use super::{escape, json};
use crate::files::problem::{Outcome, Problem, answer};
use crate::files::source::Source;

pub const CSV_HEADER: [&str; 5] = ["input", "puzzle", "part1", "part2", "error"];

pub struct Record<'a> {
    source: &'a Source,
    puzzle: Option<&'static str>,
    answers: PerPart<Option<u64>>,
    problem: Option<&'a Problem>,
}

impl<'a> Record<'a> {
    pub fn new(source: &'a Source, outcome: &'a Outcome) -> Self {
        let puzzle = match outcome {
            Ok(answers) => Some(answers.puzzle),
            Err(problem) => problem.invalid().and_then(gridjump::Error::puzzle),
        };
        let answers = PerPart::from_fn(|part| answer(outcome, part));
        Self { source, puzzle: puzzle.map(Puzzle::name), answers, problem: outcome.as_ref().err() }
    }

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
        write!(out, "{}:", escape::path(self.source.path()))?;
        if let Some(puzzle) = self.puzzle {
            write!(out, " {puzzle}")?;
        }
        self.answered().try_for_each(|(part, answer)| write!(out, "  Part {part}: {answer}"))?;
        writeln!(out, "{}", if self.problem.is_some() { "  error" } else { "" })
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Json {
            input: String,
            puzzle: Option<&'static str>,
            part1: Option<u64>,
            part2: Option<u64>,
            error: Option<JsonError>,
        }
        #[derive(Serialize)]
        struct JsonError {
            message: String,
            line: Option<usize>,
            column: Option<usize>,
        }
        let error = self.problem.map(|problem| match problem.invalid() {
            Some(error) => {
                JsonError { message: error.message().into(), line: error.line(), column: error.column() }
            }
            None => JsonError { message: problem.to_string(), line: None, column: None },
        });
        // JSON has escapes of its own, so a script gets the true name wherever that is UTF-8.
        let input = escape::bytes(self.source.path().as_os_str().as_encoded_bytes(), |_| false);
        let PerPart { part1, part2 } = self.answers;
        json::write_line(out, &Json { input, puzzle: self.puzzle, part1, part2, error })
    }

    pub fn csv_fields(&self) -> [String; 5] {
        let mut input = escape::path(self.source.path());
        // The same file, and nothing that a spreadsheet would run as a formula.
        if input.starts_with(['=', '+', '-', '@', ' ']) {
            input.insert_str(0, "./");
        }
        let PerPart { part1, part2 } =
            PerPart::from_fn(|part| self.answers[part].map(|answer| answer.to_string()).unwrap_or_default());
        let error = self.problem.map(Problem::to_string).unwrap_or_default();
        [input, self.puzzle.unwrap_or_default().into(), part1, part2, error]
    }
}
