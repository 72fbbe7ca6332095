//! Checks and ranks your own functions, under `cargo bench` in your own crate.
//!
//! A benchmark that repeats one input can make a function look several times faster than it is, because the
//! branch predictor learns that input. These benchmarks take 256 distinct inputs in rotation, and check every
//! answer.
//!
//! Add gridjump as a dev-dependency with the feature `bench`, and declare a benchmark with `harness = false`.
//! This is the whole of its file:
//!
//! ```no_run
//! # mod aoc {
//! #     pub fn day15(_: &str) -> (u64, u64) { (0, 0) }
//! #     pub fn v2(_: &str) -> u64 { 0 }
//! # }
//! use gridjump::bench::{self, Solver};
//! use gridjump::{Part, Puzzle};
//!
//! fn main() -> std::process::ExitCode {
//!     bench::main(&[
//!         Solver::both_parts("day15", Puzzle::Warehouse, aoc::day15),
//!         Solver::one_part("v2", Puzzle::Warehouse, Part::One, aoc::v2),
//!     ])
//! }
//! ```
//!
//! `docs/profiling.md` explains the ranking, and shows how to profile a function.

#![allow(missing_docs, reason = "most of what is public here is only for `internal`, which is hidden")]

mod arguments;
mod case;
mod inputs;
mod interleave;
mod ranking;
mod solver;
mod statistics;
mod timer;
mod untimed;

use std::process::ExitCode;

use arguments::{Arguments, Mode};
pub use solver::Solver;

/// What gridjump's own benchmarks share with this module. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use super::arguments::{Arguments, Mode};
    pub use super::case::TestCase;
    pub use super::inputs::{DISTINCT, NONE_SUITS, cases, own_path};
    pub use super::interleave::{ROUNDS, interleave};
    pub use super::ranking::{rank, rows};
    pub use super::solver::{named, timer_of};
    pub use super::statistics::{Samples, duration};
    pub use super::timer::Timer;
    pub use super::untimed::run as run_untimed;
    pub use crate::render::labels::counted;
}

const USAGE: &str = "\
Usage: cargo bench --bench NAME -- [FILTER] [OPTIONS]

  FILTER                  Take only the functions whose PUZZLE/NAME matches this regular expression
  --exact                 Match the whole of PUZZLE/NAME, literally
  --list                  List the functions
  --test                  Only check the answers
  --profile-time SECONDS  Run each function for this long, as a workload for a profiler
  --export-json FILE      Also write the ranking to this file

GRIDJUMP_BENCH_INPUTS may name a file, a folder or an archive to use in place of generated inputs.";

/// Checks the `solvers` on every input, and prints a ranking for each puzzle and part.
///
/// It reads the command line, for which `--help` lists the options, and takes its inputs from the path in
/// `GRIDJUMP_BENCH_INPUTS` if that is set. Under `cargo test --benches` it only checks. A wrong answer or a
/// panic is reported with the input that caused it, and gives a failing exit code.
pub fn main(solvers: &[Solver]) -> ExitCode {
    let Err(message) = run(solvers) else { return ExitCode::SUCCESS };
    eprintln!("error: {message}");
    ExitCode::FAILURE
}

fn run(solvers: &[Solver]) -> Result<(), String> {
    let arguments = Arguments::parse("")?;
    match arguments.foreign_option() {
        Some("--help" | "-h") => {
            println!("{USAGE}");
            return Ok(());
        }
        // `cargo test` passes the same options to every target, and most are meant for the test harness.
        Some(option) if arguments.mode == Mode::Measure => {
            return Err(format!("there is no option {option}\n\n{USAGE}"));
        }
        _ => {}
    }
    let mut chosen = solver::named(solvers, |puzzle| puzzle.to_string())?;
    chosen.retain(|(name, _)| arguments.selects(name));
    match arguments.mode {
        // This is no failure, since the filter may be meant for another of the crate's benchmarks.
        Mode::Measure if chosen.is_empty() => eprintln!("No function matches the filter. See --list."),
        Mode::Measure => ranking::rank(&chosen, arguments.export_path())?,
        Mode::List => chosen.iter().for_each(|(name, _)| println!("{name}: benchmark")),
        Mode::Test | Mode::Profile(_) => {
            let timers = chosen.into_iter().map(|(name, solver)| (name, solver::timer_of(solver)));
            untimed::run(timers, arguments.mode)?;
        }
    }
    Ok(())
}
