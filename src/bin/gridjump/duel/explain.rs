//! Puts findings and diagnoses into words, the same for `duel` and `race`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use gridjump::{Cell, Direction, Options, Part, Position, Puzzle, Replay};
use regex_lite::Regex;

use super::diagnose::{Cure, Deafness};
use super::own_file;
use crate::output::escape;
use crate::rival::answers::regex;
use crate::rival::spelling::{Quirk, Spelling};
use crate::rival::verdict::{Finding, Mistake};

/// Follows the solver's name.
pub const PRINTING: &str = "prints a right answer, on two inputs, but not so that it counts.";

const LINES_OF_OUTPUT: usize = 12;
const LONGEST_LINE: usize = 200;

/// Both answers to each part, the lines that the solver's came from, and what it may have missed.
pub fn answers(finding: &Finding) -> Vec<String> {
    let Finding { mistake, key, reading, output, .. } = finding;
    let is_answered = matches!(mistake, Mistake::Wrong(_) | Mistake::NoTime);
    let mut lines = Vec::new();
    for (part, right) in key.asked() {
        let Some(given) = reading.given[part].as_ref().filter(|_| is_answered) else {
            lines.push(format!("  Part {part}: the answer is {right}, yours is none"));
            continue;
        };
        lines.push(format!("  Part {part}: the answer is {right}, yours is {}", given.value));
        lines.push(format!("    read from: {}", printable(&given.line)));
        lines.extend(password(&finding.input, part, right, given.value).map(|it| format!("    {it}")));
    }

    let misread = key.asked().find(|&(part, _)| *mistake == Mistake::Wrong(part));
    let misread = misread.and_then(|(_, right)| reading.find(right));
    if !matches!(mistake, Mistake::Wrong(_)) {
        lines.extend(ending("output", &output.stdout).chain(ending("error", &output.stderr)));
    }
    if let Some(number) = misread {
        lines.push("It did print a right answer, but not last: --pattern says which numbers count.".into());
        lines.push(quoted(&number.line));
    }
    let advice = match mistake {
        Mistake::NoAnswer if key.asked().count() == 2 => {
            let printed: Vec<_> = key.asked().filter(|&(_, right)| reading.find(right).is_some()).collect();
            match printed[..] {
                [(part, _)] => format!("Two numbers were expected; --part {part} asks for that part alone."),
                _ => "Two numbers were expected; --part asks for one.".into(),
            }
        }
        Mistake::Crash(_) if reading.first_wrong(key).is_none() => {
            "Its answers were right: it failed after printing them.".into()
        }
        Mistake::TimeOut => format!("It was stopped after {:?}; --timeout allows more.", output.elapsed),
        Mistake::NoTime => "Nothing there is a time that --time-pattern matches.".into(),
        _ => return lines,
    };
    lines.push(advice);
    lines
}

fn ending(name: &str, text: &str) -> impl Iterator<Item = String> {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| regex(r"^\s+(?:at |\d+: )"));
    let mut lines: Vec<&str> = text.trim_end().lines().collect();
    // A long stack trace would push out the message above it.
    lines.dedup_by(|line, kept| FRAME.is_match(line) && FRAME.is_match(kept));
    let heading = format!("Its standard {name}{}", if lines.is_empty() { " was empty." } else { " ended:" });
    let skipped = lines.len().saturating_sub(LINES_OF_OUTPUT);
    std::iter::once(heading).chain(lines.into_iter().skip(skipped).map(quoted))
}

fn quoted(line: &str) -> String {
    format!("  | {}", printable(&line[..line.floor_char_boundary(LONGEST_LINE)]))
}

pub fn printable(text: &str) -> String {
    escape::bytes(text.as_bytes(), |character| character != '\t' && escape::is_unsafe(character))
}

/// What a wrong password of a monkey map stands for: 1000 × row + 4 × column + facing.
fn password(input: &[u8], part: Part, right: u64, given: i128) -> Option<String> {
    let given = u64::try_from(given).ok().filter(|&given| given != right)?;
    let map = Replay::new(input, Options::default().part(part)).ok();
    let map = map.filter(|map| map.puzzle() == Puzzle::MonkeyMap)?;
    let facing = |password: u64| match Direction::ALL[password as usize % 4] {
        Direction::Right => "right",
        Direction::Down => "down",
        Direction::Left => "left",
        Direction::Up => "up",
    };
    if given / 4 == right / 4 {
        return Some(format!(
            "{given} is the right tile, facing {} instead of {}.",
            facing(given),
            facing(right)
        ));
    }
    // On a wider map, columns spill into the rows' digits.
    if map.width() >= 250 {
        return None;
    }
    let tile = |password: u64| (password / 1000, password % 1000 / 4);
    let pose = |password| {
        let (row, column) = tile(password);
        format!("row {row}, column {column}, facing {}", facing(password))
    };
    let (row, column) = tile(given);
    let position =
        Position { row: (row as usize).wrapping_sub(1), column: (column as usize).wrapping_sub(1) };
    let remark = match map.cell(position) {
        _ if given + 1004 == right => ", as if counted from 0",
        Cell::Blank => ", off the map",
        Cell::Wall => ", in a wall",
        _ => "",
    };
    Some(format!("{given} is {}{remark}; it should be {}.", pose(given), pose(right)))
}

