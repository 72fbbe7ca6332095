//! The names under which people and their tools store the answers to inputs.
//!
//! An answer file holds one [`Part`]'s answer. Where the part is `None`, it holds an answer on each line.

use std::path::{Path, PathBuf};

use super::paths::{self, INPUT_EXTENSIONS};
use crate::Part;

/// The name of the CSV file that holds the answers for a folder.
pub const CSV_NAME: &str = "answers.csv";
const LINES_EXTENSION: &str = "out";

/// A way to name a file for each part. `NAME` stands for any start of a name.
struct Convention {
    input: &'static str,
    part1: &'static str,
    part2: &'static str,
}

const CONVENTIONS: [Convention; 3] = [
    Convention { input: "NAME.txt", part1: "NAME-part1.txt", part2: "NAME-part2.txt" },
    Convention { input: "input.txt", part1: "part1.txt", part2: "part2.txt" },
    Convention { input: "NAME_input.txt", part1: "NAMEa_answer.txt", part2: "NAMEb_answer.txt" },
];

impl Convention {
    fn answers(&self, part: Part) -> &'static str {
        if part == Part::One { self.part1 } else { self.part2 }
    }
}

/// Describes every layout, one on each line, for a user whose answers were not found.
pub fn described() -> String {
    let in_parts =
        CONVENTIONS.map(|Convention { input, part1, part2 }| format!("\n  {part1} and {part2}, for {input}"));
    format!(
        "these layouts are known:\n  {CSV_NAME}, with the columns input, part1 and part2{}\n  \
         NAME.{LINES_EXTENSION} with an answer a line, for NAME.{} or NAME",
        in_parts.concat(),
        INPUT_EXTENSIONS.join(", NAME."),
    )
}

/// Whether `path` is named as the answer to one part, as in `NAME-part2.txt`. People name inputs so
/// too, and only the content tells which it is.
pub(super) fn is_named_for_a_part(path: &Path) -> bool {
    part_answered(path).is_some()
}

/// Whether `path` is named as any file of answers, a CSV file included.
pub(super) fn may_hold_answers(path: &Path) -> bool {
    has_csv_name(path) || is_in_lines(path) || is_named_for_a_part(path)
}

fn is_in_lines(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == LINES_EXTENSION)
}

pub(super) fn is_csv(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
}

/// Whether the file's name is [`CSV_NAME`], in either case.
pub fn has_csv_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(CSV_NAME))
}

/// If `path` is named as an answer file, returns its input's path and the part that it answers. `exists` says
/// whether there is a file at a path.
pub fn input_of(path: &Path, mut exists: impl FnMut(&Path) -> bool) -> Option<(PathBuf, Option<Part>)> {
    if is_in_lines(path) {
        // Many other files end in `.out`, such as `a.out`. One is an answer file only if an input lies
        // beside it.
        let mut inputs =
            INPUT_EXTENSIONS.into_iter().chain([""]).map(|extension| path.with_extension(extension));
        return Some((inputs.find(|input| exists(input))?, None));
    }
    part_answered(path).map(|(input, part)| (input, Some(part)))
}

/// The names that answer files beside `input` would have, each with the part that it answers.
pub fn beside(input: &Path) -> Vec<(PathBuf, Option<Part>)> {
    let in_parts = CONVENTIONS.iter().flat_map(|names| {
        Part::BOTH.map(|part| Some((renamed(input, names.input, names.answers(part))?, Some(part))))
    });
    let mut in_lines =
        vec![input.with_extension(LINES_EXTENSION), input.with_added_extension(LINES_EXTENSION)];
    in_lines.dedup();
    let files = in_parts.flatten().chain(in_lines.into_iter().map(|file| (file, None)));
    files.filter(|(file, _)| file != input).collect()
}

fn part_answered(path: &Path) -> Option<(PathBuf, Part)> {
    let name = path.file_name()?.as_encoded_bytes();
    let mut files = CONVENTIONS.iter().flat_map(|names| Part::BOTH.map(|part| (names, part)));
    let (names, part) = files.find(|(names, part)| matched(name, names.answers(*part)).is_some())?;
    Some((renamed(path, names.answers(part), names.input)?, part))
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
