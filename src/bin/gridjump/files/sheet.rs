//! Parses a CSV file of answers, in any of the forms that spreadsheets save.

use std::io::{Cursor, SeekFrom};

use csv::StringRecord;
use gridjump::PerPart;

use super::number;

const COLUMNS: [&str; 3] = ["input", "part1", "part2"];
const DELIMITERS: [u8; 4] = *b",;\t|";

pub struct Row {
    pub input: String,
    pub answers: PerPart<Option<u64>>,
}

/// A row that cannot be read is an error that names it. The other rows are still read.
pub type Rows = Vec<Result<Row, String>>;

/// The rows below the header, if there is one.
pub fn rows(text: &str) -> Result<Option<Rows>, String> {
    let Some((header, body)) = find_header(text)? else { return Ok(None) };
    let mut lines = LineReader::new(header.delimiter);
    let (mut row, mut rows) = (header.line, Vec::new());
    for record in dialect(header.delimiter).from_reader(body.as_bytes()).into_records() {
        let record = record.map_err(|error| error.to_string())?;
        // The CSV reader gives a record's position as the start of the empty rows that it skipped, so
        // those are counted here.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        row += 1 + body[start..].bytes().take_while(|&byte| byte == b'\n').count();
        rows.push(header.read(&record, &mut lines).map_err(|message| format!("row {row}: {message}")));
    }
    Ok(Some(rows))
}

struct Header {
    line: usize,
    delimiter: u8,
    width: usize,
    /// Where each of [`COLUMNS`] stands.
    columns: [usize; 3],
}

/// The first line that names the columns, with any delimiter, and the text after it.
fn find_header(text: &str) -> Result<Option<(Header, &str)>, String> {
    let mut readers = DELIMITERS.map(|delimiter| (delimiter, LineReader::new(delimiter)));
    let mut end = 0;
    for (line, content) in (1..).zip(text.split_inclusive('\n')) {
        end += content.len();
        let simple = simplified(content);
        if !COLUMNS.iter().all(|name| simple.contains(name)) {
            continue;
        }
        for (delimiter, reader) in &mut readers {
            let titles: Vec<String> = reader.cells(content).iter().map(simplified).collect();
            let find = |name| titles.iter().position(|title| title == name);
            let [Some(input), Some(part1), Some(part2)] = COLUMNS.map(find) else { continue };
            if let Some(name) =
                COLUMNS.iter().find(|name| titles.iter().filter(|title| title == name).count() > 1)
            {
                return Err(format!("row {line}: two columns are named {name}"));
            }
            let (delimiter, columns) = (*delimiter, [input, part1, part2]);
            return Ok(Some((Header { line, delimiter, width: titles.len(), columns }, &text[end..])));
        }
    }
    Ok(None)
}

impl Header {
    fn read(&self, record: &StringRecord, lines: &mut LineReader) -> Result<Row, String> {
        if record.iter().skip(self.width).any(|cell| !cell.trim().is_empty()) {
            return Err("more cells than the header has; does a name or a number hold the delimiter?".into());
        }
        let [input, part1, part2] = self.columns.map(|column| record.get(column).unwrap_or_default());
        let mut quoted_lines = record.iter().flat_map(|cell| cell.lines().skip(1));
        if input.contains('\n') || quoted_lines.any(|line| self.has_answers(&lines.cells(line))) {
            return Err("a cell runs on into the rows below; is a quotation mark not closed?".into());
        }
        let parse = |name, cell| number::parse(cell).map_err(|message| format!("{name}: {message}"));
        let answers = PerPart { part1: parse(COLUMNS[1], part1)?, part2: parse(COLUMNS[2], part2)? };
        if input.trim().is_empty() && answers != PerPart::default() {
            return Err("answers, but no input".into());
        }
        Ok(Row { input: input.into(), answers })
    }

    /// Whether `record` has a number in either part's column.
    fn has_answers(&self, record: &StringRecord) -> bool {
        let cells = self.columns[1..].iter().filter_map(|&column| record.get(column));
        record.len() > 1
            && cells.map(str::trim).any(|cell| cell.starts_with(|first: char| first.is_ascii_digit()))
    }
}

/// Splits single lines into cells. It is reused, as building a CSV reader is slow.
struct LineReader(csv::Reader<Cursor<Vec<u8>>>);

impl LineReader {
    fn new(delimiter: u8) -> Self {
        Self(dialect(delimiter).from_reader(Cursor::default()))
    }

    fn cells(&mut self, line: &str) -> StringRecord {
        *self.0.get_mut() = Cursor::new(line.into());
        let rewound = self.0.seek_raw(SeekFrom::Start(0), csv::Position::new());
        rewound.ok().and_then(|()| self.0.records().next()?.ok()).unwrap_or_default()
    }
}

fn dialect(delimiter: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

/// Keeps only letters and digits, in lower case, so that `Part 1` and `PART_1` both become `part1`.
fn simplified(title: &str) -> String {
    title.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
