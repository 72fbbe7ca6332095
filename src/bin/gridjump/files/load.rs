//! Inputs held in memory with their answers, for the commands that time solvers.

use std::path::PathBuf;

use gridjump::{Answers, Options, Part, Puzzle, internal};

use super::discover;
use super::filter::Filter;
use super::problem::Problem;
use crate::failure::Failure;
use crate::output::messages;
use crate::output::tally::Tally;

const MOST_BYTES: usize = 2 << 30;

/// Which inputs to keep, and what to ask of them.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// Inputs of the other puzzle are passed over, valid or not.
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
    /// At least one, in the order of `solve`.
    pub inputs: Vec<Solved>,
    /// How many others count as failures. The user has been told of them.
    pub failed: usize,
}

/// The valid inputs at or below `paths`. Finding none is a failure.
pub fn valid_inputs(paths: &[PathBuf], wanted: Wanted, mut filter: Filter) -> Result<Loaded, Failure> {
    let (mut inputs, mut held, mut tally) = (Vec::new(), 0, Tally::new(wanted.skip_unrelated));
    let mut solver = internal::single_threaded_solver(Options::default().part(wanted.part));
    let is_other =
        |puzzle: Option<Puzzle>| wanted.puzzle.zip(puzzle).is_some_and(|(one, other)| one != other);
    for source in discover::inputs(paths, &mut filter) {
        let solved = source.read_all().and_then(|bytes| Ok((solver.solve(&bytes)?, bytes)));
        match solved.map_err(|problem| source.classify(problem)) {
            Ok((answers, _)) if is_other(Some(answers.puzzle)) => {}
            Ok((answers, mut bytes)) => {
                bytes.shrink_to_fit();
                held += bytes.len();
                inputs.push(Solved { path: source.path().to_owned(), bytes, answers });
            }
            Err(Problem::Invalid(error)) if is_other(error.puzzle()) => {}
            Err(problem @ Problem::Unrelated { .. }) => tally.count(Some(&problem)),
            Err(problem) => {
                messages::error(source.describe_with_hint(&problem));
                tally.count(Some(&problem));
            }
        }
        if held > MOST_BYTES {
            let most = MOST_BYTES >> 30;
            return Err(Failure::Fatal(format!("more than {most} GiB of inputs; time fewer at once")));
        }
    }
    tally.tell_of_unrelated();
    filter.print_note();
    if inputs.is_empty() {
        return Err(Failure::Fatal("no valid input to time".into()));
    }
    Ok(Loaded { inputs, failed: tally.failures() })
}
