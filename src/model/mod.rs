//! The types that all other modules share. Nothing here knows how a puzzle is read or run.

mod answers;
mod cell;
mod direction;
mod error;
mod part;
mod puzzle;
mod step;
mod trail;

pub use answers::{Answers, Options};
pub use cell::Cell;
pub use direction::{Direction, Position};
pub use error::{Error, ErrorKind};
pub(crate) use error::{Location, OutOfMemory};
pub use part::{Part, PerPart};
pub use puzzle::Puzzle;
pub use step::{Action, Crossing, GluedEdge, Step};
pub(crate) use trail::Trail;

/// The largest input, in bytes: 256 MiB.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// The most cells in a map's bounding rectangle: 2^26.
pub const MAX_MAP_CELLS: usize = 1 << 26;
