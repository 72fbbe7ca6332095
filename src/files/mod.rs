//! Solves the inputs in files, folders and archives, as the `gridjump` command does.
//!
//! A [`Corpus`] takes paths, and gives a [`Record`] for each input, in input order. It reads and solves on
//! the current rayon pool, holds only a few inputs in memory at a time, and prints nothing.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use gridjump::Options;
//! use gridjump::files::Corpus;
//!
//! let corpus = Corpus::new(["inputs/examples", "inputs/generated"]).globs(["!monkey*".parse()?]);
//! let counts = corpus.solve(Options::default(), |record| {
//!     println!("{:?}: {:?}", record.path(), record.result);
//!     ControlFlow::Continue(())
//! });
//! assert_eq!((counts.solved, counts.failed), (3, 0));
//! # Ok::<(), gridjump::Error>(())
//! ```

pub mod answer_files;
mod claim;
mod corpus;
mod discover;
pub mod escape;
mod filter;
mod gzip;
mod members;
mod paths;
mod pipeline;
mod problem;
mod read;
mod record;
mod shard;
mod signature;
mod source;
mod tar;
mod zip;

pub use corpus::{Corpus, Event, OpenStream};
pub use filter::Glob;
pub use paths::archive_holding;
pub use problem::{Content, LeftOut, Problem};
pub use record::{Counts, Record};
pub use shard::Shard;
pub use source::Source;