/// Follows "It fails".
pub fn saving(Cure { from, to }: &Cure) -> String {
    let only_in =
        |one: &Spelling, other: &Spelling| one.quirks().filter(|&it| !other.has(it)).collect::<Vec<_>>();
    let (lost, gained) = (only_in(from, to), only_in(to, from));
    let phrases = |is_before: bool| {
        let lost = lost.iter().map(|quirk| quirk.phrase(is_before));
        lost.chain(gained.iter().map(|quirk| quirk.phrase(!is_before))).collect::<Vec<_>>().join(" and ")
    };
    let cause = if from == to {
        "its encoding, spacing or line lengths. Laid out as real inputs are".into()
    } else {
        format!("it has {}. With {}", phrases(true), phrases(false))
    };
    let needed: Spelling = to.quirks().filter(|quirk| Quirk::NEEDED.contains(quirk)).collect();
    let advice = match gained.is_empty() {
        true => String::new(),
        false => format!("\nTo hand it every input like that, add: --spelling {}", needed.names()),
    };
    format!("only because of how the file was saved: {cause}, it is right.{advice}")
}

/// Why a solver seems not to read what it is given, and the way round that.
pub struct Deaf {
    /// Follows the solver's name.
    pub account: String,
    /// Whether there is more to go by than that its answer stays the same.
    pub is_certain: bool,
}

pub fn deaf(finding: &Finding, deafness: Deafness, command: &[OsString], places: &[PathBuf]) -> Deaf {
    let (sign, mut lines): (_, Vec<&str>) = match deafness {
        Deafness::MissingFile => (
            "it looks for a file that is missing",
            own_file::complaint(&finding.output).into_iter().collect(),
        ),
        Deafness::SameAnswer => {
            let lines = finding.reading.offered().into_iter().map(|number| &*number.line);
            ("it gives the same answer to different inputs", lines.collect())
        }
    };
    lines.dedup();
    let evidence = lines.into_iter().map(quoted).collect::<Vec<_>>().join("\n");
    let path = own_file::likely_path(finding, command);
    let is_certain = path.is_some() || deafness == Deafness::MissingFile;
    let advice = advice(path, command, places);
    Deaf {
        account: format!("does not seem to read the input that it is given: {sign}.\n{evidence}\n{advice}"),
        is_certain,
    }
}

fn advice(path: Option<PathBuf>, command: &[OsString], places: &[PathBuf]) -> String {
    let absolute = |path: &Path| std::path::absolute(path).ok();
    let is_served = |path: &Path| places.iter().any(|place| absolute(place) == absolute(path));
    let is_word = |path: &Path| command.iter().any(|word| absolute(word.as_ref()) == absolute(path));
    match path {
        Some(path) if !is_served(&path) => {
            let shown = shell_word(&escape::path(&path));
            match is_word(&path) {
                true => format!("The command names {shown}. If that is its input, write {{}} there or add: --as {shown}"),
                false => format!("To put each input where it looks, add: --as {shown}"),
            }
        }
        None if places.is_empty() => "If it reads a fixed file, --as PATH puts each input there.".into(),
        _ => "Is --as the path that it reads? One that its code spells out from the root cannot be served, and an \
              input that is compiled in needs a command that builds, such as cargo run."
            .into(),
    }
}

/// `word` as it would be typed.
pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_password_is_decoded() {
        let map = include_bytes!("../../../../inputs/examples/monkey-map.txt");
        let decode = |given| password(map, Part::One, 6032, given).unwrap_or_default();
        assert_eq!(decode(6035), "6035 is the right tile, facing up instead of right.");
        assert_eq!(
            decode(5031),
            "5031 is row 5, column 7, facing up; it should be row 6, column 8, facing right."
        );
        for (given, remark) in
            [(5028, "counted from 0"), (1004, "off the map"), (1048, "in a wall"), (3, "off the map")]
        {
            assert!(decode(given).contains(remark), "{given}");
        }
        assert_eq!([decode(6032), decode(-1)], ["", ""]);
    }
}
