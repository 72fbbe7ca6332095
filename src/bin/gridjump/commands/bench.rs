//! `gridjump bench`

use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use gridjump::{Part, Puzzle};

use super::flags::{self, Shape, Workload};
use crate::bench::measure::{self, Phase};
use crate::bench::report::{ENOUGH_INPUTS, PuzzleReport, Report};
use crate::bench::{dump, slowest};
use crate::failure::Failure;
use crate::files::load::Loaded;
use crate::output::json;
use crate::threads::ThreadCount;

#[derive(clap::Args)]
pub struct Args {
    /// Files, directories or archives, held in memory; with none, inputs of --puzzle are generated
    #[arg(value_name = "PATH", required_unless_present = "puzzle")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    workload: Workload,
    #[command(flatten)]
    shape: Shape,
    /// Only this part
    #[arg(long, value_parser = flags::part())]
    part: Option<Part>,
    /// Only this phase, or these with commas between
    #[arg(long, value_enum, value_delimiter = ',')]
    phase: Vec<Phase>,
    /// Also name the N costliest inputs of each puzzle
    #[arg(long, value_name = "N")]
    slowest: Option<NonZero<usize>>,
    /// How to print the figures
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    threads: ThreadCount,
    /// Keep solving for this long, as a steady workload for a profiler
    #[arg(long, value_name = "S", default_value = "2", value_parser = flags::seconds)]
    seconds: Duration,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value_t = ENOUGH_INPUTS, conflicts_with = "paths")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// Print the inputs and time nothing, for the project's own benchmarks and scripts
    #[arg(long, hide = true)]
    dump: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl ValueEnum for Phase {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Parse => "parse".into(),
            Self::Tables => "tables".into(),
            Self::Part1 => "part1".into(),
            Self::Part2 => "part2".into(),
            Self::EndToEnd => "end_to_end".into(),
            Self::Batch => "batch".into(),
        })
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (phases, part) = (args.phases()?, args.part_to_run());
    args.threads.start()?;
    let Loaded { inputs, failed } = args.workload.load(&args.paths, args.count, part, &args.shape)?;
    if args.dump {
        return Failure::settle(dump::write(io::stdout().lock(), &inputs), Failure::unless_zero(failed));
    }
    let mut groups: Vec<(Puzzle, Vec<_>)> = Puzzle::ALL
        .map(|puzzle| (puzzle, inputs.iter().filter(|input| input.answers.puzzle == puzzle).collect()))
        .into();
    groups.retain(|(_, group)| !group.is_empty());

    let (options, share) = (args.shape.options().part(part), args.seconds / groups.len() as u32);
    let puzzles = groups.iter().map(|(puzzle, group)| {
        let samples = measure::rounds(group, options, &phases, share)?;
        let slowest = args.slowest.map(|count| slowest::find(group, options, count.get())).transpose()?;
        Ok(PuzzleReport::new(*puzzle, group, samples, slowest.unwrap_or_default()))
    });
    let report = Report::new(args.threads.count(), puzzles.collect::<Result<_, Failure>>()?);
    let printed = match args.format {
        Format::Text => report.write_table(&mut io::stdout().lock()),
        Format::Json => json::write_line(&mut io::stdout().lock(), &report),
    };
    Failure::settle(printed.map(|()| report.warn()), Failure::unless_zero(failed))
}

impl Args {
    /// The phases to time, in order.
    fn phases(&self) -> Result<Vec<Phase>, Failure> {
        let runs = |phase: &Phase| phase.part().zip(self.part).is_none_or(|(own, only)| own == only);
        if !self.phase.iter().all(runs) {
            return Err(Failure::Usage("--phase names the part that --part leaves out".into()));
        }
        let is_wanted = |phase: &Phase| self.phase.is_empty() || self.phase.contains(phase);
        Ok(Phase::ALL.into_iter().filter(runs).filter(is_wanted).collect())
    }

    /// The part to solve. If only one part's phase is timed, the other part need not run.
    fn part_to_run(&self) -> Option<Part> {
        match self.phase[..] {
            [only] => self.part.or(only.part()),
            _ => self.part,
        }
    }
}
