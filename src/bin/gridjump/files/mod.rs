//! What the commands read and write: folders, archives, lists and safe writes.

mod claim;
mod discover;
pub mod feed;
pub mod filter;
mod gzip;
pub mod layouts;
pub mod list;
pub mod load;
pub mod paths;
pub mod pipeline;
pub mod problem;
mod read;
pub mod save;
pub mod shard;
mod signature;
pub mod source;
pub mod tally;
pub mod tar;
mod zip;
