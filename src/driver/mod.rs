//! The ways to run an input of either puzzle: alone, in a batch, across threads, or step by step.

mod batch;
mod budget;
mod parallel;
mod parsed;
mod replay;
pub(crate) mod solver;

pub use batch::Batch;
pub use budget::Budget;
pub use parallel::{solve_batch, solve_batch_until};
pub use replay::Replay;
pub use solver::{Phases, Solver, solve, solve_parts, solve_with};
