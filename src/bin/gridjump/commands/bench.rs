//! `gridjump bench`

use std::collections::HashSet;
use std::hint::black_box;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use gridjump::{Answers, Options, Puzzle, Solver};
use serde::Serialize;

use super::flags;
use crate::commands::flags::Threads;
use crate::failure::Failure;
use crate::files::discover;
use crate::files::source::Problem;
use crate::output::json;
use crate::output::messages;
use crate::output::messages::counted;
use crate::pipeline;

#[derive(clap::Args)]
pub struct Args {
    /// Files or directories; all their inputs are held in memory
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How to print the figures
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    /// Keep solving for this long, as a steady workload for a profiler
    #[arg(long, value_name = "S", default_value = "2", value_parser = flags::seconds)]
    seconds: Duration,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// With fewer distinct inputs, a branch predictor learns enough of them to flatter the figures.
const ENOUGH_INPUTS: usize = 256;
const FEWEST_ROUNDS: usize = 3;
/// A few inputs are repeated until a round holds about this much, to outweigh the clock's own cost.
const BYTES_PER_ROUND: usize = 4 << 20;
const MOST_BYTES: usize = 2 << 30;

const PHASES: [&str; 6] = ["parse", "tables", "part1", "part2", "end_to_end", "batch"];

#[derive(Serialize)]
struct Report {
    threads: usize,
    puzzles: Vec<PuzzleReport>,
}

#[derive(Serialize)]
struct PuzzleReport {
    puzzle: &'static str,
    inputs: usize,
    distinct_inputs: usize,
    too_few_inputs: bool,
    rounds: usize,
    phases: Vec<Timing>,
}

/// Over the rounds, of the mean time for one input.
#[derive(Serialize)]
struct Timing {
    phase: &'static str,
    median_ns: f64,
    /// From the lower quartile to the upper.
    spread_ns: f64,
    inputs_per_second: f64,
}

type Solved = (Vec<u8>, Answers);

pub fn run(args: &Args) -> Result<(), Failure> {
    let (solved, failed) = load(&args.paths)?;
    let of_puzzle =
        |puzzle| solved.iter().filter(|(_, answers)| answers.puzzle == puzzle).collect::<Vec<_>>();
    let groups: Vec<_> = Puzzle::ALL
        .into_iter()
        .map(|puzzle| (puzzle, of_puzzle(puzzle)))
        .filter(|(_, group)| !group.is_empty())
        .collect();
    if groups.is_empty() {
        return Err(Failure::Fatal("no valid input to time".into()));
    }

    let threads = args.threads.count();
    let pool = pipeline::pool(threads)?;
    let share = args.seconds / groups.len() as u32;
    let puzzles = groups.iter().map(|(puzzle, group)| pool.install(|| measure(*puzzle, group, share)));
    let report = Report { threads, puzzles: puzzles.collect::<Result<_, _>>()? };
    match args.format {
        Format::Text => write_table(&mut io::stdout().lock(), &report)?,
        Format::Json => json::write_line(&mut io::stdout().lock(), &report)?,
    }
    for PuzzleReport { puzzle, distinct_inputs, .. } in
        report.puzzles.iter().filter(|report| report.too_few_inputs)
    {
        messages::note(format_args!(
            "{} of {puzzle}: too few to defeat the branch predictor, so these times flatter. \
             For more: gridjump gen {puzzle} --count {ENOUGH_INPUTS} --out DIR",
            counted(*distinct_inputs, "distinct input")
        ));
    }
    Failure::unless_zero(failed)
}

/// The valid inputs with their answers, and how many others there were.
fn load(paths: &[PathBuf]) -> Result<(Vec<Solved>, usize), Failure> {
    let (mut solved, mut failed, mut bytes) = (Vec::new(), 0, 0);
    let mut solver = Solver::default();
    for source in discover::inputs(paths) {
        let input = source.read().map_err(Problem::Unreadable);
        match input.and_then(|input| Ok((solver.solve(&input).map_err(Problem::Invalid)?, input))) {
            Ok((answers, mut input)) => {
                input.shrink_to_fit();
                bytes += input.len();
                solved.push((input, answers));
            }
            Err(problem) => {
                messages::error(source.describe(&problem));
                failed += 1;
            }
        }
        if bytes > MOST_BYTES {
            return Err(Failure::Fatal(format!(
                "more than {} GiB of inputs; time fewer at once",
                MOST_BYTES >> 30
            )));
        }
    }
    Ok((solved, failed))
}

fn measure(puzzle: Puzzle, group: &[&Solved], duration: Duration) -> Result<PuzzleReport, Failure> {
    let bytes: usize = group.iter().map(|(input, _)| input.len()).sum();
    let per_round = group.len() * (BYTES_PER_ROUND / bytes).clamp(1, 1000);
    let (inputs, expected): (Vec<&[u8]>, Vec<_>) =
        group.iter().cycle().take(per_round).map(|(input, answers)| (&input[..], Ok(*answers))).unzip();

    let mut solver = Solver::default();
    let mut rounds: Vec<[Duration; PHASES.len()]> = Vec::new();
    let started = Instant::now();
    while rounds.len() < FEWEST_ROUNDS || started.elapsed() < duration {
        let [mut parse, mut tables, mut part1, mut part2] = [Duration::ZERO; 4];
        let by_phases = timed(|| {
            let each = inputs.iter().map(|input| {
                let (answers, phases) = solver.time_phases(input)?;
                (parse, tables) = (parse + phases.parse, tables + phases.tables);
                (part1, part2) = (part1 + phases.part1, part2 + phases.part2);
                Ok(answers)
            });
            each.collect()
        });
        let end_to_end = timed(|| inputs.iter().map(|input| solver.solve(black_box(input))).collect());
        let batch = timed(|| gridjump::solve_batch(&inputs, Options::default()));
        if [&by_phases, &end_to_end, &batch].iter().any(|(_, results)| *results != expected) {
            return Err(Failure::Fatal(
                "the answers changed between runs, which is a bug in gridjump".into(),
            ));
        }
        rounds.push([parse, tables, part1, part2, end_to_end.0, batch.0]);
    }

    let phases = PHASES.into_iter().enumerate().map(|(index, phase)| {
        let mut times: Vec<Duration> = rounds.iter().map(|round| round[index]).collect();
        times.sort();
        let quartile =
            |quarters: usize| times[times.len() * quarters / 4].as_nanos() as f64 / per_round as f64;
        let median_ns = quartile(2);
        Timing { phase, median_ns, spread_ns: quartile(3) - quartile(1), inputs_per_second: 1e9 / median_ns }
    });
    let distinct_inputs = group.iter().map(|(input, _)| input).collect::<HashSet<_>>().len();
    Ok(PuzzleReport {
        puzzle: puzzle.name(),
        inputs: group.len(),
        distinct_inputs,
        too_few_inputs: distinct_inputs < ENOUGH_INPUTS,
        rounds: rounds.len(),
        phases: phases.collect(),
    })
}

type Results = Vec<Result<Answers, gridjump::Error>>;

fn timed(work: impl FnOnce() -> Results) -> (Duration, Results) {
    let started = Instant::now();
    let results = work();
    (started.elapsed(), results)
}

fn write_table(out: &mut impl Write, report: &Report) -> io::Result<()> {
    for PuzzleReport { puzzle, inputs, distinct_inputs, rounds, phases, .. } in &report.puzzles {
        writeln!(
            out,
            "{puzzle}: {} ({distinct_inputs} distinct), {rounds} rounds",
            counted(*inputs, "input")
        )?;
        writeln!(out, "  {:<20}{:>14}{:>9}{:>14}", "phase", "median", "spread", "inputs/s")?;
        for Timing { phase, median_ns, spread_ns, inputs_per_second } in phases {
            let label = match *phase {
                "batch" => format!("batch, {}", counted(report.threads, "thread")),
                _ => phase.replace('_', " ").replace("part", "part "),
            };
            let (micros, percent) = (median_ns / 1e3, 100.0 * spread_ns / median_ns);
            writeln!(out, "  {label:<20}{micros:>11.2} µs{percent:>8.1}%{inputs_per_second:>14.0}")?;
        }
    }
    Ok(())
}
