//! Gathers what answer files say, and reads the inputs that they say it of.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use gridjump::{Part, PerPart};

use super::files::{Files, Key, may_be_input};
use super::{number, sheet};
use crate::failure::Failure;
use crate::files::filter::Filter;
use crate::files::layouts::{self, Holds};
use crate::files::paths;
use crate::files::pipeline::Handled;
use crate::files::problem::{InputProblem, LeftOut};
use crate::files::source::Source;
use crate::output::{escape, messages};

const NO_HEADER: &str = "no header row with the columns input, part1 and part2";

/// An input, and the answers to compare with its own.
pub struct Expectation {
    pub input: Source,
    pub key: Key,
    pub answers: PerPart<Option<u64>>,
    /// The errors in its answer files. They are not printed yet, as they count only if the input turns
    /// out to be one of the puzzles.
    pub errors: Vec<String>,
    /// Whether it is a sheet's row that says the input had an error.
    pub records_error: bool,
    /// The one of the command's paths that led to it.
    pub given: PathBuf,
    /// The index of the sheet that it is a row of.
    sheet: Option<usize>,
}

impl Expectation {
    fn new(files: &mut Files, input: Source, given: PathBuf) -> Self {
        let key = files.key(input.path());
        Self {
            input,
            key,
            answers: PerPart::default(),
            errors: Vec::new(),
            records_error: false,
            given,
            sheet: None,
        }
    }

    pub fn has_answers(&self) -> bool {
        self.answers != PerPart::default() || !self.errors.is_empty()
    }
}

#[derive(Default)]
pub struct Expectations {
    pub all: Vec<Expectation>,
    /// The indices of the files at or below the command's paths.
    pub listed: Range<usize>,
    /// How many sheets, rows, folders or archives could not be read. These errors have been printed.
    pub errors: usize,
    /// The command's paths that need no comparison to count as checked. They led to an error, or to answers
    /// that another shard compares.
    pub accounted_for: HashSet<PathBuf>,
}

impl Expectations {
    /// Each of `paths` is a folder or an archive to search, a sheet, or an input whose answers lie beside
    /// it. Afterwards, `files` has the input of every expectation.
    pub fn gather(paths: &[PathBuf], filter: Filter, files: &mut Files) -> Result<Self, Failure> {
        let listed = files.read(paths, Filter { takes_answers: true, ..filter })?;
        let mut this = Self { listed, ..Self::default() };
        let named_inputs = this.take_listed(files);
        this.take_named_inputs(named_inputs, files)?;

        this.all.retain(|Expectation { input, given, .. }| {
            let is_elsewhere = filter.is_for_other_shard(input);
            if is_elsewhere {
                this.accounted_for.insert(given.clone());
            }
            let is_excluded = input.is_found() && filter.excludes(input.name(), false);
            !is_elsewhere && !is_excluded
        });
        let is_unread = |key| match files.get(key).map(|file| &file.outcome) {
            Some(Err(InputProblem::LeftOut(why))) => *why != LeftOut::AnswerFile,
            outcome => outcome.is_none(),
        };
        let mut seen = HashSet::new();
        let unread =
            this.all.iter().filter(|it| it.has_answers() && is_unread(&it.key) && seen.insert(&it.key));
        let unread = Vec::from_iter(unread.map(|it| as_file(it.input.path())));
        files.read(&unread, Filter::default())?;
        this.drop_rows_of_replaced_copies(files);
        Ok(this)
    }

