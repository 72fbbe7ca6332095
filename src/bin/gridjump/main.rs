//! The `gridjump` command: flags and glue over the library.

#![forbid(unsafe_code)]

mod bench;
mod commands;
mod duel;
mod failure;
mod files;
mod output;
mod race;
mod rival;

use std::process::ExitCode;

use failure::Failure;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    commands::run().map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
}
