//! What the commands read and write: sources, directory walks, archives, answer files and safe writes.

pub mod archive;
pub mod discover;
pub mod expected;
pub mod feed;
pub mod filter;
mod gzip;
pub mod layouts;
pub mod list;
pub mod load;
mod number;
mod paths;
pub mod problem;
mod read;
pub mod save;
mod sheet;
mod signature;
pub mod source;
pub mod tally;
mod tar_header;
pub mod tar_writer;
