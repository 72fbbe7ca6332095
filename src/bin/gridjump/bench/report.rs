//! The figures of a benchmark, and warnings about those that may mislead.

use std::collections::HashSet;
use std::io::{self, Write};

use gridjump::Puzzle;
use serde::Serialize;

use super::measure::{ENOUGH_INPUTS, Phase, PhaseTimes};
use super::slowest::SlowInput;
use crate::files::load::Solved;
use crate::output::escape;
use crate::output::messages::{self, counted};

/// With fewer rounds, one disturbance can move the median, and the quartiles mean little.
const ENOUGH_ROUNDS: usize = 10;
/// Once the largest input is this many times the smallest, their mean time describes none of them.
const MIXED_SIZES: usize = 4;

#[derive(Serialize)]
pub struct Report {
    pub threads: usize,
    pub simd: &'static str,
    pub puzzles: Vec<PuzzleReport>,
}

#[derive(Serialize)]
pub struct PuzzleReport {
    puzzle: &'static str,
    inputs: usize,
    distinct_inputs: usize,
    too_few_inputs: bool,
    smallest_bytes: usize,
    largest_bytes: usize,
    mixed_sizes: bool,
    rounds: usize,
    phases: Vec<Timing>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    slowest: Vec<SlowInput>,
}

/// Statistics of one phase. Each round gives one sample, which is its mean time for an input.
#[derive(Serialize)]
struct Timing {
    phase: Phase,
    median_ns: f64,
    /// The interquartile range.
    spread_ns: f64,
    inputs_per_second: f64,
}

impl Report {
    pub fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        for PuzzleReport { puzzle, inputs, distinct_inputs, rounds, phases, slowest, .. } in &self.puzzles {
            let (inputs, simd) = (counted(*inputs, "input"), self.simd);
            writeln!(out, "{puzzle}: {inputs} ({distinct_inputs} distinct), {rounds} rounds, SIMD {simd}")?;
            writeln!(out, "  {:<20}{:>14}{:>9}{:>14}", "phase", "median", "spread", "inputs/s")?;
            for Timing { phase, median_ns, spread_ns, inputs_per_second } in phases {
                let label = match phase {
                    Phase::Parse => "parse",
                    Phase::Tables => "tables",
                    Phase::Part1 => "part 1",
                    Phase::Part2 => "part 2",
                    Phase::EndToEnd => "end to end",
                    Phase::Batch => &format!("batch, {}", counted(self.threads, "thread")),
                };
                let (micros, percent) = (median_ns / 1e3, 100.0 * spread_ns / median_ns);
                writeln!(out, "  {label:<20}{micros:>11.2} µs{percent:>8.1}%{inputs_per_second:>14.0}")?;
            }
            if !slowest.is_empty() {
                writeln!(out, "  slowest inputs, each by the best of several times alone")?;
                writeln!(out, "  {:>14}{:>12}  input", "best time", "x median")?;
            }
            for SlowInput { input, time_ns, times_median } in slowest {
                let (micros, input) = (time_ns / 1e3, escape::path(input.as_ref()));
                writeln!(out, "  {micros:>11.2} µs{times_median:>12.2}  {input}")?;
            }
        }
        Ok(())
    }

    pub fn warn(&self) {
        for report @ PuzzleReport { puzzle, smallest_bytes, largest_bytes, .. } in &self.puzzles {
            if report.too_few_inputs {
                messages::note(format_args!(
                    "{} of {puzzle}: too few to defeat the branch predictor, so these times are too good. \
                     To time {ENOUGH_INPUTS} generated ones: gridjump bench --puzzle {puzzle}",
                    counted(report.distinct_inputs, "distinct input")
                ));
            }
            if report.rounds < ENOUGH_ROUNDS {
                messages::note(format_args!(
                    "the figures of {puzzle} rest on only {} rounds, too few for a steady median; \
                     raise --seconds, or time fewer inputs or phases",
                    report.rounds
                ));
            }
            if report.mixed_sizes {
                messages::note(format_args!(
                    "the inputs of {puzzle} have very different sizes, from {smallest_bytes} to \
                     {largest_bytes} bytes, so their mean time describes none; time each size apart"
                ));
            }
        }
    }
}

impl PuzzleReport {
    pub fn new(puzzle: Puzzle, group: &[&Solved], times: Vec<PhaseTimes>, slowest: Vec<SlowInput>) -> Self {
        let distinct_inputs = group.iter().map(|input| &input.bytes).collect::<HashSet<_>>().len();
        let sizes = || group.iter().map(|input| input.bytes.len());
        let (smallest_bytes, largest_bytes) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
        Self {
            puzzle: puzzle.name(),
            inputs: group.len(),
            distinct_inputs,
            too_few_inputs: distinct_inputs < ENOUGH_INPUTS.into(),
            smallest_bytes,
            largest_bytes,
            mixed_sizes: largest_bytes / MIXED_SIZES >= smallest_bytes,
            rounds: times[0].nanoseconds.len(),
            phases: times.into_iter().map(Timing::new).collect(),
            slowest,
        }
    }
}

impl Timing {
    fn new(PhaseTimes { phase, mut nanoseconds }: PhaseTimes) -> Self {
        nanoseconds.sort_by(f64::total_cmp);
        let quartile = |quarters: usize| nanoseconds[nanoseconds.len() * quarters / 4];
        let median_ns = quartile(2);
        Self { phase, median_ns, spread_ns: quartile(3) - quartile(1), inputs_per_second: 1e9 / median_ns }
    }
}
