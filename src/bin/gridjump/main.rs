//! The `gridjump` command. The library reads and solves the inputs. This crate parses the arguments, prints the
//! results, compares stored answers, and runs and times other people's solvers.

#![forbid(unsafe_code)]

mod answers;
mod bench;
mod commands;
mod duel;
mod external;
mod failure;
mod files;
mod interrupt;
mod output;
mod race;
mod threads;

use std::process::ExitCode;

use failure::Failure;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    commands::run().map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
}