    /// Takes the sheets and answer files among the listed files. Returns the named ones that are neither.
    fn take_listed(&mut self, files: &mut Files) -> Vec<Source> {
        let (mut named_inputs, mut by_input) = (Vec::new(), BTreeMap::<_, (Source, Vec<_>)>::new());
        for index in self.listed.clone() {
            let Some((key, file)) = files.at(index) else { continue };
            let (key, source) = (key.clone(), file.source.clone());
            match &file.outcome {
                Err(InputProblem::NoInputs) => {}
                Err(problem @ InputProblem::Unlisted(_)) => self.report_error(&source, problem),
                Err(problem @ InputProblem::Unreadable(_)) if !source.is_found() => {
                    self.report_error(&source, problem)
                }
                Ok(_) if !source.is_found() => named_inputs.push(source),
                _ if !source.is_found() || layouts::is_sheet(source.path()) => {
                    match text_of(file).and_then(|text| sheet::rows(&text)) {
                        Ok(Some(rows)) => {
                            let rows = self.expect_rows(files, index, &source, rows);
                            self.all.extend(rows);
                        }
                        Ok(None) if source.is_found() => self.report_error(&source, NO_HEADER),
                        Ok(None) => named_inputs.push(source),
                        Err(message) => self.report_error(&source, message),
                    }
                }
                _ => {
                    if let Some((input, holds)) =
                        layouts::answered_input(source.path(), |input| files.has(input))
                    {
                        let entry = by_input
                            .entry(input.clone())
                            .or_insert_with(|| (source.found(input), Vec::new()));
                        entry.1.push((key, holds));
                    }
                }
            }
        }
        for (input, answer_files) in by_input.into_values() {
            let given = input.given();
            let expectation = expect_files(Expectation::new(files, input, given), &answer_files, files);
            // Notes and samples often have an answer file's name. An input is therefore missing only if
            // such a file holds a number.
            let is_there = files.get(&expectation.key).is_some();
            if expectation.answers != PerPart::default() || is_there && expectation.has_answers() {
                self.all.push(expectation);
            }
        }
        named_inputs
    }

    /// Finds the answers that lie beside each of `inputs`. A sheet that several share is read once.
    fn take_named_inputs(&mut self, inputs: Vec<Source>, files: &mut Files) -> Result<(), Failure> {
        let sheet_beside = |input: &Source| input.path().with_file_name(layouts::SHEET);
        let beside = inputs.iter().filter(|input| !input.is_stdin()).flat_map(|input| {
            layouts::answers_beside(input.path())
                .into_iter()
                .map(|(file, _)| file)
                .chain([sheet_beside(input)])
        });
        let mut beside = Vec::from_iter(beside.collect::<HashSet<_>>());
        beside.retain(|file| !files.has(file) && (file.is_file() || paths::archive_holding(file).is_some()));
        files.read(&beside, Filter { takes_answers: true, ..Filter::default() })?;

        let (mut sheets_read, mut rows) = (HashSet::new(), HashMap::<Key, Vec<Expectation>>::new());
        let (mut answer_keys, mut unanswered) = (HashSet::new(), Vec::new());
        let is_there = |files: &Files, key: &Key| {
            files.get(key).is_some_and(|file| !file.outcome.as_ref().is_err_and(InputProblem::is_missing))
        };
        for input in inputs {
            let sheet = files.key(&sheet_beside(&input));
            if sheets_read.insert(sheet.clone()) && is_there(files, &sheet) {
                self.rows_beside(files, &sheet)
                    .into_iter()
                    .for_each(|row| rows.entry(row.key.clone()).or_default().push(row));
            }
            let answer_files = layouts::answers_beside(input.path()).into_iter();
            let mut answer_files =
                Vec::from_iter(answer_files.map(|(file, holds)| (files.key(&file), holds)));
            answer_files.retain(|(key, _)| is_there(files, key));
            let own = Expectation::new(files, input.clone(), input.given());
            let (own, before) = (expect_files(own, &answer_files, files), self.all.len());
            answer_keys.extend(answer_files.into_iter().map(|(key, _)| key));

            let (key, own_rows) = (own.key.clone(), rows.remove(&own.key).unwrap_or_default());
            let own_rows = own_rows.into_iter().map(|row| Expectation {
                input: input.clone(),
                given: input.given(),
                ..row
            });
            self.all.extend([own].into_iter().filter(Expectation::has_answers).chain(own_rows));
            if self.all.len() == before {
                unanswered.push((input, key));
            }
        }
        // A shell's `*.txt` also names the answer files, and another path may have the input's answers.
        answer_keys.extend(self.all.iter().map(|expectation| expectation.key.clone()));
        for (input, key) in unanswered {
            if answer_keys.contains(&key) {
                self.accounted_for.insert(input.given());
            } else {
                let known = layouts::described();
                self.report_error(&input, format_args!("{NO_HEADER}, and no answers lie beside it; {known}"));
            }
        }
        Ok(())
    }

