//! The user's own functions, from `benches/mine/solvers.rs`.

pub use gridjump::bench::Solver;

// rustfmt would look for the file even where there is none.
#[rustfmt::skip]
#[cfg(has_solvers)]
#[path = "../mine/solvers.rs"]
mod solvers;

#[cfg(has_solvers)]
pub const SOLVERS: &[Solver] = solvers::SOLVERS;
#[cfg(not(has_solvers))]
pub const SOLVERS: &[Solver] = &[];
