//! The six faces of a cube, and their jump tables.
//!
//! ```text
//! text -> walls, a bit for each tile -+-> build -> small: a table of bytes -> lanes, lockstep
//!                                     +-> large: the bits serve as the table
//! ```

pub mod build;
pub mod lanes;
pub mod large;
mod lockstep;
pub mod memory;
pub mod small;
pub mod walls;
