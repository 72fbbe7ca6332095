//! One file for each subcommand: its arguments, and the steps that it takes.

mod bench;
mod check;
pub mod duel;
pub mod flags;
mod generate;
mod race;
mod show;
mod solve;
mod trace;
mod watched;

use std::io::Write;

use clap::{CommandFactory, Parser};

use crate::failure::Failure;
use crate::output::escape;

/// Solve Advent of Code's Warehouse Woes (2024 day 15) and Monkey Map (2022 day 22)
#[derive(Parser)]
#[command(
    name = "gridjump",
    version,
    defer = true,
    after_help = "Exit status: 0 success, 1 a failed input, answer or write, 2 wrong usage, 130 interrupted."
)]
enum Command {
    /// Print the answers to inputs of either puzzle
    Solve(solve::Args),
    /// Compare answers with those in answer files
    Check(check::Args),
    /// Generate inputs from a seed
    // As a struct, this is built only when it is named. A bare subcommand would be built at every start.
    #[command(subcommand_required = true, arg_required_else_help = true)]
    Gen {
        #[command(subcommand)]
        puzzle: generate::Args,
    },
    /// Time each phase of solving on your own inputs
    Bench(bench::Args),
    /// Print or draw the board after some steps
    Show(show::Args),
    /// Print every step of a run
    Trace(trace::Args),
    /// Find a small input on which your own solver goes wrong
    Duel(duel::Args),
    /// Time your own solvers beside gridjump, and check their answers
    Race(race::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

pub fn run() -> Result<(), Failure> {
    if let Some(args) = solve::Args::parse_paths_only(std::env::args_os().skip(1)) {
        return solve::run(&args);
    }
    match Command::try_parse().unwrap_or_else(|error| safe_to_print(error).exit()) {
        Command::Solve(args) => solve::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Gen { puzzle } => generate::run(&puzzle),
        Command::Bench(args) => bench::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Trace(args) => trace::run(&args),
        Command::Duel(args) => duel::run(&args),
        Command::Race(args) => race::run(&args),
        Command::Completions { shell } => completions(shell),
    }
}

/// A usage error quotes arguments, and a file's name may hold escape sequences that would control the
/// terminal. So the arguments are escaped and parsed again, which gives the same error in a safe form.
fn safe_to_print(error: clap::Error) -> clap::Error {
    let escaped = std::env::args_os().map(|argument| escape::path(argument.as_ref()));
    Command::try_parse_from(escaped)
        .err()
        .unwrap_or_else(|| Command::command().error(error.kind(), error.kind()))
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator panics if a write fails, so it is not given standard output itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "gridjump", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
