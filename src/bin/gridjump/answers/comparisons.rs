//! Compares each input's answers with those expected, and accounts for all that could not be compared.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridjump::Part;

use super::expected::{Expectation, Expectations};
use super::files::{Files, may_be_input};
use crate::files::problem::{Content, InputProblem, Outcome, answer};
use crate::files::source::Source;
use crate::files::{layouts, paths};
use crate::output::escape;
use crate::output::messages::{self, counted};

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
    unrelated: BTreeMap<Content, Vec<&'a Path>>,
    /// Inputs that are neither puzzle but are surely meant to be, so that nothing excuses them.
    failed_downloads: usize,
    error_rows: usize,
    without_answers: usize,
    /// Those of the command's paths that have led to something to report.
    checked: HashSet<PathBuf>,
    unchecked_paths: usize,
}

impl<'a> Comparisons<'a> {
    pub fn new(expectations: &Expectations, files: &Files, excused: Excused) -> Self {
        let answered = expectations.all.iter().filter(|it| it.has_answers() || it.records_error);
        let answered: HashSet<_> = answered.map(|expectation| &expectation.key).collect();
        let listed = expectations.listed.clone().filter_map(|index| files.at(index));
        let is_candidate = |source: &Source| source.is_found() && !layouts::is_sheet(source.path());
        let unanswered = listed.filter(|(key, file)| {
            is_candidate(&file.source) && may_be_input(file) && !answered.contains(key)
        });
        Self {
            excused,
            errors: expectations.errors,
            error_rows: expectations.all.iter().filter(|row| row.records_error).count(),
            without_answers: unanswered.count(),
            checked: expectations.accounted_for.clone(),
            ..Self::default()
        }
    }

    pub fn compare(
        &mut self,
        out: &mut impl Write,
        expected: &'a Expectation,
        files: &Files,
    ) -> io::Result<()> {
        let (input, true) = (&expected.input, expected.has_answers()) else { return Ok(()) };
        let Some(file) = files.get(&expected.key) else {
            // Reading its path gave other files instead.
            let problem = io::Error::other("a directory or an archive, and not one input");
            return self.compare_answers(out, expected, &Err(problem.into()));
        };
        let problem = file.outcome.as_ref().err();
        let content = problem.and_then(|problem| match problem {
            InputProblem::LeftOut(_) => Some(Content::Other),
            _ => problem.unrelated_content(),
        });
        match content {
            None if problem.is_some_and(InputProblem::is_missing) => self.missing.push(input.path()),
            None => self.compare_answers(out, expected, &file.outcome)?,
            // Only the names below the given path count, so that renaming a folder changes no result.
            Some(content)
                if content == Content::Empty || layouts::names_a_puzzle(&paths::from_bytes(input.name())) =>
            {
                self.failed_downloads += 1;
                out.flush()?;
                messages::error(input.describe(&InputProblem::Unrelated(content)));
            }
            Some(content) => {
                self.unrelated.entry(content).or_default().push(input.path());
                if self.excused.unrelated && input.is_found() {
                    return Ok(());
                }
            }
        }
        self.checked.extend([expected.given.clone(), file.source.given()]);
        Ok(())
    }

    fn compare_answers(
        &mut self,
        out: &mut impl Write,
        expectation: &Expectation,
        outcome: &Outcome,
    ) -> io::Result<()> {
        let Expectation { input, answers, errors, .. } = expectation;
        self.inputs += 1;
        self.errors += errors.len();
        let mut unanswered = false;
        for part in Part::BOTH {
            let (Some(expected), found) = (answers[part], answer(outcome, part)) else { continue };
            if found == Some(expected) {
                self.right += 1;
                continue;
            }
            self.wrong += 1;
            unanswered |= found.is_none();
            let found = found.map_or_else(|| "no answer".into(), |found| found.to_string());
            write!(out, "{}: part {part}: expected {expected}, got {found}", escape::path(input.path()))?;
            match Part::BOTH.into_iter().find(|&other| answer(outcome, other) == Some(expected)) {
                Some(other) => writeln!(out, "; {expected} is the answer to part {other}")?,
                None => writeln!(out)?,
            }
        }
        let problem = outcome.as_ref().err().filter(|_| unanswered || !errors.is_empty());
        for message in problem.map(|problem| input.describe(problem)).iter().chain(errors) {
            out.flush()?;
            messages::error(message);
        }
        Ok(())
    }

    /// Prints a line for each kind of input that was not verified, and for each of the command's `paths`
    /// that gave nothing to check.
    pub fn explain(&mut self, paths: &[PathBuf], is_shard: bool) {
        let Excused { unrelated, missing } = self.excused;
        let not_verified = |inputs: &[&Path], why: &str, flag: &str| {
            let (count, names) = (counted(inputs.len(), "input"), first_few(inputs));
            messages::error(format_args!("{count} with answers {why} ({names}); {flag} passes over them"));
        };
        if !missing && !self.missing.is_empty() {
            not_verified(&self.missing, "missing", "--ignore-missing");
        }
        for (content, inputs) in &self.unrelated {
            match (content.remedy(), unrelated) {
                (Some(remedy), true) => {
                    messages::note(format_args!("skipped {} that {remedy}", counted(inputs.len(), "file")))
                }
                (Some(remedy), false) => not_verified(inputs, &format!("that {remedy}"), "--skip-unrelated"),
                (None, true) => {}
                (None, false) => {
                    not_verified(inputs, "not verified, being neither puzzle", "--skip-unrelated")
                }
            }
        }
        for path in
            paths.iter().map(|path| Source::named(path).given()).filter(|path| !self.checked.contains(path))
        {
            if !is_shard || self.checked.is_empty() {
                let (path, known) = (escape::path(&path), layouts::described());
                messages::error(format_args!(
                    "{path}: nothing to check: no answers to either puzzle; {known}"
                ));
                self.unchecked_paths += 1;
            }
        }
        if missing && self.inputs == 0 && !self.missing.is_empty() && !is_shard {
            messages::error("nothing was verified, as every input with answers is missing");
            self.unchecked_paths += 1;
        }
    }

    pub fn write_summary(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { right, wrong, .. } = *self;
        let (inputs, compared) = (counted(self.inputs, "input"), counted(right + wrong, "answer"));
        write!(out, "{inputs}, {compared}: {right} right, {wrong} wrong")?;
        let passed_over = if self.excused.unrelated { self.unrelated_count() } else { 0 };
        let verb = |count, singular, plural| if count == 1 { singular } else { plural };
        for (before, count, noun, after) in [
            ("", self.errors, "error", " in the answer files"),
            ("", self.missing.len(), "input", " missing"),
            ("", self.unverified(), "input", " not verified"),
            (
                "",
                self.without_answers,
                "input",
                verb(self.without_answers, " has no answers", " have no answers"),
            ),
            ("", self.error_rows, "row", verb(self.error_rows, " records an error", " record an error")),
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
        self.failed_downloads + if self.excused.unrelated { 0 } else { self.unrelated_count() }
    }

    pub fn failures(&self) -> usize {
        let missing = if self.excused.missing { 0 } else { self.missing.len() };
        self.wrong + self.errors + self.unverified() + missing + self.unchecked_paths
    }
}

fn first_few(paths: &[&Path]) -> String {
    const MOST: usize = 3;
    let names = paths.iter().take(MOST).map(|path| escape::path(path));
    Vec::from_iter(names.chain((paths.len() > MOST).then(|| "...".into()))).join(", ")
}
