//! Finds the answers that the command's paths lead to, and reads the inputs that they belong to.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Display;
use std::path::PathBuf;

use gridjump::PerPart;

use super::expectation::Expectation;
use super::files::{Files, Key, text_of};
use super::sheet;
use crate::failure::Failure;
use crate::files::filter::Filter;
use crate::files::problem::{InputProblem, LeftOut};
use crate::files::source::Source;
use crate::files::{layouts, paths};
use crate::output::{escape, messages};

const NO_HEADER: &str = "no header row with the columns input, part1 and part2";

#[derive(Default)]
pub struct Gathered {
    pub expectations: Vec<Expectation>,
    /// Each file at or below the command's paths, as often as a path leads to it.
    pub listed: Vec<(Key, Source)>,
    /// How many sheets, rows, folders or archives could not be read. These errors have been printed.
    pub errors: usize,
    /// The files that have given an error, or answers that another shard compares.
    pub accounted_for: HashSet<Key>,
    sheets_read: HashSet<Key>,
}

/// Each of `paths` is a folder or an archive to search, a sheet, or an input whose answers lie beside it.
/// Afterwards, `files` has the input of every expectation.
pub fn gather(paths: &[PathBuf], filter: Filter, files: &mut Files) -> Result<Gathered, Failure> {
    let listed = files.read(paths, Filter { takes_answers: true, ..filter })?;
    let mut gathered = Gathered { listed, ..Gathered::default() };
    let named_inputs = gathered.take_listed(files);
    gathered.take_named_inputs(named_inputs, files)?;
    gathered.keep_those_taken(filter, files);

    let is_unread = |key| match files.get(key).map(|file| &file.outcome) {
        Some(Err(InputProblem::LeftOut(why))) => *why != LeftOut::AnswerFile,
        outcome => outcome.is_none(),
    };
    let mut seen = HashSet::new();
    let unread = gathered
        .expectations
        .iter()
        .filter(|it| it.has_answers() && is_unread(&it.key) && seen.insert(&it.key));
    let unread = Vec::from_iter(unread.map(|it| it.input.path().to_owned()));
    files.read(&unread, Filter::default())?;
    gathered.drop_rows_of_replaced_copies(files);
    Ok(gathered)
}

impl Gathered {
    /// Takes the sheets and answer files among the listed files. Returns the named ones that are neither.
    fn take_listed(&mut self, files: &mut Files) -> Vec<Source> {
        let (mut named_inputs, mut by_input) = (Vec::new(), BTreeMap::<_, (Source, Vec<_>)>::new());
        let mut seen = HashSet::new();
        for key in
            Vec::from_iter(self.listed.iter().map(|(key, _)| key).filter(|&key| seen.insert(key)).cloned())
        {
            let file = files.get(&key).expect("it was listed");
            let source = file.source.clone();
            match &file.outcome {
                Err(InputProblem::NoInputs) => {}
                Err(problem @ InputProblem::Unlisted(_)) => self.report_error(&key, files, problem),
                Err(problem @ InputProblem::Unreadable(_)) if !source.is_found() => {
                    self.report_error(&key, files, problem)
                }
                Ok(_) if !source.is_found() => named_inputs.push(source),
                _ if !source.is_found() || layouts::is_sheet(source.path()) => match self.rows(&key, files) {
                    Some(rows) => self.expectations.extend(rows),
                    None if source.is_found() => self.report_error(&key, files, NO_HEADER),
                    None => named_inputs.push(source),
                },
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
            let expectation = Expectation::of_answer_files(input, answer_files, files);
            // Notes and samples often have an answer file's name. An input is therefore missing only if
            // such a file holds a number.
            let is_there = files.get(&expectation.key).is_some();
            if expectation.answers != PerPart::default() || is_there && expectation.has_answers() {
                self.expectations.push(expectation);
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

        let mut rows = HashMap::<Key, Vec<Expectation>>::new();
        for input in &inputs {
            let sheet = files.key(&sheet_beside(input));
            if files.has(&sheet_beside(input)) && !self.sheets_read.contains(&sheet) {
                match self.rows(&sheet, files) {
                    Some(read) => {
                        read.into_iter().for_each(|row| rows.entry(row.key.clone()).or_default().push(row))
                    }
                    None => self.report_error(&sheet, files, NO_HEADER),
                }
            }
            let mut answer_files = layouts::answers_beside(input.path());
            answer_files.retain(|(file, _)| files.has(file));
            let answer_files = answer_files.iter().map(|(file, holds)| (files.key(file), *holds)).collect();
            let own = Expectation::of_answer_files(input.clone(), answer_files, files);
            let own_rows = rows.remove(&own.key).unwrap_or_default().into_iter();
            self.expectations.extend(own.has_answers().then_some(own));
            self.expectations.extend(own_rows.map(|row| Expectation { input: input.clone(), ..row }));
        }

        // A shell's `*.txt` also names the answer files, and another path may have an input's answers.
        let used: HashSet<Key> = self.expectations.iter().flat_map(Expectation::files).cloned().collect();
        for input in inputs {
            let key = files.key(input.path());
            if !used.contains(&key) {
                let known = layouts::described();
                self.report_error(
                    &key,
                    files,
                    format_args!("{NO_HEADER}, and no answers lie beside it; {known}"),
                );
            }
        }
        Ok(())
    }

    /// The rows of a sheet, or `None` if the file has no header row.
    fn rows(&mut self, key: &Key, files: &mut Files) -> Option<Vec<Expectation>> {
        self.sheets_read.insert(key.clone());
        let file = files.get(key)?;
        let rows = text_of(file)
            .and_then(|text| sheet::rows(&text))
            .unwrap_or_else(|message| Some(vec![Err(message)]))?;
        let (sheet, mut expectations) = (file.source.clone(), Vec::new());
        for row in rows {
            match row {
                Ok(row) => expectations.push(Expectation::of_row(row, &sheet, key, files)),
                Err(message) => self.report_error(key, files, message),
            }
        }
        Some(expectations)
    }

    /// Applies the shard and the `!` globs. An input that a path led to goes by its name below that path,
    /// as it does in `solve`, however a sheet spells it.
    fn keep_those_taken(&mut self, filter: Filter, files: &Files) {
        self.expectations.retain(|expectation| {
            let input = files.get(&expectation.key).map_or(&expectation.input, |file| &file.source);
            let is_elsewhere = filter.is_for_other_shard(input);
            if is_elsewhere {
                self.accounted_for.extend(expectation.files().cloned());
            }
            let is_excluded = input.is_found() && filter.excludes(input.name(), false);
            !is_elsewhere && !is_excluded
        });
    }

    /// `solve` gives each copy of a name in an archive a row, but the name means only the last copy.
    fn drop_rows_of_replaced_copies(&mut self, files: &Files) {
        let mut seen = HashSet::new();
        self.expectations.reverse();
        self.expectations.retain(|it| {
            let is_stored_twice = files.get(&it.key).is_some_and(|file| file.replaces_a_copy);
            !is_stored_twice || seen.insert((it.said_by.clone(), it.key.clone()))
        });
        self.expectations.reverse();
    }

    fn report_error(&mut self, key: &Key, files: &Files, message: impl Display) {
        let file = files.get(key).expect("the file has been read");
        messages::error(format_args!("{}: {message}", escape::path(file.source.path())));
        self.errors += 1;
        self.accounted_for.insert(key.clone());
    }
}
