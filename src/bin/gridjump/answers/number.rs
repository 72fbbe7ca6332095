//! An answer as a person or a spreadsheet may have written it.

use gridjump::{Part, PerPart};

use crate::output::escape;

/// Parses a cell of a CSV file, and returns `None` if it is empty. A number that is ambiguous, or may have lost
/// digits, is an error.
pub fn parse_cell(cell: &str) -> Result<Option<u64>, String> {
    parse(cell, || {
        let start: String = cell.trim().chars().take(40).collect();
        format!("\"{}\"", escape::bytes(start.as_bytes(), escape::is_unsafe))
    })
}

/// Like [`parse_cell`], for an answer file's text. Only its name says that the file holds an answer. It may
/// hold a secret instead, so an error does not quote it.
pub fn parse_unquoted(text: &str) -> Result<Option<u64>, String> {
    parse(text, || "it".into())
}

fn parse(cell: &str, describe: impl FnOnce() -> String) -> Result<Option<u64>, String> {
    let cell = cell.trim();
    if cell.is_empty() {
        return Ok(None);
    }
    refuse_unreadable(cell)?;
    let digits = exact_scientific(cell).or_else(|| plain_digits(cell));
    digits.and_then(|digits| digits.parse().ok()).map(Some).ok_or_else(|| {
        format!("cannot read {} as a whole number without guessing; write it in plain digits", describe())
    })
}

/// Refuses a cell in which decoding has replaced a byte.
pub fn refuse_unreadable(cell: &str) -> Result<(), String> {
    if cell.contains(char::REPLACEMENT_CHARACTER) {
        return Err("a byte that is not UTF-8; save the file as UTF-8".into());
    }
    Ok(())
}

/// Parses one answer on each line, bare or as `solve` prints it. A lone answer below one empty line is
/// part 2's.
pub fn parse_lines(text: &str) -> Result<PerPart<Option<u64>>, String> {
    let mut answers = PerPart::<Option<u64>>::default();
    let filled = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let only_second = filled().map(|(number, _)| number).eq([2]);
    let mut unlabelled = Part::BOTH.into_iter().skip(usize::from(only_second));
    for (number, line) in filled() {
        let labelled = |part| Some((part, line.strip_prefix(&format!("Part {part}:"))?));
        let next = unlabelled.next().map(|part| (part, line));
        let (part, cell) = Part::BOTH
            .into_iter()
            .find_map(labelled)
            .or(next)
            .filter(|(part, _)| answers[*part].is_none())
            .ok_or_else(|| format!("line {number}: more than one answer for each part"))?;
        answers[part] = parse_unquoted(cell).map_err(|message| format!("line {number}: {message}"))?;
    }
    Ok(answers)
}

/// Returns the digits of scientific notation that is exact. `1.234E+03` has all four of its digits, but
/// `1.23E+03` may have been rounded.
fn exact_scientific(cell: &str) -> Option<String> {
    let (mantissa, exponent) = cell.split_once(['E', 'e'])?;
    let (lead, decimals) = mantissa.split_once(['.', ','])?;
    let (whole, fraction) = decimals.split_at_checked(exponent.parse().ok()?)?;
    fraction.bytes().all(|digit| digit == b'0').then(|| [lead, whole].concat())
}

fn plain_digits(cell: &str) -> Option<String> {
    // One or two zeros after a point or a comma are decimals. Three could be a group of thousands.
    let (whole, decimal_mark) = match cell.rfind(['.', ',']).map(|at| cell.split_at(at)) {
        Some((whole, tail)) if matches!(&tail[1..], "0" | "00") => (whole, tail.chars().next()),
        _ => (cell, None),
    };
    let Some(separator) = whole.chars().find(|character| !character.is_ascii_digit()) else {
        return Some(whole.into());
    };
    let groups: Vec<&str> = whole.split(separator).collect();
    let is_grouping = match separator {
        // An answer is a whole number, so `6.032` has one reading. But `6.000` may be six.
        '.' | ',' => decimal_mark.map_or(groups[1..] != ["000"], |mark| mark != separator),
        _ => " '\u{a0}\u{2019}\u{202f}".contains(separator),
    };
    let in_threes = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    (is_grouping && in_threes && !whole.starts_with('0')).then(|| groups.concat())
}

#[cfg(test)]
mod tests {
    use super::{parse_cell, parse_lines};

    #[test]
    fn reads_an_answer_a_line() {
        for (text, expected) in [
            ("7\n8\n", (Some(7), Some(8))),
            ("\n 7 \n\n8", (Some(7), Some(8))),
            ("Part 1: 7\nPart 2: 8\n", (Some(7), Some(8))),
            ("7\n", (Some(7), None)),
            ("\n8\n", (None, Some(8))),
            ("Part 2: 8\n", (None, Some(8))),
            ("", (None, None)),
        ] {
            assert_eq!(
                parse_lines(text).map(|answers| (answers.part1, answers.part2)),
                Ok(expected),
                "{text}"
            );
        }
        for text in ["7\n8\n9", "7\nPart 1: 8", "7\neight"] {
            assert!(parse_lines(text).is_err(), "{text}");
        }
    }

    #[test]
    fn reads_what_has_one_reading() {
        for cell in [
            "1234567",
            " 1234567\n",
            "1234567.0",
            "1,234,567",
            "1.234.567,00",
            "1\u{a0}234\u{a0}567",
            "1'234'567",
            "1.234567E+06",
            "1,23456700e6",
        ] {
            assert_eq!(parse_cell(cell), Ok(Some(1_234_567)), "{cell}");
        }
        for cell in ["1,234.00", "1,234", "1.234"] {
            assert_eq!(parse_cell(cell), Ok(Some(1234)), "{cell}");
        }
        assert_eq!(parse_cell(" "), Ok(None));
    }

    #[test]
    fn refuses_the_rest() {
        let too_large = "18446744073709551616";
        for cell in [
            "0.234",
            "1,000",
            "1.23457E+06",
            "1.2345678E+06",
            "12.5",
            "-3",
            "1,23,456",
            "1 2",
            "1.234.00",
            "n/a",
            ".0",
            too_large,
        ] {
            assert!(parse_cell(cell).is_err(), "{cell}");
        }
    }
}
