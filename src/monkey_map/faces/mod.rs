//! The six faces of a cube, and their jump tables.
//!
//! A cube is *small* if its side is at most 127 (64 in WebAssembly), and *large* otherwise.
//!
//! ```text
//! text -+-> small_walls, a bit for each tile -> build -> small: a table of bytes -> lanes, lockstep
//!       +-> large_walls, a bit for each tile -> large: the bits serve as the table
//! ```

mod build;
pub mod lanes;
pub mod large;
pub mod large_walls;
mod lockstep;
pub mod memory;
mod small;
pub mod small_walls;
