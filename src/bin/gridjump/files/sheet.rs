//! An answers file as a spreadsheet may have saved it.

use csv::StringRecord;

use super::number;

const COLUMNS: [&str; 3] = ["input", "part1", "part2"];

pub struct Row {
    pub input: String,
    pub answers: [Option<u64>; 2],
}

/// The rows below the header. One that cannot be read is an error naming it, and costs no other.
pub fn rows(text: &str) -> Result<Vec<Result<Row, String>>, String> {
    let (header, body) = find_header(text)?;
    let (mut row, mut rows) = (header.line, Vec::new());
    for record in reader(body, header.delimiter).into_records() {
        let record = record.map_err(|error| error.to_string())?;
        // The reader places a record before the empty rows that it skipped to reach it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        row += 1 + body[start..].bytes().take_while(|&byte| byte == b'\n').count();
        rows.push(header.read(&record).map_err(|message| format!("row {row}: {message}")));
    }
    Ok(rows)
}

struct Header {
    line: usize,
    delimiter: u8,
    width: usize,
    /// Where each of [`COLUMNS`] stands.
    columns: [usize; 3],
}

/// The first line that names the columns, with any delimiter, and the text after it.
fn find_header(text: &str) -> Result<(Header, &str), String> {
    let mut end = 0;
    for (line, content) in (1..).zip(text.split_inclusive('\n')) {
        end += content.len();
        if !simplified(content).contains(COLUMNS[0]) {
            continue;
        }
        for delimiter in *b",;\t|" {
            let titles: Vec<String> = first_record(content, delimiter).iter().map(simplified).collect();
            let find = |name| titles.iter().position(|title| title == name);
            let [Some(input), Some(part1), Some(part2)] = COLUMNS.map(find) else { continue };
            if let Some(name) =
                COLUMNS.iter().find(|name| titles.iter().filter(|title| title == name).count() > 1)
            {
                return Err(format!("row {line}: two columns are named {name}"));
            }
            return Ok((
                Header { line, delimiter, width: titles.len(), columns: [input, part1, part2] },
                &text[end..],
            ));
        }
    }
    Err("no header row with the columns input, part1 and part2".into())
}

impl Header {
    fn read(&self, record: &StringRecord) -> Result<Row, String> {
        if record.iter().skip(self.width).any(|cell| !cell.trim().is_empty()) {
            return Err("more cells than the header has; does a name or a number hold the delimiter?".into());
        }
        let [input, part1, part2] = self.columns.map(|column| record.get(column).unwrap_or_default());
        let mut quoted_lines = record.iter().flat_map(|cell| cell.lines().skip(1));
        if input.contains('\n') || quoted_lines.any(|line| self.has_answers(line)) {
            return Err("a cell runs on into the rows below; is a quotation mark not closed?".into());
        }
        let parse = |name, cell| number::parse(cell).map_err(|message| format!("{name}: {message}"));
        let answers = [parse(COLUMNS[1], part1)?, parse(COLUMNS[2], part2)?];
        if input.trim().is_empty() && answers != [None, None] {
            return Err("answers, but no input".into());
        }
        Ok(Row { input: input.into(), answers })
    }

    /// Whether `line`, read as a row, would have a number in either part's column.
    fn has_answers(&self, line: &str) -> bool {
        let record = first_record(line, self.delimiter);
        let cells = self.columns[1..].iter().filter_map(|&column| record.get(column));
        record.len() > 1
            && cells.map(str::trim).any(|cell| cell.starts_with(|first: char| first.is_ascii_digit()))
    }
}

fn first_record(text: &str, delimiter: u8) -> StringRecord {
    reader(text, delimiter).into_records().next().and_then(Result::ok).unwrap_or_default()
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// So that `Part 1` and `PART_1` are `part1`.
fn simplified(title: &str) -> String {
    title.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
