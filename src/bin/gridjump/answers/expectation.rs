//! What is expected of one input, as a sheet's row or its own answer files say it.

use std::path::{Path, PathBuf};

use gridjump::{Part, PerPart};

use super::files::{Files, Key, text_of};
use super::{number, sheet};
use crate::files::layouts::Holds;
use crate::files::paths;
use crate::files::pipeline::Handled;
use crate::files::source::Source;
use crate::output::escape;

pub struct Expectation {
    pub input: Source,
    pub key: Key,
    pub answers: PerPart<Option<u64>>,
    /// The errors in its answer files. They are not printed yet, as they count only if the input turns
    /// out to be one of the puzzles.
    pub errors: Vec<String>,
    /// The sheet or the answer files that say this.
    pub said_by: Vec<Key>,
    pub is_row: bool,
    /// Whether it is a row that says the input had an error.
    pub records_error: bool,
}

impl Expectation {
    pub fn of_row(row: sheet::Row, sheet: &Source, sheet_key: &Key, files: &mut Files) -> Self {
        let folder = Source::named_file(sheet.path().parent().unwrap_or(Path::new("")));
        let path = find_input(folder.path(), &row.input);
        // Shards and globs go by the name below the path that the user gave or, if they named the sheet, below
        // its folder. An absolute path elsewhere goes by the whole of it.
        let input = match path.as_os_str().as_encoded_bytes().starts_with(folder.name()) {
            true if sheet.is_found() => sheet.found(path),
            true => folder.found(path),
            false => Source::named_file(&path),
        };
        let sheet::Row { answers, records_error, .. } = row;
        let (key, said_by) = (files.key(input.path()), vec![sheet_key.clone()]);
        Self { input, key, answers, errors: Vec::new(), said_by, is_row: true, records_error }
    }

    pub fn of_answer_files(input: Source, answer_files: Vec<(Key, Holds)>, files: &mut Files) -> Self {
        let (mut answers, mut errors) = (PerPart::<Option<u64>>::default(), Vec::new());
        for (file, holds) in answer_files.iter().filter_map(|(key, holds)| Some((files.get(key)?, *holds))) {
            let read = read_answers(file, holds);
            if read.is_err() && file.holds_input() {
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

fn read_answers(file: &Handled, holds: Holds) -> Result<PerPart<Option<u64>>, String> {
    let text = text_of(file)?;
    let mut answers = PerPart::default();
    match holds {
        Holds::One(part) => answers[part] = number::parse_unquoted(&text)?,
        Holds::Lines => answers = number::parse_lines(&text)?,
    }
    Ok(answers)
}

/// Resolves the `name` in a sheet that lies in `folder`. The name is used as written if that file exists.
/// Otherwise the escapes that `solve` writes are undone or, if it has none, it loses its padding and gets
/// slashes for the backslashes of Windows.
fn find_input(folder: &Path, name: &str) -> PathBuf {
    // In a sheet, `-` is a file of that name and not standard input.
    let written = folder.join(if name == "-" { "./-" } else { name });
    if name.trim() == name && !name.contains('\\') || written.exists() {
        return written;
    }
    let unescaped = paths::unescape(name);
    folder.join(if unescaped.as_os_str() == name { name.trim().replace('\\', "/").into() } else { unescaped })
}
