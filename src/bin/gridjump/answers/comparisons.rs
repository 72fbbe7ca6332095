//! Compares each input's answers with those expected, and accounts for all that could not be compared.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridjump::files::{Content, LeftOut, Problem, answer_files};
use gridjump::{Answers, Part, Puzzle};

use super::dates;
use super::expectation::Expectation;
use super::files::{Files, Key, holds_input};
use super::gather::Gathered;
use crate::files::streams;
use crate::output::escape;
use crate::output::messages::{self, counted};
use crate::output::problems::{self, first_few};

/// Which inputs may have answers and go unverified without failing the run.
#[derive(Clone, Copy, Default)]
pub struct Excused {
    pub unrelated: bool,
    pub missing: bool,
}

#[derive(Default)]
pub struct Comparisons<'a> {
    excused: Excused,
    inputs: usize,
    right: usize,
    wrong: usize,
    /// The number of errors in the answer files.
    errors: usize,
    missing: Vec<&'a Path>,
    /// The inputs that are neither puzzle, and that `--skip-unrelated` would excuse.
    unrelated: BTreeMap<Content, Vec<&'a Path>>,
    /// The inputs that nothing excuses for not being verified, by the reason.
    unverified: BTreeMap<String, Vec<&'a Path>>,
    without_answers: Vec<&'a Path>,
    /// A CSV file that is named beside a folder or an archive is meant to cover all of it.
    needs_all_answers: bool,
    /// The monkey maps that have a wrong answer and do not fold, which may be the cause.
    pub unfolded: Vec<&'a Path>,
    /// The files that were compared or reported on. A path that leads to none of them gave nothing to check.
    used: HashSet<&'a Key>,
    unchecked_paths: usize,
}

impl<'a> Comparisons<'a> {
    pub fn new(gathered: &'a Gathered, files: &Files, excused: Excused) -> Self {
        // A row's error does not cover an input that has both answers, as after a lack of memory or of disk space.
        let is_solvable = |key| matches!(files.result(key), Some(Ok(Answers { part2: Some(_), .. })));
        let answered = gathered
            .expectations
            .iter()
            .filter(|it| it.has_answers() || it.records_error && !is_solvable(&it.key));
        let answered: HashSet<_> = answered.map(|expectation| &expectation.key).collect();
        let is_unanswered = |key: &Key| {
            !answered.contains(key)
                && !gathered.accounted_for.contains(key)
                && files.get(key).is_some_and(|file| {
                    holds_input(file)
                        || matches!(file.result, Err(Problem::Unreadable(_) | Problem::DanglingLink))
                })
        };
        let found = gathered.listed.iter().filter(|(_, source)| source.is_found());
        let mut seen = HashSet::new();
        let unanswered = found.filter(|(key, _)| is_unanswered(key) && seen.insert(key));
        Self {
            excused,
            errors: gathered.errors,
            without_answers: unanswered.map(|(_, source)| source.path()).collect(),
            needs_all_answers: gathered.has_named_csv,
            used: gathered.accounted_for.iter().collect(),
            ..Self::default()
        }
    }

    pub fn compare(
        &mut self,
        out: &mut impl Write,
        expected: &'a Expectation,
        files: &Files,
    ) -> io::Result<()> {
        let (input, true) = (expected.input.path(), expected.has_answers()) else { return Ok(()) };
        let mut unverified = |why: String| self.unverified.entry(why).or_default().push(input);
        match files.result(&expected.key) {
            None => unverified("a folder or an archive, and not one input".into()),
            Some(Err(problem)) if problem.is_missing() => self.missing.push(input),
            Some(Err(problem)) if let Some(content) = problem.unrelated_content() => {
                if !may_be_another_days(expected, content) {
                    unverified(Problem::Unrelated(content).to_string());
                } else {
                    self.unrelated.entry(content).or_default().push(input);
                    if self.excused.unrelated {
                        return Ok(());
                    }
                }
            }
            Some(Err(problem)) if problem.invalid().is_none() => unverified(problem.to_string()),
            Some(result) => self.compare_answers(out, expected, result)?,
        }
        self.used.extend(expected.files());
        Ok(())
    }

    fn compare_answers(
        &mut self,
        out: &mut impl Write,
        expectation: &'a Expectation,
        result: &Result<Answers, Problem>,
    ) -> io::Result<()> {
        let Expectation { input, answers, errors, .. } = expectation;
        self.inputs += 1;
        self.errors += errors.len();
        let (answer, mut is_wrong) = (|part| result.as_ref().ok()?.get(part), false);
        for part in Part::BOTH {
            let (Some(expected), found) = (answers[part], answer(part)) else { continue };
            if found == Some(expected) {
                self.right += 1;
                continue;
            }
            self.wrong += 1;
            is_wrong = true;
            let found = found.map_or_else(|| "no answer".into(), |found| found.to_string());
            write!(out, "{}: part {part}: expected {expected}, got {found}", escape::path(input.path()))?;
            match Part::BOTH.into_iter().find(|&other| answer(other) == Some(expected)) {
                Some(other) => writeln!(out, "; {expected} is the answer to part {other}")?,
                None => writeln!(out)?,
            }
        }
        if is_wrong && result.as_ref().is_ok_and(|it| it.puzzle == Puzzle::MonkeyMap && it.part2.is_none()) {
            self.unfolded.push(input.path());
        }
        let problem = result.as_ref().err().filter(|_| is_wrong || !errors.is_empty());
        for message in problem.map(|problem| problems::describe(input.path(), problem)).iter().chain(errors) {
            out.flush()?;
            messages::error(message);
        }
        Ok(())
    }