    /// The rows of a sheet that lies beside an input. One that the user named has been taken whole already.
    fn rows_beside(&mut self, files: &mut Files, key: &Key) -> Vec<Expectation> {
        let Some(index) = files.index(key).filter(|index| !self.listed.contains(index)) else {
            return Vec::new();
        };
        let file = files.get(key).expect("it has an index");
        let source = file.source.clone();
        match text_of(file).and_then(|text| sheet::rows(&text)?.ok_or_else(|| NO_HEADER.into())) {
            Ok(rows) => return self.expect_rows(files, index, &source, rows),
            Err(message) => self.report_error(&source, message),
        }
        Vec::new()
    }

    fn expect_rows(
        &mut self,
        files: &mut Files,
        index: usize,
        sheet: &Source,
        rows: sheet::Rows,
    ) -> Vec<Expectation> {
        let folder = Source::named_file(sheet.path().parent().unwrap_or(Path::new("")));
        let mut expectations = Vec::new();
        for row in rows {
            match row {
                Ok(sheet::Row { input, answers, records_error }) => {
                    let path = find_input(folder.path(), &input);
                    let input = match path.as_os_str().as_encoded_bytes().starts_with(folder.name()) {
                        true if sheet.is_found() => sheet.found(path),
                        true => folder.found(path),
                        false => Source::named_file(&path),
                    };
                    let expectation = Expectation::new(files, input, sheet.given());
                    expectations.push(Expectation {
                        answers,
                        records_error,
                        sheet: Some(index),
                        ..expectation
                    });
                }
                Err(message) => self.report_error(sheet, message),
            }
        }
        expectations
    }

    /// `solve` gives each copy of a name in an archive a row, but the name means only the last copy.
    fn drop_rows_of_replaced_copies(&mut self, files: &Files) {
        let mut seen = HashSet::new();
        self.all.reverse();
        self.all.retain(|row| {
            let is_stored_twice = files.get(&row.key).is_some_and(|file| file.replaces_a_copy);
            !is_stored_twice || row.sheet.is_none() || seen.insert((row.sheet, row.key.clone()))
        });
        self.all.reverse();
    }

    fn report_error(&mut self, file: &Source, message: impl Display) {
        messages::error(format_args!("{}: {message}", escape::path(file.path())));
        self.errors += 1;
        self.accounted_for.insert(file.given());
    }
}

/// Adds what `answer_files` say to `expectation`.
fn expect_files(mut expectation: Expectation, answer_files: &[(Key, Holds)], files: &Files) -> Expectation {
    let Expectation { answers, errors, .. } = &mut expectation;
    for (file, holds) in answer_files.iter().filter_map(|(key, holds)| Some((files.get(key)?, *holds))) {
        let read = read_answers(file, holds);
        if read.is_err() && may_be_input(file) && !matches!(file.outcome, Err(InputProblem::Unreadable(_))) {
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
        errors.extend(merged.err().map(|message| format!("{}: {message}", escape::path(file.source.path()))));
    }
    expectation
}

fn read_answers(file: &Handled, holds: Holds) -> Result<PerPart<Option<u64>>, String> {
    let text = text_of(file)?;
    let mut answers = PerPart::default();
    match holds {
        Holds::One(part) => answers[part] = number::parse(&text)?,
        Holds::Lines => answers = number::parse_lines(&text)?,
    }
    Ok(answers)
}

/// An answer file's text, with `\n` line ends.
fn text_of(file: &Handled) -> Result<String, String> {
    match (&file.bytes, &file.outcome) {
        (Some(bytes), _) => Ok(encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")),
        (None, Err(problem @ InputProblem::Unreadable(_))) => Err(problem.to_string()),
        (None, _) => Err("it holds something other than answers".into()),
    }
}

/// Resolves the `name` in a sheet that lies in `folder`. The name is used as written if that file exists.
/// Otherwise the escapes that `solve` writes are undone or, if it has none, it loses its padding and gets
/// slashes for the backslashes of Windows.
fn find_input(folder: &Path, name: &str) -> PathBuf {
    let written = folder.join(name);
    if name.trim() == name && !name.contains('\\') || written.exists() {
        return written;
    }
    let unescaped = paths::unescape(name);
    folder.join(if unescaped.as_os_str() == name { name.trim().replace('\\', "/").into() } else { unescaped })
}

/// A sheet's `-` is a file of that name, and not standard input.
fn as_file(path: &Path) -> PathBuf {
    if path.as_os_str() == "-" { "./-".into() } else { path.to_owned() }
}
