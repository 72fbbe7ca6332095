//! The `gridjump` command: flags and glue over the library.

#![forbid(unsafe_code)]

mod answers;
mod bench;
mod commands;
mod duel;
mod failure;
mod files;
mod in_order;
mod output;
mod race;
mod rival;
mod threads;

use std::process::ExitCode;

use failure::Failure;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    commands::run().map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
}
