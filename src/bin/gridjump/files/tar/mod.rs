//! Tar archives. A member's place is known only from the header before it, so threads take turns to follow
//! the headers, and each then handles the members that it found.

mod file;
mod header;
mod stream;
mod walk;
pub mod writer;

pub(super) use file::TarFile;
pub(super) use stream::TarStream;
pub(super) use walk::Ending;
