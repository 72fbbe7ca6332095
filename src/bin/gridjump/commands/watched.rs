//! The arguments that `show` and `trace` share: which run to look at, and how far.

use std::path::{Path, PathBuf};

use gridjump::{Error, Options, Replay};

use super::flags::SolveFlags;
use crate::failure::Failure;
use crate::files::{load, streams};
use crate::output::messages::counted;

// The run to look at. This is not a doc comment, because clap would print one as
// the help of `show` and `trace`.
#[derive(clap::Args)]
pub struct WatchedRun {
    /// An input, or - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    solve_flags: SolveFlags,
}

impl WatchedRun {
    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn start(&self, read: fn(Vec<u8>, Options) -> Result<Replay, Error>) -> Result<Replay, Failure> {
        let replay = read(load::one_input(&self.file)?, self.solve_flags.options());
        replay.map_err(|error| Failure::input(&streams::source(&self.file), error))
    }
}

/// Checks the `step` that was given with `flag`, or returns the last step if none was. `replay` must
/// stand at step 0.
pub fn step_or_last(replay: &Replay, flag: &str, step: Option<usize>) -> Result<usize, Failure> {
    match step.unwrap_or(replay.len()) {
        step if step <= replay.len() => Ok(step),
        step => Err(Failure::Usage(format!(
            "{flag} {step} is beyond the end: the run has {}",
            counted(replay.len(), "step")
        ))),
    }
}
