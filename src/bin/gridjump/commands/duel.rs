//! `gridjump duel`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use gridjump::Solver;

use super::flags::Selection;
use super::terms;
use crate::duel::report::{self, Effort};
use crate::duel::shrink::{Limits, TIME_OUT_COST};
use crate::duel::{self, Outcome, case, explain, search};
use crate::failure::Failure;
use crate::files::save;
use crate::files::source::Source;
use crate::output::messages::{self, counted};
use crate::rival::referee::{Referee, Terms};
use crate::rival::venue::Venue;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").args(["puzzle", "input"]).required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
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
    #[command(flatten)]
    terms: terms::Args,
    /// How many generated inputs to try
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    tries: u32,
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(help = format!("How many runs shrinking may take; one that times out counts as {TIME_OUT_COST}"))]
    shrink_runs: u32,
    /// Your solver. It gets the input on standard input, or as a file wherever an argument holds {}
    #[arg(value_name = "COMMAND", last = true, required = true)]
    command: Vec<OsString>,
}

type Inputs<'a> = Box<dyn Iterator<Item = Vec<u8>> + 'a>;

pub fn run(args: &Args) -> Result<(), Failure> {
    let terms = args.terms.terms(args.selection.part, None);
    if let Some(output) = &args.output {
        args.input.iter().chain(&terms.places).try_for_each(|input| save::spare_input(input, output))?;
    }
    let (inputs, tries) = args.inputs(&terms)?;
    let venue = Venue::new(&terms.places, &[&args.command])?;
    let mut referee = Referee::new(&args.command, &venue, &terms)?;
    let Some(first) = search::first_finding(&mut referee, inputs, tries)? else {
        return Ok(writeln!(
            io::stdout(),
            "No difference: the answers agree on {}.",
            counted(tries, "input")
        )?);
    };

    let tried = referee.runs();
    messages::note(format_args!("a difference on input {tried}; checking why, then shrinking it"));
    let limits = Limits { runs: args.shrink_runs as usize, any_shape: args.any_shape };
    let found = match duel::pursue(&mut referee, first, limits)? {
        Outcome::Found(found) => found,
        Outcome::Deaf(finding, deafness) => {
            let deaf = explain::deaf(&finding, deafness, &args.command, &terms.places);
            return Err(Failure::Fatal(format!("the command {}", deaf.account)));
        }
        Outcome::Unrepeatable => {
            return Err(Failure::Fatal(
                "the command went wrong once, but not when run again on the same input".into(),
            ));
        }
    };

    let saved = args.output.as_deref().map_or(Ok(()), |path| save::whole(path, &found.finding.input));
    let printed = report::print(&found, &Effort { tried, runs: referee.runs() });
    let verdict = venue.check_interrupt().and(Err(Failure::Reported));
    Failure::settle(printed, Failure::settle(saved, verdict))
}

impl Args {
    /// The inputs to try, and how many of them.
    fn inputs<'a>(&self, terms: &'a Terms) -> Result<(Inputs<'a>, usize), Failure> {
        let Some(path) = &self.input else {
            let puzzle = self.selection.puzzle.expect("the parser requires --puzzle or --input");
            let plain = search::inputs(puzzle, terms.part, self.seed, self.any_shape);
            return Ok((Box::new(plain.map(|text| terms.spelling.apply(text))), self.tries as usize));
        };
        let source = Source::named(path);
        let input = source.read_or_fail()?;
        Solver::new(self.selection.options()).solve(&input).map_err(|error| source.refuse(error))?;
        Ok((Box::new(std::iter::once(case::respelled(input, &terms.spelling))), 1))
    }
}
