//! The result of a race: one record, from which every output format is made.

use gridjump::Part;
use serde::Serialize;

use super::first_failure::SolverFailure;
use super::statistics::TimeSummary;
use super::timed_solver::{InputResult, TimedSolver};
use crate::external::process::Memory;
use crate::external::settings::RunSettings;

#[derive(Serialize)]
pub struct Standings {
    pub inputs: usize,
    pub runs: usize,
    pub clock: Clock,
    /// The user's solvers in the order given, and then gridjump, once for each part.
    pub solvers: Vec<SolverRow>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Clock {
    WholeProcess,
    SelfReported,
}

/// Only a solver that was always right has a rank and times.
#[derive(Default, Serialize)]
pub struct SolverRow {
    pub command: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The solver's own part, if it has one. Ranks and ratios compare only rows with the same part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<u8>,
    pub right: usize,
    pub wrong: usize,
    pub failed: usize,
    pub median_ns: Option<f64>,
    pub spread_ns: Option<f64>,
    /// The median divided by that of the fastest solver, unless that one reports a time of zero.
    pub ratio: Option<f64>,
    pub rank: Option<usize>,
    /// The ranks of the solvers whose times differ from this one's by no more than the noise.
    pub within_noise_of: Vec<usize>,
    pub peak_memory_bytes: Option<u64>,
    /// Whether the true peak may be lower.
    pub peak_memory_is_bound: bool,
    pub first_failure: Option<SolverFailure>,
}

impl Standings {
    /// Sums up the first `inputs` inputs.
    pub fn new(solvers: &[TimedSolver], inputs: usize, runs: usize, settings: &RunSettings) -> Self {
        let mut rows: Vec<SolverRow> =
            solvers.iter().map(|solver| SolverRow::unranked(solver, inputs, settings)).collect();
        for part in [Some(Part::One), Some(Part::Two), None] {
            let of_part = solvers.iter().enumerate().filter(|(_, solver)| solver.spec.part == part);
            let timings = of_part.filter_map(|(index, solver)| Some((index, timing(solver, inputs)?)));
            rank(timings.collect(), &mut rows);
        }
        let clock = if settings.time_pattern.is_some() { Clock::SelfReported } else { Clock::WholeProcess };
        Self { inputs, runs, clock, solvers: rows }
    }

    pub fn unranked(&self) -> usize {
        self.solvers.iter().filter(|row| row.rank.is_none()).count()
    }
}

/// Ranks solvers that did the same work against each other. Each timing comes with its row's index.
fn rank(mut timings: Vec<(usize, TimeSummary)>, rows: &mut [SolverRow]) {
    timings.sort_by(|(_, one), (_, other)| one.median.total_cmp(&other.median));
    let fastest = timings.first().map(|(_, timing)| timing.median).filter(|&median| median > 0.0);
    for (rank, (index, timing)) in (1..).zip(&timings) {
        let others = (1..).zip(&timings).filter(|&(other, _)| other != rank);
        let alike = others.filter(|(_, (_, other))| timing.is_within_noise_of(other));
        let row = &mut rows[*index];
        (row.rank, row.ratio) = (Some(rank), fastest.map(|fastest| timing.median / fastest));
        (row.median_ns, row.spread_ns) = (Some(timing.median), Some(timing.spread));
        row.within_noise_of = alike.map(|(other, _)| other).collect();
    }
}

/// `None` unless the solver was always right.
fn timing(solver: &TimedSolver, inputs: usize) -> Option<TimeSummary> {
    let times: Vec<_> = solver.results[..inputs].iter().map(|(_, times)| &times[..]).collect();
    solver.first_failure.is_none().then(|| TimeSummary::of(&times))
}

impl SolverRow {
    fn unranked(solver: &TimedSolver, inputs: usize, settings: &RunSettings) -> Self {
        let count = |wanted| solver.results[..inputs].iter().filter(|(result, _)| *result == wanted).count();
        let memory = solver.memory.filter(|_| solver.first_failure.is_none());
        // `--part` is the same for every solver, so it is not repeated in each row.
        let own_part = solver.spec.part.filter(|_| settings.part.is_none());
        Self {
            command: solver.spec.command.clone(),
            name: solver.spec.name.clone(),
            part: own_part.map(|part| if part == Part::One { 1 } else { 2 }),
            right: count(InputResult::Right),
            wrong: count(InputResult::Wrong),
            failed: count(InputResult::Failed),
            peak_memory_bytes: memory.map(|(Memory::AtMost(bytes) | Memory::Exactly(bytes))| bytes),
            peak_memory_is_bound: matches!(memory, Some(Memory::AtMost(_))),
            first_failure: solver.first_failure.clone(),
            ..Self::default()
        }
    }
}
