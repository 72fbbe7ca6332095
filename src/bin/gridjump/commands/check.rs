//! `gridjump check`

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use gridjump::{Options, Part, internal};

use super::flags::Threads;
use crate::failure::Failure;
use crate::files::expected::{Expectation, Expectations};
use crate::files::layouts;
use crate::files::problem::{Content, Outcome, Problem, answer};
use crate::files::tally::encrypted_message;
use crate::output::escape;
use crate::output::messages::{self, counted};
use crate::output::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// CSV files with the columns input, part1 and part2, directories to search for answer files, or
    /// inputs whose answers lie beside them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Default)]
struct Comparisons {
    inputs: usize,
    right: usize,
    wrong: usize,
    unrelated: usize,
    encrypted: usize,
    /// The number of errors in the answer files.
    errors: usize,
    /// For each of the command's paths, whether it has led to a comparison or an error.
    path_was_checked: Vec<bool>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let Expectations { inputs, errors, .. } = Expectations::gather(&args.paths);
    let mut comparisons = Comparisons {
        errors: errors.len(),
        path_was_checked: vec![false; args.paths.len()],
        ..Comparisons::default()
    };
    errors.into_iter().for_each(|path_index| comparisons.path_was_checked[path_index] = true);

    args.threads.start()?;
    let mut out = BufWriter::new(io::stdout());
    let mut progress = Progress::new(inputs.len(), "inputs");
    let compared = internal::solve_in_order(&inputs, Options::default(), |inputs, outcomes| {
        progress.above(|| {
            inputs.iter().zip(outcomes).try_for_each(|(input, outcome)| {
                comparisons.compare(&mut out, &args.paths[input.path_index], input, outcome)
            })?;
            out.flush()
        })?;
        progress.set(comparisons.inputs + comparisons.unrelated + comparisons.encrypted);
        Ok(())
    });
    drop(progress);
    let printed = compared.and_then(|()| comparisons.conclude(&mut out, &args.paths));
    Failure::settle(printed, Failure::unless_zero(comparisons.wrong + comparisons.errors))
}

impl Comparisons {
    fn compare(
        &mut self,
        out: &mut impl Write,
        root: &Path,
        input: &Expectation,
        outcome: Outcome,
    ) -> io::Result<()> {
        let source = &input.source;
        let outcome = outcome.map_err(|problem| source.classify(problem));
        // An empty input, or one whose path names a puzzle's date, is probably a failed download and not
        // another day's input. Only the names below the given path count, so that renaming a folder
        // changes no result.
        if let Err(Problem::Unrelated(content @ (Content::Encrypted | Content::Other))) = outcome
            && !layouts::names_a_puzzle(source.path().strip_prefix(root).unwrap_or(source.path()))
        {
            match content {
                Content::Encrypted => self.encrypted += 1,
                _ => self.unrelated += 1,
            }
            return Ok(());
        }
        self.inputs += 1;
        self.path_was_checked[input.path_index] = true;
        self.errors += input.errors.len();

        let mut unanswered = false;
        for part in Part::BOTH {
            let (Some(expected), found) = (input.answers[part], answer(&outcome, part)) else { continue };
            if found == Some(expected) {
                self.right += 1;
                continue;
            }
            self.wrong += 1;
            unanswered |= found.is_none();
            let found = found.map_or_else(|| "no answer".into(), |found| found.to_string());
            write!(out, "{}: part {part}: expected {expected}, got {found}", escape::path(source.path()))?;
            match Part::BOTH.into_iter().find(|&other| answer(&outcome, other) == Some(expected)) {
                Some(other) => writeln!(out, "; {expected} is the answer to part {other}")?,
                None => writeln!(out)?,
            }
        }
        let problem = outcome.err().filter(|_| unanswered || !input.errors.is_empty());
        for message in problem.map(|problem| source.describe(&problem)).iter().chain(&input.errors) {
            out.flush()?;
            messages::error(message);
        }
        Ok(())
    }

    fn conclude(&mut self, out: &mut impl Write, paths: &[PathBuf]) -> io::Result<()> {
        if self.encrypted > 0 {
            messages::note(encrypted_message(self.encrypted));
        }
        for (path, _) in paths.iter().zip(&self.path_was_checked).filter(|(_, checked)| !**checked) {
            let (path, known) = (escape::path(path), layouts::described());
            messages::error(format_args!("{path}: nothing to check: no answers to either puzzle; {known}"));
            self.errors += 1;
        }
        let Self { right, wrong, .. } = *self;
        let (inputs, compared) = (counted(self.inputs, "input"), counted(right + wrong, "answer"));
        write!(out, "{inputs}, {compared}: {right} right, {wrong} wrong")?;
        if self.errors > 0 {
            write!(out, "; {} in the answer files", counted(self.errors, "error"))?;
        }
        if self.unrelated > 0 {
            write!(out, "; passed over {}", counted(self.unrelated, "unrelated input"))?;
        }
        writeln!(out)?;
        out.flush()
    }
}
