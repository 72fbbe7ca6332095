//! The ways to run an input of either puzzle: alone, in a batch, across threads, or step by step.

mod batch;
mod parallel;
mod parsed;
mod replay;
mod solver;

pub use batch::Batch;
pub use parallel::*;
pub use replay::Replay;
pub use solver::{Phases, Solver, solve, solve_parts};
