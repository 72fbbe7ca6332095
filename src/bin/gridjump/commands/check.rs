//! `gridjump check`

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use gridjump::{Options, Part};

use crate::commands::flags::Threads;
use crate::failure::Failure;
use crate::files::discover;
use crate::files::paths;
use crate::files::source::Source;
use crate::files::{number, sheet};
use crate::output::escape;
use crate::output::messages;
use crate::output::messages::counted;
use crate::output::progress::Progress;
use crate::pipeline::{self, answer};

#[derive(clap::Args)]
pub struct Args {
    /// CSV files with the columns input, part1 and part2, or directories to search for answer files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

/// What the answer files say.
#[derive(Default)]
struct Expectations {
    sources: Vec<Source>,
    /// For each source, the answers to compare.
    answers: Vec<[Option<u64>; 2]>,
    /// Answer files and rows that could not be read.
    unreadable: usize,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut expected = Expectations::default();
    for path in &args.paths {
        let before = (expected.sources.len(), expected.unreadable);
        if path.is_dir() {
            expected.search(path);
        } else {
            expected.read_sheet(&Source::named(path));
        }
        if before == (expected.sources.len(), expected.unreadable) {
            expected.complain(path, "nothing to check: no answers were found");
        }
    }

    let Expectations { sources, answers, unreadable } = expected;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut progress = Progress::new(sources.len(), "inputs");
    let (mut right, mut wrong) = (0, 0);
    pipeline::solve(&sources, Options::default(), &args.threads, &mut progress, |first, outcomes| {
        for ((source, answers), outcome) in sources[first..].iter().zip(&answers[first..]).zip(outcomes) {
            let mut unanswered = false;
            for (part, expected) in Part::BOTH.into_iter().zip(*answers) {
                let (Some(expected), found) = (expected, answer(outcome, part)) else { continue };
                if found == Some(expected) {
                    right += 1;
                    continue;
                }
                wrong += 1;
                unanswered |= found.is_none();
                let found = found.map_or_else(|| "no answer".into(), |found| found.to_string());
                writeln!(
                    out,
                    "{}: part {part}: expected {expected}, got {found}",
                    escape::path(source.path())
                )?;
            }
            if let (true, Err(problem)) = (unanswered, outcome) {
                out.flush()?;
                messages::error(source.describe(problem));
            }
        }
        Ok(out.flush()?)
    })?;
    drop(progress);

    let (inputs, compared) = (counted(sources.len(), "input"), counted(right + wrong, "answer"));
    write!(out, "{inputs}, {compared}: {right} right, {wrong} wrong")?;
    if unreadable > 0 {
        write!(out, "; {} in the answer files", counted(unreadable, "error"))?;
    }
    writeln!(out)?;
    out.flush()?;
    Failure::unless_zero(wrong + unreadable)
}

impl Expectations {
    fn add(&mut self, input: PathBuf, answers: [Option<u64>; 2]) {
        if answers != [None, None] {
            self.sources.push(Source::File(input));
            self.answers.push(answers);
        }
    }

    fn complain(&mut self, path: &Path, message: impl std::fmt::Display) {
        messages::error(format_args!("{}: {message}", escape::path(path)));
        self.unreadable += 1;
    }

    fn read_sheet(&mut self, sheet: &Source) {
        let folder = sheet.path().parent().unwrap_or(Path::new(""));
        match read_text(sheet).and_then(|text| sheet::rows(&text)) {
            Err(message) => self.complain(sheet.path(), message),
            Ok(rows) => rows.into_iter().for_each(|row| match row {
                Ok(row) => self.add(find_input(folder, &row.input), row.answers),
                Err(message) => self.complain(sheet.path(), message),
            }),
        }
    }

    fn search(&mut self, directory: &Path) {
        let mut by_input: BTreeMap<PathBuf, [Option<u64>; 2]> = BTreeMap::new();
        for file in
            discover::walk(directory, |path| is_sheet(path) || discover::answered_input(path).is_some())
        {
            let Some((input, part)) = discover::answered_input(file.path()) else {
                self.read_sheet(&file);
                continue;
            };
            match read_text(&file).and_then(|text| number::parse(&text)) {
                Ok(answer) => by_input.entry(input).or_default()[part as usize] = answer,
                Err(message) => self.complain(file.path(), message),
            }
        }
        by_input.into_iter().for_each(|(input, answers)| self.add(input, answers));
    }
}

fn is_sheet(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("answers.csv"))
}

/// An answer file, from whichever encoding a spreadsheet or a shell chose, with `\n` line ends.
fn read_text(file: &Source) -> Result<String, String> {
    let bytes = file.read().map_err(|error| error.to_string())?;
    let fallback =
        if str::from_utf8(&bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    Ok(fallback.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The file that a sheet in `folder` means: as written if that exists, or else without the padding,
/// the escapes that `solve` writes, or the backslashes of Windows.
fn find_input(folder: &Path, name: &str) -> PathBuf {
    let written = folder.join(name);
    if name.trim() == name && !name.contains('\\') || written.exists() {
        return written;
    }
    let guesses = [paths::unescape(name), name.trim().replace('\\', "/").into()];
    guesses.into_iter().map(|guess| folder.join(guess)).find(|guess| guess.exists()).unwrap_or(written)
}
