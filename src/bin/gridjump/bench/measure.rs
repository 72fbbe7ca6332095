//! Solves one puzzle's inputs in rounds, and takes each phase's time.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gridjump::{Answers, Options, Part, Phases, Solver};

use crate::failure::Failure;
use crate::files::load::Solved;

/// With fewer distinct inputs, the branch predictor learns them, and the times are too good.
pub const ENOUGH_INPUTS: u16 = 256;
const FEWEST_ROUNDS: usize = 3;
/// A small set of inputs is repeated until a round holds about this many bytes, so that reading the clock
/// is a negligible part of the time.
const BYTES_PER_ROUND: usize = 4 << 20;

/// In the order in which they are timed and printed.
#[derive(Clone, Copy, PartialEq, PartialOrd, clap::ValueEnum, serde::Serialize)]
#[value(rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Parse,
    Tables,
    Part1,
    Part2,
    EndToEnd,
    Batch,
}

impl Phase {
    /// The part that this phase runs alone.
    pub fn part(self) -> Option<Part> {
        match self {
            Self::Part1 => Some(Part::One),
            Self::Part2 => Some(Part::Two),
            _ => None,
        }
    }
}

/// One phase's mean time for an input, in nanoseconds, in each round.
pub struct PhaseTimes {
    pub phase: Phase,
    pub nanoseconds: Vec<f64>,
}

/// Times `phases`, which are in order, for at least `duration`.
pub fn rounds(
    group: &[&Solved],
    options: Options,
    phases: &[Phase],
    duration: Duration,
) -> Result<Vec<PhaseTimes>, Failure> {
    let bytes: usize = group.iter().map(|input| input.bytes.len()).sum();
    let per_round = group.len() * (BYTES_PER_ROUND / bytes).clamp(1, 1000);
    let (inputs, expected): (Vec<&[u8]>, Vec<_>) =
        group.iter().cycle().take(per_round).map(|input| (&input.bytes[..], Ok(input.answers))).unzip();

    let is_one_thread = rayon::current_num_threads() == 1;
    let mut solver =
        if is_one_thread { Solver::new(options).single_threaded() } else { Solver::new(options) };
    let mut samples: Vec<_> = phases.iter().map(|&phase| PhaseTimes { phase, nanoseconds: vec![] }).collect();
    let started = Instant::now();
    while samples[0].nanoseconds.len() < FEWEST_ROUNDS || started.elapsed() < duration {
        // The phases before `EndToEnd` share one pass over the inputs, as each needs the ones before it.
        for of_pass in samples.chunk_by_mut(|_, next| next.phase < Phase::EndToEnd) {
            let mut totals = Phases::default();
            let pass_started = Instant::now();
            let results: Vec<_> = match of_pass[0].phase {
                Phase::EndToEnd => inputs.iter().map(|input| solver.solve(black_box(input))).collect(),
                Phase::Batch => gridjump::solve_batch(&inputs, options),
                _ => inputs.iter().map(|input| add_phases(&mut solver, input, &mut totals)).collect(),
            };
            let whole = pass_started.elapsed();
            if results != expected {
                return Err(answers_changed());
            }
            for PhaseTimes { phase, nanoseconds } in of_pass {
                let time = match phase {
                    Phase::Parse => totals.parse,
                    Phase::Tables => totals.tables,
                    Phase::Part1 => totals.part1,
                    Phase::Part2 => totals.part2,
                    Phase::EndToEnd | Phase::Batch => whole,
                };
                nanoseconds.push(time.as_nanos() as f64 / per_round as f64);
            }
        }
    }
    Ok(samples)
}

pub fn answers_changed() -> Failure {
    Failure::Fatal("the answers changed between runs, which is a bug in gridjump".into())
}

fn add_phases(solver: &mut Solver, input: &[u8], sum: &mut Phases) -> Result<Answers, gridjump::Error> {
    let (answers, phases) = solver.time_phases(input)?;
    sum.parse += phases.parse;
    sum.tables += phases.tables;
    sum.part1 += phases.part1;
    sum.part2 += phases.part2;
    Ok(answers)
}
