//! What is expected of one input, as a row of a CSV file or its own answer files say it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gridjump::files::{Record, Source};
use gridjump::{Part, PerPart};

use super::files::{Files, Key, holds_input, text_of};
use super::{csv_file, number};
use crate::output::escape;

/// The paths on the command line, to look up a row's input by how it begins.
#[derive(Default)]
pub struct NamedPaths<'a>(HashMap<&'a Path, &'a Path>);

impl<'a> NamedPaths<'a> {
    pub fn new(paths: &'a [PathBuf]) -> Self {
        Self(paths.iter().map(|path| (without_leading_dot(path), path.as_path())).collect())
    }

    /// The input at `path`, if that begins with one of these paths.
    fn input(&self, path: &Path) -> Option<Source> {
        let mut starts = path.ancestors().filter(|start| !start.as_os_str().is_empty());
        let (start, named) =
            starts.find_map(|start| Some((start, self.0.get(without_leading_dot(start))?)))?;
        let (named, rest) = (Source::new(named), path.strip_prefix(start).ok()?);
        Some(if rest.as_os_str().is_empty() { named } else { named.found(named.path().join(rest)) })
    }
}

/// Turns `./corpus` into `corpus`, but leaves `.` itself as it is.
fn without_leading_dot(path: &Path) -> &Path {
    path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path)
}

pub struct Expectation {
    pub input: Source,
    pub key: Key,
    pub answers: PerPart<Option<u64>>,
    /// The errors in its answer files. They are not printed yet, as they count only if the input turns
    /// out to be one of the puzzles.
    pub errors: Vec<String>,
    /// The CSV file or the answer files that say this.
    pub said_by: Vec<Key>,
    pub is_row: bool,
    /// Whether it is a row that says the input had an error.
    pub records_error: bool,
}

impl Expectation {
    /// The row's input is relative to the folder of its `csv` file, unless it begins with one of the `named` paths.
    pub fn of_row(
        row: csv_file::AnswerRow,
        csv: &Source,
        csv_key: &Key,
        named: &NamedPaths,
        files: &mut Files,
    ) -> Self {
        let input = named.input(&find_input(Path::new(""), &row.input)).unwrap_or_else(|| {
            // Shards and globs go by the name below the path that the user gave or, if they named the CSV file,
            // below its folder.
            let folder = Source::new(csv.path().parent().unwrap_or(Path::new("")));
            let path = find_input(folder.path(), &row.input);
            if csv.is_found() { csv.found(path) } else { folder.found(path) }
        });
        let csv_file::AnswerRow { answers, records_error, .. } = row;
        let (key, said_by) = (files.key(input.path()), vec![csv_key.clone()]);
        Self { input, key, answers, errors: Vec::new(), said_by, is_row: true, records_error }
    }

    pub fn of_answer_files(input: Source, answer_files: Vec<(Key, Option<Part>)>, files: &mut Files) -> Self {
        let (mut answers, mut errors) = (PerPart::<Option<u64>>::default(), Vec::new());
        for (file, part) in answer_files.iter().filter_map(|(key, part)| Some((files.get(key)?, *part))) {
            let read = read_answers(file, part);
            if read.is_err() && holds_input(file) {
                continue; // Its name only looks like an answer file's.
            }
            let merged = read.and_then(|more| {
                Part::BOTH.into_iter().try_for_each(|part| match (answers[part], more[part]) {
                    (Some(first), Some(second)) if first != second => {
                        Err(format!("part {part} is {second} here, and {first} in another answer file"))
                    }
                    (first, second) => {
                        answers[part] = first.or(second);
                        Ok(())
                    }
                })
            });
            errors.extend(
                merged.err().map(|message| format!("{}: {message}", escape::path(file.source.path()))),
            );
        }
        let (key, said_by) =
            (files.key(input.path()), answer_files.into_iter().map(|(key, _)| key).collect());
        Self { input, key, answers, errors, said_by, is_row: false, records_error: false }
    }

    pub fn has_answers(&self) -> bool {
        self.answers != PerPart::default() || !self.errors.is_empty()
    }

    /// The input and the files that give its answers.
    pub fn files(&self) -> impl Iterator<Item = &Key> {
        self.said_by.iter().chain([&self.key])
    }
}

fn read_answers(file: &Record, part: Option<Part>) -> Result<PerPart<Option<u64>>, String> {
    let text = text_of(file)?;
    let mut answers = PerPart::default();
    match part {
        Some(part) => answers[part] = number::parse_unquoted(&text)?,
        None => answers = number::parse_lines(&text)?,
    }
    Ok(answers)
}

/// Resolves the `name` in a CSV file that lies in `folder`. The name is used as written if that file exists.
/// Otherwise the escapes that `solve` writes are undone or, if it has none, it loses its padding and gets
/// slashes for the backslashes of Windows.
fn find_input(folder: &Path, name: &str) -> PathBuf {
    // In a row, `-` is a file of that name and not standard input.
    let written = folder.join(if name == "-" { "./-" } else { name });
    if name.trim() == name && !name.contains('\\') || written.exists() {
        return written;
    }
    let unescaped = escape::unescape(name);
    folder.join(if unescaped.as_os_str() == name { name.trim().replace('\\', "/").into() } else { unescaped })
}
