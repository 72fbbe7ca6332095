//! Inputs held in memory, for the commands that time solvers or look at one input.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use gridjump::files::{Corpus, Problem, Record};
use gridjump::{Answers, MonkeyMapGenerator, Options, Part, Puzzle, WarehouseGenerator};

use super::tally::{self, Tally};
use super::{run, streams};
use crate::failure::Failure;
use crate::output::progress::Progress;
use crate::output::{escape, messages, problems};
use crate::threads::ThreadCount;

const MOST_BYTES: usize = 2 << 30;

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

/// The valid inputs in `corpus`. Finding none is a failure. If `puzzle` is given, the inputs of the other one are
/// ignored, valid or not.
pub fn valid_inputs(
    corpus: Corpus,
    options: Options,
    puzzle: Option<Puzzle>,
    mut tally: Tally,
) -> Result<Loaded, Failure> {
    let mut inputs = Vec::new();
    let (mut bytes_held, mut is_any_found) = (0, false);
    let is_wanted = |record: &Record| puzzle.zip(record.puzzle()).is_none_or(|(one, other)| one == other);
    let take = |records: Vec<Record>| {
        for record in records.into_iter().filter(is_wanted) {
            tally.count(&record);
            if let Some(problem) = tally::own_error(&record) {
                messages::error(problems::describe(record.path(), problem));
            }
            if let (Ok(answers), Some(bytes)) = (record.result, record.bytes) {
                bytes_held += bytes.len();
                is_any_found |= record.source.is_found();
                inputs.push(Solved { path: record.source.path().into(), bytes, answers });
            }
        }
        let too_many = || format!("more than {} GiB of inputs; time fewer at once", MOST_BYTES >> 30);
        if bytes_held > MOST_BYTES { Err(Failure::Fatal(too_many())) } else { Ok(()) }
    };
    // One thread does this, so that no pool is running, and no setting made for one, when a solver is started.
    let (corpus, threads) = (corpus.keep_bytes(true), ThreadCount::ONE);
    run::solve(corpus, options, threads, &mut Progress::new(0, "inputs"), |_| Vec::new(), take)?;

    if let ([only], true) = (&inputs[..], is_any_found) {
        messages::note(format_args!("the only input is {}", escape::path(&only.path)));
    }
    tally.print_skipped();
    if inputs.is_empty() {
        return Err(Failure::Fatal("no valid input to time".into()));
    }
    Ok(Loaded { inputs, failed: tally.failures() })
}

/// The bytes of the one input that `argument` names, valid or not.
pub fn one_input(argument: &Path) -> Result<Vec<u8>, Failure> {
    // The glob keeps a folder or an archive from being read whole, only to be refused.
    let corpus = Corpus::new([argument]).globs(["!*".parse().expect("the pattern is valid")]);
    let mut read = Err(Problem::NoInputs);
    corpus.streams(streams::open_input).single_threaded(true).read(|_, bytes| {
        read = bytes;
        ControlFlow::Break(())
    });
    let source = streams::source(argument);
    read.map_err(|problem| match problem {
        Problem::NoInputs | Problem::OnlyHidden(_) => {
            let what = if source.is_stdin() || argument.is_file() { "an archive" } else { "a folder" };
            Failure::file(source.path(), format_args!("{what}; name one input in it, as solve prints it"))
        }
        problem => Failure::input(&source, problem),
    })
}

/// The name that `gen` gives the input that it makes from `seed`.
pub fn generated_name(puzzle: Puzzle, seed: u64) -> String {
    format!("{puzzle}-{seed:06}.txt")
}

/// The inputs that `gridjump gen` makes from the seeds below `count`, with their answers to `part`.
pub fn generated_inputs(puzzle: Puzzle, count: u16, part: Option<Part>) -> Result<Loaded, Failure> {
    let generate = |seed| {
        let text = match puzzle {
            Puzzle::Warehouse => WarehouseGenerator::default().generate(seed),
            Puzzle::MonkeyMap => MonkeyMapGenerator::default().generate(seed),
        }?;
        let answers = gridjump::solve_with(&text, Options::default().part(part))?;
        Ok(Solved { path: generated_name(puzzle, seed).into(), bytes: text.into(), answers })
    };
    let inputs: Result<_, gridjump::Error> = (0..count.into()).map(generate).collect();
    Ok(Loaded { inputs: inputs.map_err(|error| Failure::Fatal(error.to_string()))?, failed: 0 })
}
