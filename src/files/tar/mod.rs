//! Tar archives. A member's place is known only from the header before it, so one thread at a time
//! follows the headers, and each then handles the members that it found.

mod file;
mod header;
mod scan;
mod stream;

pub(super) use file::TarFile;
pub(super) use scan::Ending;
pub(super) use stream::TarStream;
