//! Finds the answers that the command's paths lead to, and reads the inputs that they belong to.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Display;
use std::path::PathBuf;

use gridjump::PerPart;
use gridjump::files::{Corpus, LeftOut, Problem, Source, answer_files, archive_holding};

use super::csv_file;
use super::expectation::{Expectation, NamedPaths};
use super::files::{Files, Key, text_of};
use crate::failure::Failure;
use crate::output::{escape, messages};

const NO_HEADER: &str = "no header row with the columns input, part1 and part2";

#[derive(Default)]
pub struct Gathered {
    pub expectations: Vec<Expectation>,
    /// Each file at or below the command's paths, as often as a path leads to it.
    pub listed: Vec<(Key, Source)>,
    /// How many CSV files, rows, folders or archives could not be read. These errors have been printed.
    pub errors: usize,
    /// The files that have given an error, or answers that another shard compares.
    pub accounted_for: HashSet<Key>,
    pub rows_of_other_shards: usize,
    /// Whether one of the command's paths is a CSV file of answers.
    pub has_named_csv: bool,
    csv_files_read: HashSet<Key>,
}

/// Each of `paths` is a folder or an archive to search, a CSV file, or an input whose answers lie beside it.
/// `corpus` has the same paths. Afterwards, `files` has the input of every expectation.
pub fn gather(paths: &[PathBuf], corpus: &Corpus, files: &mut Files) -> Result<Gathered, Failure> {
    let listed = files.read(corpus.clone().answer_files(true))?;
    let mut gathered = Gathered { listed, ..Gathered::default() };
    let named_inputs = gathered.take_listed(&NamedPaths::new(paths), files);
    gathered.take_named_inputs(named_inputs, files)?;
    gathered.keep_those_taken(corpus, files);

    let is_unread = |key| matches!(files.result(key), None | Some(Err(Problem::LeftOut(_))));
    let mut seen = HashSet::new();
    let unread = gathered.expectations.iter().filter(|it| it.has_answers() && is_unread(&it.key));
    files.read(Corpus::new(unread.filter(|it| seen.insert(&it.key)).map(|it| it.input.path())))?;
    gathered.drop_rows_of_replaced_copies(files);
    Ok(gathered)
}

impl Gathered {
    /// Takes the CSV files and answer files among the listed files. Returns the named ones that are neither.
    fn take_listed(&mut self, paths: &NamedPaths, files: &mut Files) -> Vec<Source> {
        let (mut named_inputs, mut by_input) = (Vec::new(), BTreeMap::<_, (Source, Vec<_>)>::new());
        let mut seen = HashSet::new();
        let keys = self.listed.iter().map(|(key, _)| key).filter(|&key| seen.insert(key));
        for key in Vec::from_iter(keys.cloned()) {
            let file = files.get(&key).expect("it was listed");
            let source = file.source.clone();
            match &file.result {
                Err(Problem::NoInputs | Problem::OnlyHidden(_)) => {}
                Err(problem @ Problem::Unlisted(_)) => self.report_error(&key, files, problem),
                Err(problem @ Problem::Unreadable(_)) if !source.is_found() => {
                    self.report_error(&key, files, problem)
                }
                Ok(_) if !source.is_found() => named_inputs.push(source),
                _ if !source.is_found() => match self.rows(&key, paths, files) {
                    Some(rows) => {
                        self.has_named_csv = true;
                        self.expectations.extend(rows);
                    }
                    None => named_inputs.push(source),
                },
                _ if answer_files::has_csv_name(source.path()) => {
                    let rows = self.rows_of_found(&key, files);
                    self.expectations.extend(rows);
                }
                _ => {
                    let input = answer_files::input_of(source.path(), |input| files.has(input));
                    let Some((input, part)) = input else { continue };
                    by_input
                        .entry(input.clone())
                        .or_insert((source.found(input), Vec::new()))
                        .1
                        .push((key, part));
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

    /// Finds the answers that lie beside each of `inputs`. A CSV file that several share is read once.
    fn take_named_inputs(&mut self, inputs: Vec<Source>, files: &mut Files) -> Result<(), Failure> {
        let csv_beside = |input: &Source| input.path().with_file_name(answer_files::CSV_NAME);
        let beside = inputs.iter().filter(|input| !input.is_stdin()).flat_map(|input| {
            answer_files::beside(input.path()).into_iter().map(|(file, _)| file).chain([csv_beside(input)])
        });
        let mut beside = Vec::from_iter(beside.collect::<HashSet<_>>());
        beside.retain(|file| !files.has(file) && (file.is_file() || archive_holding(file).is_some()));
        files.read(Corpus::new(beside).answer_files(true))?;

        let mut rows = HashMap::<Key, Vec<Expectation>>::new();
        for input in &inputs {
            let csv = files.key(&csv_beside(input));
            if files.has(&csv_beside(input)) && !self.csv_files_read.contains(&csv) {
                for row in self.rows_of_found(&csv, files) {
                    rows.entry(row.key.clone()).or_default().push(row);
                }
            }
            let mut answer_files = answer_files::beside(input.path());
            answer_files.retain(|(file, _)| files.has(file));
            let answer_files = answer_files.iter().map(|(file, part)| (files.key(file), *part)).collect();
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
                let known = answer_files::described();
                self.report_error(
                    &key,
                    files,
                    format_args!("{NO_HEADER}, and no answers lie beside it; {known}"),
                );
            }
        }
        Ok(())
    }

    /// The rows of a CSV file that was found by its name. They mean the same whatever the command's paths are.
    fn rows_of_found(&mut self, key: &Key, files: &mut Files) -> Vec<Expectation> {
        self.rows(key, &NamedPaths::default(), files).unwrap_or_else(|| {
            self.report_error(key, files, NO_HEADER);
            Vec::new()
        })
    }

    /// The rows of a CSV file, or `None` if the file has no header row.
    fn rows(&mut self, key: &Key, paths: &NamedPaths, files: &mut Files) -> Option<Vec<Expectation>> {
        self.csv_files_read.insert(key.clone());
        let file = files.get(key)?;
        let rows = text_of(file)
            .and_then(|text| csv_file::rows(&text))
            .unwrap_or_else(|message| Some(vec![Err(message)]))?;
        let (csv, mut expectations) = (file.source.clone(), Vec::new());
        for row in rows {
            match row {
                Ok(row) => expectations.push(Expectation::of_row(row, &csv, key, paths, files)),
                Err(message) => self.report_error(key, files, message),
            }
        }
        Some(expectations)
    }

    /// Applies the shard and the `!` globs. An input that a path led to goes by its name below that path,
    /// as it does in `solve`, however a row writes it.
    fn keep_those_taken(&mut self, corpus: &Corpus, files: &Files) {
        self.expectations.retain(|expectation| {
            let input = files.get(&expectation.key).map_or(&expectation.input, |file| &file.source);
            let left_out = corpus.passes_over(input);
            if left_out == Some(LeftOut::OtherShard) {
                self.accounted_for.extend(expectation.files().cloned());
                self.rows_of_other_shards += usize::from(expectation.is_row);
            }
            left_out.is_none()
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
