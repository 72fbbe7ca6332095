//! The types that all other modules share. Nothing here knows how a puzzle is read or run.

mod answers;
mod cell;
mod direction;
mod error;
mod limits;
mod memory;
mod part;
mod puzzle;
mod step;
mod trail;

pub use answers::{Answers, Options};
pub use cell::Cell;
pub use direction::{Direction, Position};
pub(crate) use error::Location;
pub use error::{Error, ErrorKind};
pub use limits::{MAX_INPUT_BYTES, MAX_MAP_CELLS};
pub(crate) use memory::OutOfMemory;
pub use part::{Part, PerPart};
pub use puzzle::Puzzle;
pub use step::{Action, Crossing, GluedEdge, Step};
pub(crate) use trail::Trail;
