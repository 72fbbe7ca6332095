//! Gathers what answer files say, for `check`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use gridjump::internal::Input;
use gridjump::{Part, PerPart};

use super::layouts::{self, Holds};
use super::problem::Problem;
use super::source::Source;
use super::{discover, number, paths, sheet};
use crate::output::{escape, messages};

/// An input, and the answers to compare with its own.
pub struct Expectation {
    pub source: Source,
    pub answers: PerPart<Option<u64>>,
    /// The errors in its answer files. They are not printed yet, as they count only if the input turns
    /// out to be one of the puzzles.
    pub errors: Vec<String>,
    /// The index of the command's path that led to it.
    pub path_index: usize,
}

impl Input for Expectation {
    type Problem = Problem;

    fn read<'a>(&'a self, buffer: &'a mut Vec<u8>, admit: impl FnOnce(usize)) -> Result<&'a [u8], Problem> {
        self.source.read(buffer, admit)
    }
}

#[derive(Default)]
pub struct Expectations {
    pub inputs: Vec<Expectation>,
    /// For each CSV file, row or folder that could not be read, the index of the command's path that led
    /// to it. These errors have been printed.
    pub errors: Vec<usize>,
    path_index: usize,
}

impl Expectations {
    /// Each of `paths` is a directory to search, a CSV file, or an input whose answers lie beside it.
    pub fn gather(paths: &[PathBuf]) -> Self {
        let mut all = Self::default();
        for (path_index, path) in paths.iter().enumerate() {
            all.path_index = path_index;
            if path.is_dir() { all.search(path) } else { all.take_file(&Source::named(path)) }
        }
        all
    }

    fn search(&mut self, directory: &Path) {
        let mut by_input: BTreeMap<PathBuf, Vec<_>> = BTreeMap::new();
        let wanted = |path: &Path| layouts::is_sheet(path) || layouts::answered_input(path).is_some();
        for file in discover::walk(directory, wanted) {
            match layouts::answered_input(file.path()) {
                Some((input, holds)) => by_input.entry(input).or_default().push((file, holds)),
                None => self.take_sheet(&file, |_| true),
            }
        }
        for (input, files) in by_input {
            let source = match input.metadata() {
                Ok(metadata) if metadata.is_file() => Source::Found(input),
                // Notes and samples often have an answer file's name. A missing input is therefore an
                // error only if such a file holds a number.
                _ if !files.iter().any(|(file, holds)| read_answers(file, *holds).is_ok_and(has_any)) => {
                    continue;
                }
                Ok(_) => Source::unusable(&input, "not a regular file"),
                Err(error) => Source::unusable(&input, error),
            };
            self.take_answer_files(source, files);
        }
    }

    fn take_file(&mut self, file: &Source) {
        let path = file.path();
        match read_sheet(file) {
            Ok(Some(rows)) => self.take_rows(path, rows, |_| true),
            Ok(None) if !self.take_input(path) => {
                let known = layouts::described();
                self.report_error(path, format_args!("{NO_HEADER}, and no answers lie beside it; {known}"));
            }
            Ok(None) => {}
            Err(message) => self.report_error(path, message),
        }
    }

    /// Returns whether any answers lie beside `input`.
    fn take_input(&mut self, input: &Path) -> bool {
        let (Ok(real), true) = (input.canonicalize(), input.is_file()) else { return false };
        let before = self.inputs.len();
        let files =
            layouts::answers_beside(input).into_iter().map(|(file, holds)| (Source::File(file), holds));
        self.take_answer_files(Source::File(input.to_owned()), files.collect());
        let sheet = input.with_file_name(layouts::SHEET);
        if sheet != input && sheet.is_file() {
            self.take_sheet(&Source::File(sheet), |named| {
                named.canonicalize().is_ok_and(|named| named == real)
            });
        }
        self.inputs.len() > before
    }

    fn take_sheet(&mut self, sheet: &Source, wanted: impl Fn(&Path) -> bool) {
        match read_sheet(sheet) {
            Ok(Some(rows)) => self.take_rows(sheet.path(), rows, wanted),
            Ok(None) => self.report_error(sheet.path(), NO_HEADER),
            Err(message) => self.report_error(sheet.path(), message),
        }
    }

    fn take_rows(&mut self, sheet: &Path, rows: sheet::Rows, wanted: impl Fn(&Path) -> bool) {
        let folder = sheet.parent().unwrap_or(Path::new(""));
        for row in rows {
            match row.map(|row| (find_input(folder, &row.input), row.answers)) {
                Ok((input, answers)) if wanted(&input) => self.add(Source::File(input), answers, Vec::new()),
                Ok(_) => {}
                Err(message) => self.report_error(sheet, message),
            }
        }
    }

    fn take_answer_files(&mut self, input: Source, files: Vec<(Source, Holds)>) {
        let (mut answers, mut errors) = (PerPart::<Option<u64>>::default(), Vec::new());
        for (file, holds) in files {
            let read = read_answers(&file, holds);
            if read.is_err() && layouts::is_named_as_answer(file.path()) && file.holds_input() {
                continue; // It is an input whose name only looks like an answer file's.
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
            errors.extend(merged.err().map(|message| format!("{}: {message}", escape::path(file.path()))));
        }
        self.add(input, answers, errors);
    }

    fn add(&mut self, source: Source, answers: PerPart<Option<u64>>, errors: Vec<String>) {
        if has_any(answers) || !errors.is_empty() {
            self.inputs.push(Expectation { source, answers, errors, path_index: self.path_index });
        }
    }

    fn report_error(&mut self, path: &Path, message: impl Display) {
        messages::error(format_args!("{}: {message}", escape::path(path)));
        self.errors.push(self.path_index);
    }
}

const NO_HEADER: &str = "no header row with the columns input, part1 and part2";

fn has_any(answers: PerPart<Option<u64>>) -> bool {
    answers != PerPart::default()
}

fn read_sheet(file: &Source) -> Result<Option<sheet::Rows>, String> {
    sheet::rows(&file.read_text().map_err(|problem| problem.to_string())?)
}

fn read_answers(file: &Source, holds: Holds) -> Result<PerPart<Option<u64>>, String> {
    let text = file.read_text().map_err(|problem| problem.to_string())?;
    let mut answers = PerPart::default();
    match holds {
        Holds::One(part) => answers[part] = number::parse(&text)?,
        Holds::Lines => answers = number::parse_lines(&text)?,
    }
    Ok(answers)
}

/// Resolves the `name` in a CSV file that lies in `folder`. The name is used as written if that file
/// exists. Otherwise it is tried without padding, without the escapes that `solve` writes, and with
/// slashes for the backslashes of Windows.
fn find_input(folder: &Path, name: &str) -> PathBuf {
    let written = folder.join(name);
    if name.trim() == name && !name.contains('\\') || written.exists() {
        return written;
    }
    let guesses = [paths::unescape(name), name.trim().replace('\\', "/").into()];
    guesses.into_iter().map(|guess| folder.join(guess)).find(|guess| guess.exists()).unwrap_or(written)
}
