//! `gridjump duel`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use gridjump::{Puzzle, Solver};
use regex_lite::Regex;

use super::flags;
use crate::commands::flags::Selection;
use crate::duel::referee::{Finding, Referee};
use crate::duel::{report, search, shrink};
use crate::failure::Failure;
use crate::files::save;
use crate::files::source::Source;
use crate::output::messages;
use crate::output::messages::counted;
use crate::output::progress::Progress;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").args(["puzzle", "input"]).required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    pub selection: Selection,
    /// Start from this input in place of generated ones
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The same seed gives the same search
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Save the failing input here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Try all sizes and nets, and shrink the map too; by default inputs keep the real shape
    #[arg(long)]
    any_shape: bool,
    /// Take as answers only what REGEX matches, or its first group, such as 'Part \d: (\d+)'
    #[arg(long, value_name = "REGEX")]
    pub pattern: Option<Regex>,
    /// How long one run of the command may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = flags::seconds)]
    pub timeout: Duration,
    /// How many generated inputs to try
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    tries: u32,
    /// How many runs shrinking may take; one that times out counts as 20
    #[arg(long, value_name = "N", default_value_t = 200)]
    shrink_runs: u32,
    /// Your solver. It gets the input on standard input, or as a file wherever an argument holds {}
    #[arg(value_name = "COMMAND", last = true, required = true)]
    pub command: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let own_input = args.input.as_deref().map(|path| read_valid(&Source::named(path), args)).transpose()?;
    let puzzle = own_input.as_ref().map(|&(puzzle, _)| puzzle).or(args.selection.puzzle);
    let puzzle = puzzle.expect("the parser requires --puzzle or --input");
    let (total, inputs): (usize, Box<dyn Iterator<Item = Vec<u8>>>) = match own_input {
        Some((_, input)) => (1, Box::new(std::iter::once(input))),
        None => (
            args.tries as usize,
            Box::new(search::inputs(puzzle, args.selection.part, args.seed, args.any_shape)),
        ),
    };

    let mut referee = Referee::new(args)?;
    let Some(first) = first_finding(&mut referee, inputs.take(total), total)? else {
        return Ok(writeln!(
            io::stdout(),
            "No difference: the answers agree on {}.",
            counted(total, "input")
        )?);
    };
    let tried = referee.runs();
    messages::note(format_args!("{} on input {tried}; shrinking it", first.fault));
    let shrunk = shrink::shrink(&mut referee, first, args.shrink_runs as usize, args.any_shape)?;

    // A solver that is not deterministic can fail by chance, so go back to what fails twice.
    let mut confirmed = None;
    let (smallest, original) = (shrunk.findings.last(), shrunk.findings.first());
    for finding in smallest.into_iter().chain(original).take(shrunk.findings.len()) {
        confirmed = referee.judge(finding.input.clone())?.filter(|again| again.fault == finding.fault);
        if confirmed.is_some() {
            break;
        }
    }
    let Some(finding) = confirmed else {
        return Err(Failure::Fatal(
            "the command went wrong once, but not when run again on the same input".into(),
        ));
    };

    let saved = args.output.as_deref().map(|path| save::whole(path, &finding.input));
    report::print(
        &finding,
        &report::Effort { tried, runs: referee.runs(), cut_short: shrunk.cut_short },
        args,
    )?;
    saved.transpose()?;
    Err(if shrunk.cut_short == Some(shrink::CutShort::Interrupted) {
        Failure::Interrupted
    } else {
        Failure::Reported
    })
}

fn read_valid(source: &Source, args: &Args) -> Result<(Puzzle, Vec<u8>), Failure> {
    let input = source.read_or_fail()?;
    let answers =
        Solver::new(args.selection.options()).solve(&input).map_err(|error| source.refuse(error))?;
    Ok((answers.puzzle, input))
}

fn first_finding(
    referee: &mut Referee,
    inputs: impl Iterator<Item = Vec<u8>>,
    total: usize,
) -> Result<Option<Finding>, Failure> {
    let mut progress = Progress::new(total, "inputs tried");
    for input in inputs {
        if let Some(finding) = referee.judge(input)? {
            return Ok(Some(finding));
        }
        progress.set(referee.runs());
    }
    Ok(None)
}
