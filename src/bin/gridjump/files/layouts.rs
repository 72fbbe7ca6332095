//! How files are named: which may be inputs, and which hold the answers to which.

use std::path::{Path, PathBuf};

use gridjump::{Part, Puzzle};

use super::paths;

/// A walk takes the files with these extensions, in either case, and those with none.
pub const INPUT_EXTENSIONS: [&str; 3] = ["in", "input", "txt"];
pub const SHEET: &str = "answers.csv";
const LINES_EXTENSION: &str = "out";

/// A layout with a file for each part. `NAME` stands for any start of a name.
struct Layout {
    input: &'static str,
    part1: &'static str,
    part2: &'static str,
}

const LAYOUTS: [Layout; 3] = [
    Layout { input: "NAME.txt", part1: "NAME-part1.txt", part2: "NAME-part2.txt" },
    Layout { input: "input.txt", part1: "part1.txt", part2: "part2.txt" },
    Layout { input: "NAME_input.txt", part1: "NAMEa_answer.txt", part2: "NAMEb_answer.txt" },
];

impl Layout {
    fn answers(&self, part: Part) -> &'static str {
        if part == Part::One { self.part1 } else { self.part2 }
    }
}

/// What an answer file holds.
#[derive(Clone, Copy)]
pub enum Holds {
    One(Part),
    /// One answer on each line.
    Lines,
}

/// Describes every layout, one on each line, for a user whose answers were not found.
pub fn described() -> String {
    let in_parts =
        LAYOUTS.map(|Layout { input, part1, part2 }| format!("\n  {part1} and {part2}, for {input}"));
    format!(
        "these layouts are known:\n  {SHEET}, with the columns input, part1 and part2{}\n  \
         NAME.{LINES_EXTENSION} with an answer a line, for NAME.{} or NAME",
        in_parts.concat(),
        INPUT_EXTENSIONS.join(", NAME."),
    )
}

/// The name that `gen` gives the input that it makes from `seed`.
pub fn generated_name(puzzle: Puzzle, seed: u64) -> String {
    format!("{puzzle}-{seed:06}.txt")
}

pub fn has_input_extension(path: &Path) -> bool {
    path.extension().is_none_or(|own| INPUT_EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Whether `path` is named as the answer to one part, as in `NAME-part2.txt`. People name inputs so
/// too, and only the content tells which it is.
pub fn is_named_as_answer(path: &Path) -> bool {
    part_answered(path).is_some()
}

/// Whether `path` is named as any file of answers, a sheet included.
pub fn may_hold_answers(path: &Path) -> bool {
    is_sheet(path) || is_in_lines(path) || is_named_as_answer(path)
}

fn is_in_lines(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == LINES_EXTENSION)
}

pub fn is_sheet(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SHEET))
}

/// If `path` is named as an answer file, returns its input's path and what it holds.
pub fn answered_input(path: &Path, mut exists: impl FnMut(&Path) -> bool) -> Option<(PathBuf, Holds)> {
    if is_in_lines(path) {
        // Many other files end in `.out`, such as `a.out`. One is an answer file only if an input lies
        // beside it.
        let mut inputs =
            INPUT_EXTENSIONS.into_iter().chain([""]).map(|extension| path.with_extension(extension));
        return Some((inputs.find(|input| exists(input))?, Holds::Lines));
    }
    part_answered(path).map(|(input, part)| (input, Holds::One(part)))
}

/// The names that answer files beside `input` would have.
pub fn answers_beside(input: &Path) -> Vec<(PathBuf, Holds)> {
    let in_parts = LAYOUTS.iter().flat_map(|layout| {
        Part::BOTH.map(|part| Some((renamed(input, layout.input, layout.answers(part))?, Holds::One(part))))
    });
    let mut in_lines =
        vec![input.with_extension(LINES_EXTENSION), input.with_added_extension(LINES_EXTENSION)];
    in_lines.dedup();
    let files = in_parts.flatten().chain(in_lines.into_iter().map(|file| (file, Holds::Lines)));
    files.filter(|(file, _)| file != input).collect()
}

fn part_answered(path: &Path) -> Option<(PathBuf, Part)> {
    let name = path.file_name()?.as_encoded_bytes();
    let mut files = LAYOUTS.iter().flat_map(|layout| Part::BOTH.map(|part| (layout, part)));
    let (layout, part) = files.find(|(layout, part)| matched(name, layout.answers(*part)).is_some())?;
    Some((renamed(path, layout.answers(part), layout.input)?, part))
}

/// If `name` fits `pattern`, returns the part of it that `NAME` stands for.
fn matched<'a>(name: &'a [u8], pattern: &str) -> Option<&'a [u8]> {
    match pattern.strip_prefix("NAME") {
        Some(ending) => name.strip_suffix(ending.as_bytes()),
        None => (name == pattern.as_bytes()).then_some(&[]),
    }
}

/// If the name of `path` fits the pattern `from`, returns the path in the same folder whose name fits
/// `to`.
fn renamed(path: &Path, from: &str, to: &str) -> Option<PathBuf> {
    let start = matched(path.file_name()?.as_encoded_bytes(), from)?;
    Some(path.with_file_name(paths::from_bytes(&[start, to.trim_start_matches("NAME").as_bytes()].concat())))
}

/// Whether `path` names both the year and the day of one of the puzzles.
pub fn names_a_puzzle(path: &Path) -> bool {
    const DATES: [(u32, u32); 2] = [(2024, 15), (2022, 22)];
    let is_year = |number: &u32| (2015..2100).contains(number);
    let numbers: Vec<Vec<u32>> = path.iter().map(|name| numbers_in(&name.to_string_lossy())).collect();
    // Take the year from the name nearest the file. The day is looked for from that name downward, or
    // else in the folder just above it.
    let Some(at) = numbers.iter().rposition(|numbers| numbers.iter().any(is_year)) else { return false };
    let mut near = numbers[at..].concat();
    if near.iter().all(is_year) {
        near.extend(numbers[..at].last().into_iter().flatten().filter(|number| !is_year(number)));
    }
    DATES.iter().any(|(year, day)| near.contains(year) && near.contains(day))
}

/// The numbers in `name`. Six digits, as in `202415`, are split into a year and a day.
fn numbers_in(name: &str) -> Vec<u32> {
    let runs = name.split(|character: char| !character.is_ascii_digit());
    let split = runs.flat_map(|run| <[&str; 2]>::from(run.split_at(if run.len() == 6 { 4 } else { 0 })));
    split.filter_map(|run| run.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_names_a_puzzle_by_its_year_and_its_day() {
        let named = |path: &&str| names_a_puzzle(Path::new(path));
        let ours =
            ["/2024_15_input.txt", "/aoc2022/py3/day22.in", "/day15/2024/input", "/d15_2024", "/202415.txt"];
        assert_eq!(ours.iter().find(|path| !named(path)), None);
        let others = [
            "/2024/day22",
            "/2022/1.txt",
            "/day15",
            "/2015/24",
            "/2024/2016/15",
            "/run-22/2022_01",
            "/2024/150",
        ];
        assert_eq!(others.iter().find(|path| named(path)), None);
    }
}