    /// Prints a line for each kind of input that was not verified, and for each of the command's `paths`
    /// that gave nothing to check.
    pub fn explain(&mut self, paths: &[PathBuf], gathered: &Gathered, files: &Files, is_shard: bool) {
        let Excused { unrelated, missing } = self.excused;
        let not_verified = |inputs: &[&Path], why: &str| {
            let (count, names) = (counted(inputs.len(), "input"), first_few(inputs));
            messages::error(format_args!("{count} with answers not verified ({names}): {why}"));
        };
        if !missing && !self.missing.is_empty() {
            not_verified(&self.missing, "missing; --ignore-missing passes over such inputs");
        }
        self.unverified.iter().for_each(|(why, inputs)| not_verified(inputs, why));
        for (content, inputs) in &self.unrelated {
            match (problems::remedy(*content), unrelated) {
                (Some(remedy), true) => {
                    messages::note(format_args!("skipped {} that {remedy}", counted(inputs.len(), "file")))
                }
                (Some(remedy), false) => {
                    not_verified(inputs, &format!("files that {remedy}, or pass --skip-unrelated"))
                }
                (None, true) => {}
                (None, false) => {
                    not_verified(inputs, "neither puzzle; --skip-unrelated passes over such inputs")
                }
            }
        }
        if self.needs_all_answers && !self.without_answers.is_empty() {
            let (count, names) =
                (counted(self.without_answers.len(), "input"), first_few(&self.without_answers));
            messages::error(format_args!("no answers for {count} ({names})"));
        }
        let used = gathered.listed.iter().filter(|(key, _)| self.used.contains(key));
        let checked: HashSet<_> = used.map(|(_, source)| source.given()).collect();
        let empty = gathered.listed.iter().filter_map(|(key, source)| match files.result(key)? {
            Err(problem @ (Problem::NoInputs | Problem::OnlyHidden(_))) => Some((source.path(), problem)),
            _ => None,
        });
        let empty: HashMap<_, _> = empty.collect();
        // A shard of a folder may be empty, and its CSV file with it. No lost row goes unnoticed then, because each
        // of the shard's inputs must have one.
        let is_elsewhere =
            |key| matches!(files.result(key), Some(Err(Problem::LeftOut(LeftOut::OtherShard))));
        let may_be_empty = self.needs_all_answers && gathered.listed.iter().any(|(key, _)| is_elsewhere(key));
        let given = paths.iter().map(|path| streams::source(path).given());
        for path in given.filter(|path| !checked.contains(path)) {
            let why = match empty.get(&*path) {
                Some(problem) => problems::cause(problem),
                None if may_be_empty => continue,
                None => format!("no answers to either puzzle; {}", answer_files::described()),
            };
            messages::error(format_args!("{}: nothing to check: {why}", escape::path(&path)));
            self.unchecked_paths += 1;
        }
        if missing && self.inputs == 0 && !self.missing.is_empty() && !is_shard {
            messages::error("nothing was verified, as every input with answers is missing");
            self.unchecked_paths += 1;
        }
    }

    pub fn write_summary(&self, out: &mut impl Write, gathered: &Gathered) -> io::Result<()> {
        let Self { right, wrong, .. } = *self;
        let (inputs, compared) = (counted(self.inputs, "input"), counted(right + wrong, "answer"));
        write!(out, "{inputs}, {compared}: {right} right, {wrong} wrong")?;
        let passed_over = if self.excused.unrelated { self.unrelated_count() } else { 0 };
        let without_answers = self.without_answers.len();
        let error_rows = gathered.expectations.iter().filter(|row| row.records_error).count();
        let verb = |count, singular, plural| if count == 1 { singular } else { plural };
        for (before, count, noun, after) in [
            ("", self.errors, "error", " in the answer files"),
            ("", self.missing.len(), "input", " missing"),
            ("", self.unverified(), "input", " not verified"),
            ("", without_answers, "input", verb(without_answers, " has no answers", " have no answers")),
            ("", error_rows, "row", verb(error_rows, " records an error", " record an error")),
            ("", gathered.rows_of_other_shards, "row", " left to other shards"),
            ("passed over ", passed_over, "unrelated input", ""),
        ] {
            if count > 0 {
                write!(out, "; {before}{}{after}", counted(count, noun))?;
            }
        }
        writeln!(out)
    }

    fn unrelated_count(&self) -> usize {
        self.unrelated.values().map(Vec::len).sum()
    }

    fn unverified(&self) -> usize {
        self.unverified.values().map(Vec::len).sum::<usize>()
            + if self.excused.unrelated { 0 } else { self.unrelated_count() }
    }

    pub fn failures(&self) -> usize {
        let missing = if self.excused.missing { 0 } else { self.missing.len() };
        let unanswered = if self.needs_all_answers { self.without_answers.len() } else { 0 };
        self.wrong + self.errors + self.unverified() + missing + unanswered + self.unchecked_paths
    }
}

/// Whether an input that is neither puzzle may be another day's, and not a failed download of ours. Only
/// the names below the given path count, so that renaming a folder changes no result.
fn may_be_another_days(expected: &Expectation, content: Content) -> bool {
    let Expectation { input, is_row, .. } = expected;
    let name = input.path().strip_prefix(input.given()).unwrap_or(input.path());
    !is_row && input.is_found() && content != Content::Empty && !dates::names_a_puzzle(name)
}
