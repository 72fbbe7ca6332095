//! The six faces of a cube, and their jump tables.
//!
//! ```text
//! text -+-> small_walls, a bit for each tile -> build -> small: a table of bytes -> lanes, lockstep
//!       +-> large_walls, a bit for each tile -> large: the bits serve as the table
//! ```

pub mod build;
pub mod lanes;
pub mod large;
pub mod large_walls;
mod lockstep;
pub mod memory;
pub mod small;
pub mod small_walls;
