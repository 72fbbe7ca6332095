//! Inputs held in memory, for the commands that time solvers or look at one input.

use std::path::PathBuf;

use gridjump::{Answers, MonkeyMapGenerator, Options, Part, Puzzle, WarehouseGenerator};

use super::filter::Filter;
use super::layouts;
use super::pipeline::{Collected, Handled, Job, Pipeline, Sink};
use super::problem::InputProblem;
use super::source::Source;
use super::tally::Tally;
use crate::failure::Failure;
use crate::output::progress::Progress;
use crate::output::{escape, messages};
use crate::threads::Threads;

const MOST_BYTES: usize = 2 << 30;

/// Which inputs to keep, and what to ask of them.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// If this is set, inputs of the other puzzle are ignored, valid or not.
    pub puzzle: Option<Puzzle>,
    pub options: Options,
    pub skip_unrelated: bool,
}

/// A valid input.
pub struct Solved {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub answers: Answers,
}

pub struct Loaded {
    /// There is at least one, and they are in the order in which `solve` prints them.
    pub inputs: Vec<Solved>,
    /// How many other files count as failures. Their errors have been printed.
    pub failed: usize,
}

/// The valid inputs in the files, folders and archives at `paths`. Finding none is a failure.
pub fn valid_inputs(paths: &[PathBuf], wanted: Wanted, filter: Filter) -> Result<Loaded, Failure> {
    let is_other = |file: &Handled| {
        let puzzle = file.outcome.as_ref().map_or_else(|it| it.invalid()?.puzzle(), |it| Some(it.puzzle));
        wanted.puzzle.zip(puzzle).is_some_and(|(wanted, found)| wanted != found)
    };
    let prepare = |file: &mut Handled| {
        if file.outcome.is_err() || is_other(file) {
            file.bytes = None;
        }
    };
    let files = collect(paths, wanted.options, filter, &prepare)?;

    let (mut inputs, mut tally) = (Vec::new(), Tally::new(wanted.skip_unrelated));
    for file in files.into_iter().filter(|file| !is_other(file)) {
        tally.count(&file);
        match file.outcome {
            Ok(answers) => {
                let bytes = file.bytes.expect("a valid input's bytes are kept");
                inputs.push(Solved { path: file.source.path().to_owned(), bytes, answers });
            }
            Err(InputProblem::Unrelated(_) | InputProblem::LeftOut(_)) => {}
            Err(problem) => messages::error(file.source.describe(&problem)),
        }
    }
    if let [only] = &inputs[..]
        && !paths.iter().any(|path| Source::named(path).path() == only.path)
    {
        messages::note(format_args!("the only input is {}", escape::path(&only.path)));
    }
    tally.print_skipped();
    if inputs.is_empty() {
        return Err(Failure::Fatal("no valid input to time".into()));
    }
    Ok(Loaded { inputs, failed: tally.failures() })
}

impl Source {
    /// The bytes of the one input that the user named, valid or not, for a command that cannot go on
    /// without them.
    pub fn read_or_fail(&self) -> Result<Vec<u8>, Failure> {
        let path = if self.is_stdin() { "-".into() } else { self.path().to_owned() };
        let not_one = |what| {
            let message = format!("{what}; name one input in it, as solve prints it");
            Failure::file(self.path(), message)
        };
        if !self.is_stdin() && path.is_dir() {
            return Err(not_one("a directory"));
        }
        // Asking for no member keeps an archive from being solved whole, only to be refused.
        let filter = Filter { only: Some(&Default::default()), ..Filter::default() };
        match collect(&[path], Options::default(), filter, &|_| {})?.pop() {
            Some(Handled { bytes: Some(bytes), .. }) => Ok(bytes),
            Some(Handled { outcome: Err(problem), .. }) if !matches!(problem, InputProblem::NoInputs) => {
                Err(Failure::file(self.path(), problem))
            }
            _ => Err(not_one("an archive")),
        }
    }
}

/// One thread does this, so that no pool is running, and no setting made for one, when a solver is started.
fn collect(
    paths: &[PathBuf],
    options: Options,
    filter: Filter,
    prepare: &(dyn Fn(&mut Handled) + Sync),
) -> Result<Vec<Handled>, Failure> {
    let job = Job { options, threads: Threads::ONE, filter, keeps_bytes: &|_| true, prepare };
    let mut sink = Limited::default();
    Pipeline::new(job, &mut sink, &mut Progress::new(0, "inputs")).run(paths)?;
    Ok(sink.collected.files)
}

/// Collects files until their bytes exceed the limit.
#[derive(Default)]
struct Limited {
    collected: Collected,
    bytes: usize,
}

impl Sink for Limited {
    fn take(&mut self, files: Vec<Handled>) -> Result<(), Failure> {
        self.bytes += files.iter().filter_map(|file| file.bytes.as_ref()).map(Vec::len).sum::<usize>();
        if self.bytes > MOST_BYTES {
            let most = MOST_BYTES >> 30;
            return Err(Failure::Fatal(format!("more than {most} GiB of inputs; time fewer at once")));
        }
        self.collected.take(files)
    }

    fn hold(&mut self) {
        self.collected.hold();
    }

    fn release(&mut self, is_trusted: bool) -> Result<(), Failure> {
        self.collected.release(is_trusted)
    }
}

/// The inputs that `gridjump gen` makes from the seeds below `count`, with their answers to `part`.
pub fn generated_inputs(puzzle: Puzzle, count: u16, part: Option<Part>) -> Result<Loaded, Failure> {
    let generate = |seed| {
        let text = match puzzle {
            Puzzle::Warehouse => WarehouseGenerator::default().generate(seed),
            Puzzle::MonkeyMap => MonkeyMapGenerator::default().generate(seed),
        }?;
        let answers = gridjump::solve_with(&text, Options::default().part(part))?;
        Ok(Solved { path: layouts::generated_name(puzzle, seed).into(), bytes: text.into(), answers })
    };
    let inputs: Result<_, gridjump::Error> = (0..count.into()).map(generate).collect();
    Ok(Loaded { inputs: inputs.map_err(|error| Failure::Fatal(error.to_string()))?, failed: 0 })
}
