//! What the commands read and write: sources, directory walks, answer files and safe writes.

pub mod discover;
pub mod expected;
pub mod filter;
pub mod layouts;
pub mod list;
pub mod load;
mod number;
mod paths;
pub mod problem;
mod read;
pub mod save;
mod sheet;
pub mod source;
