//! Runs someone else's solver, and reads its answers.

pub mod answers;
pub mod run;
