//! What the commands read and write: sources, directory walks, answer files and safe writes.

pub mod discover;
pub mod load;
pub mod number;
pub mod paths;
pub mod save;
pub mod sheet;
pub mod source;
