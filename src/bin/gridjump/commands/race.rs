//! `gridjump race`

use std::io::{self, Write};
use std::path::PathBuf;

use gridjump::Part;
use regex_lite::Regex;

use super::flags::{self, Workload};
use super::terms;
use crate::failure::Failure;
use crate::files::load::Loaded;
use crate::output::json;
use crate::race::entrant::Entry;
use crate::race::input::Input;
use crate::race::{self, table};
use crate::rival::work_dir::WorkDir;

#[derive(clap::Args)]
pub struct Args {
    /// Files or directories; with none, inputs of --puzzle are generated
    #[arg(value_name = "PATH", required_unless_present = "puzzle")]
    paths: Vec<PathBuf>,
    /// A solver, split into words as a shell would; may be repeated. It gets the input on standard
    /// input, or as a file wherever a word holds {}
    #[arg(long = "solver", value_name = "COMMAND", required = true, value_parser = Entry::parse)]
    solvers: Vec<Entry>,
    #[command(flatten)]
    workload: Workload,
    /// Only this part
    #[arg(long, value_parser = flags::part())]
    part: Option<Part>,
    #[command(flatten)]
    terms: terms::Args,
    /// Use the time that each solver prints, where REGEX or its first group matches, such as 'took (.*)'
    #[arg(long, value_name = "REGEX", value_parser = terms::pattern)]
    time_pattern: Option<Regex>,
    /// How often to time each solver on each input
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value_t = 10, conflicts_with = "paths")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// How to print the table
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Json,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let terms = args.terms.terms(args.part, args.time_pattern.clone());
    let (inputs, invalid): (Vec<Input>, usize) = match args.workload.puzzle.filter(|_| args.paths.is_empty())
    {
        Some(puzzle) => {
            ((0..args.count.into()).map(|seed| Input::generated(puzzle, seed, &terms)).collect(), 0)
        }
        None => {
            let Loaded { inputs, failed } = args.workload.load(&args.paths, args.part)?;
            (inputs.into_iter().map(|file| Input::of_file(file.path, file.bytes, &terms)).collect(), failed)
        }
    };
    let commands: Vec<_> = args.solvers.iter().map(Entry::words).collect();
    let work_dir = WorkDir::new(&terms.places, &commands)?;
    let standings = race::run(&args.solvers, &inputs, args.runs as usize, &work_dir, &terms)?;

    let out = &mut io::stdout().lock();
    let printed = match args.format {
        Format::Text => out.write_all(table::text(&standings).as_bytes()),
        Format::Markdown => out.write_all(table::markdown(&standings).as_bytes()),
        Format::Json => json::write_line(out, &standings),
    };
    Failure::settle(
        printed,
        work_dir.check_interrupt().and(Failure::unless_zero(invalid + standings.unranked())),
    )
}
