//! Inputs held in memory with their answers, for the commands that time solvers.

use std::path::PathBuf;

use gridjump::{Answers, MonkeyMapGenerator, Options, Part, Puzzle, Solver, WarehouseGenerator, internal};

use super::archive::Archive;
use super::filter::Filter;
use super::problem::Problem;
use super::source::Source;
use super::tally::Tally;
use super::{discover, layouts};
use crate::failure::Failure;
use crate::output::{escape, messages};

const MOST_BYTES: usize = 2 << 30;

/// Which inputs to keep, and what to ask of them.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// If this is set, inputs of the other puzzle are ignored, valid or not.
    pub puzzle: Option<Puzzle>,
    pub part: Option<Part>,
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
pub fn valid_inputs(paths: &[PathBuf], wanted: Wanted, mut filter: Filter) -> Result<Loaded, Failure> {
    let solver = internal::single_threaded_solver(Options::default().part(wanted.part));
    let tally = Tally::new(wanted.skip_unrelated);
    let mut loader = Loader { puzzle: wanted.puzzle, solver, tally, inputs: Vec::new(), held_bytes: 0 };
    for source in discover::inputs(paths, &mut filter) {
        match source.read_all().map_err(|problem| source.classify(problem)) {
            Err(Problem::Archive(Some(stream))) => {
                let (mut archive, mut buffer) =
                    (Archive::new(source.path(), stream, &mut filter), Vec::new());
                while let Some((member, read)) = archive.read_next(&mut buffer, |_| {}) {
                    loader.add(&member, read.map(|()| std::mem::take(&mut buffer)))?;
                }
            }
            bytes => loader.add(&source, bytes)?,
        }
    }
    let Loader { inputs, tally, .. } = loader;
    if let [only] = &inputs[..]
        && !paths.iter().any(|path| Source::named(path).path() == only.path)
    {
        messages::note(format_args!("the only input is {}", escape::path(&only.path)));
    }
    tally.print_skipped();
    filter.print_note();
    if inputs.is_empty() {
        return Err(Failure::Fatal("no valid input to time".into()));
    }
    Ok(Loaded { inputs, failed: tally.failures() })
}

struct Loader {
    puzzle: Option<Puzzle>,
    solver: Solver,
    tally: Tally,
    inputs: Vec<Solved>,
    held_bytes: usize,
}

impl Loader {
    /// Keeps `source` if it is a valid input of the wanted puzzle, and reports it if it is invalid.
    fn add(&mut self, source: &Source, bytes: Result<Vec<u8>, Problem>) -> Result<(), Failure> {
        let is_other =
            |puzzle: Option<Puzzle>| self.puzzle.zip(puzzle).is_some_and(|(one, other)| one != other);
        let solved = bytes.and_then(|bytes| Ok((self.solver.solve(&bytes)?, bytes)));
        match solved.map_err(|problem| source.classify(problem)) {
            Ok((answers, _)) if is_other(Some(answers.puzzle)) => {}
            Ok((answers, mut bytes)) => {
                bytes.shrink_to_fit();
                self.held_bytes += bytes.len();
                self.inputs.push(Solved { path: source.path().to_owned(), bytes, answers });
            }
            Err(Problem::Invalid(error)) if is_other(error.puzzle()) => {}
            Err(problem @ Problem::Unrelated(_)) => self.tally.count(Some(&problem)),
            Err(problem) => {
                messages::error(source.describe_with_hint(&problem));
                self.tally.count(Some(&problem));
            }
        }
        if self.held_bytes > MOST_BYTES {
            let most = MOST_BYTES >> 30;
            return Err(Failure::Fatal(format!("more than {most} GiB of inputs; time fewer at once")));
        }
        Ok(())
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
