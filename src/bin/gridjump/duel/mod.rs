//! Runs someone's solver until it goes wrong, then shrinks the input.
//!
//! ```text
//! search, traps -> case -> referee (rival, answers) -> shrink (stage) -> report
//! ```

mod case;
pub mod referee;
pub mod report;
pub mod search;
pub mod shrink;
mod stage_push;
mod stage_walk;
mod traps;
