//! The command's side of files: lists of paths, standard input, running the library's pipeline, and safe writes.

pub mod feed;
pub mod list;
pub mod load;
pub mod run;
pub mod save;
pub mod streams;
pub mod tally;
#[cfg(unix)]
mod terminal;
