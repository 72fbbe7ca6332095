//! Parses a CSV file of answers, in any of the forms that spreadsheets save.

use csv::StringRecord;
use gridjump::PerPart;

use super::number;

const COLUMNS: [&str; 3] = ["input", "part1", "part2"];
const DELIMITERS: [u8; 4] = *b",;\t|";

pub struct AnswerRow {
    pub input: String,
    pub answers: PerPart<Option<u64>>,
    /// Whether it has text in the column `error`, which `solve` writes.
    pub records_error: bool,
}

/// A row that cannot be read is an error that names it. The other rows are still read.
pub type Rows = Vec<Result<AnswerRow, String>>;

/// The rows below the header, if there is one.
pub fn rows(text: &str) -> Result<Option<Rows>, String> {
    for delimiter in DELIMITERS {
        let mut records = records(text, delimiter);
        let Some(header) =
            records.find_map(|(row, record)| HeaderRow::parse(row, &record, delimiter)).transpose()?
        else {
            continue;
        };
        // CSV files that were joined with `cat` repeat their header.
        let records = records.filter(|(_, record)| !header.is_repeated_by(record));
        let read = |(row, record)| header.read(&record).map_err(|message| format!("row {row}: {message}"));
        return Ok(Some(records.map(read).collect()));
    }
    Ok(None)
}

/// The records of `text`, each with the number that a spreadsheet gives its row.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader.into_records().scan(0, |row, record| {
        let record = record.expect("records may have any length, and the text is UTF-8");
        // The CSV reader gives a record's position as the start of the empty rows that it skipped, so
        // those are counted here.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        *row += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        Some((*row, record))
    })
}

struct HeaderRow {
    delimiter: u8,
    width: usize,
    /// Where each of [`COLUMNS`] stands.
    columns: [usize; 3],
    error_column: Option<usize>,
}

impl HeaderRow {
    /// Returns `None` unless `record` names all the columns.
    fn parse(row: usize, record: &StringRecord, delimiter: u8) -> Option<Result<Self, String>> {
        let places = |name| {
            record.iter().enumerate().filter(move |(_, title)| is_title(title, name)).map(|(at, _)| at)
        };
        let [input, part1, part2] = COLUMNS.map(|name| places(name).next());
        let (columns, error_column) = ([input?, part1?, part2?], places("error").next());
        Some(match COLUMNS.into_iter().find(|name| places(name).count() > 1) {
            Some(name) => Err(format!("row {row}: two columns are named {name}")),
            None => Ok(Self { delimiter, width: record.len(), columns, error_column }),
        })
    }

    fn is_repeated_by(&self, record: &StringRecord) -> bool {
        COLUMNS
            .iter()
            .zip(self.columns)
            .all(|(name, at)| record.get(at).is_some_and(|title| is_title(title, name)))
    }

    fn read(&self, record: &StringRecord) -> Result<AnswerRow, String> {
        let is_filled = |cell: &str| !cell.trim().is_empty();
        if record.iter().skip(self.width).any(is_filled) {
            return Err("more cells than the header has; does a name or a number hold the delimiter?".into());
        }
        let [input, part1, part2] = self.columns.map(|column| record.get(column).unwrap_or_default());
        let mut quoted_lines = record.iter().flat_map(|cell| cell.lines().skip(1));
        if input.contains('\n') || quoted_lines.any(|line| self.has_answers(line)) {
            return Err("a cell runs on into the rows below; is a quotation mark not closed?".into());
        }
        let parse = |name, cell| number::parse_cell(cell).map_err(|message| format!("{name}: {message}"));
        let answers = PerPart { part1: parse(COLUMNS[1], part1)?, part2: parse(COLUMNS[2], part2)? };
        if answers != PerPart::default() {
            number::refuse_unreadable(input)?;
            if !is_filled(input) {
                return Err("answers, but no input".into());
            }
        }
        let records_error = self.error_column.and_then(|column| record.get(column)).is_some_and(is_filled);
        Ok(AnswerRow { input: input.into(), answers, records_error })
    }

    /// Whether `line`, taken as a row, has a number in either part's column.
    fn has_answers(&self, line: &str) -> bool {
        let cells = Vec::from_iter(line.split(char::from(self.delimiter)));
        let mut answers = self.columns[1..].iter().filter_map(|&column| cells.get(column));
        cells.len() > 1 && answers.any(|cell| cell.trim().starts_with(|first: char| first.is_ascii_digit()))
    }
}

/// Only letters and digits count, in either case, so `Part 1` and `PART_1` are both `part1`.
fn is_title(title: &str, name: &str) -> bool {
    title
        .chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .eq(name.chars())
}
