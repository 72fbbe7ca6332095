//! What the commands print: records, messages, progress and escaping.

pub mod json;
pub mod messages;
pub mod problems;
pub mod progress;
pub mod record;
pub mod screen;

pub use gridjump::files::escape;
