//! `gridjump bench`

use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use gridjump::{Part, Puzzle};

use super::flags::{self, FlatFlag, InputFlags};
use crate::bench::measure::{self, ENOUGH_INPUTS, Phase};
use crate::bench::report::{PuzzleReport, Report};
use crate::bench::slowest;
use crate::failure::Failure;
use crate::files::load::Loaded;
use crate::output::json;
use crate::threads::ThreadCount;

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives, held in memory; with none, inputs of --puzzle are generated
    #[arg(value_name = "PATH", required_unless_present = "puzzle")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    input_flags: InputFlags,
    #[command(flatten)]
    flat_flag: FlatFlag,
    /// Only this part
    #[arg(long, value_parser = flags::part())]
    part: Option<Part>,
    /// Only these phases, with commas between; end_to_end solves one input at a time, and batch many at once
    #[arg(long, value_enum, value_delimiter = ',')]
    phase: Vec<Phase>,
    /// Also name the N costliest inputs of each puzzle
    #[arg(long, value_name = "N")]
    slowest: Option<NonZero<usize>>,
    /// How to print the figures
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
    #[command(flatten)]
    threads: ThreadCount,
    /// Keep solving for this long, as a steady workload for a profiler
    #[arg(long, value_name = "S", default_value = "2", value_parser = flags::seconds)]
    seconds: Duration,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value_t = ENOUGH_INPUTS, conflicts_with = "paths")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
}

#[derive(Clone, Copy, ValueEnum)]
enum ReportFormat {
    Text,
    Json,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (phases, part) = (args.phases()?, args.part_to_run());
    args.threads.start()?;
    let Loaded { inputs, failed } = args.input_flags.load(&args.paths, args.count, part, &args.flat_flag)?;
    let mut groups: Vec<(Puzzle, Vec<_>)> = Puzzle::ALL
        .map(|puzzle| (puzzle, inputs.iter().filter(|input| input.answers.puzzle == puzzle).collect()))
        .into();
    groups.retain(|(_, group)| !group.is_empty());

    let (options, time_each) = (args.flat_flag.options().part(part), args.seconds / groups.len() as u32);
    let puzzles = groups.iter().map(|(puzzle, group)| {
        let samples = measure::rounds(group, options, &phases, time_each)?;
        let slowest = args.slowest.map(|count| slowest::find(group, options, count.get())).transpose()?;
        Ok(PuzzleReport::new(*puzzle, group, samples, slowest.unwrap_or_default()))
    });
    let puzzles = puzzles.collect::<Result<_, Failure>>()?;
    let report = Report { threads: args.threads.count(), simd: gridjump::simd_level(), puzzles };
    let printed = match args.format {
        ReportFormat::Text => report.write_table(&mut io::stdout().lock()),
        ReportFormat::Json => json::write_line(&mut io::stdout().lock(), &report),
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
        Ok(Phase::value_variants().iter().copied().filter(runs).filter(is_wanted).collect())
    }

    /// The part to solve. If only one part's phase is timed, the other part need not run.
    fn part_to_run(&self) -> Option<Part> {
        match self.phase[..] {
            [only] => self.part.or(only.part()),
            _ => self.part,
        }
    }
}
