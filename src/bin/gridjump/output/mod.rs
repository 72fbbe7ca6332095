//! What the commands print: records, messages, progress and escaping.

pub mod escape;
pub mod json;
pub mod messages;
pub mod progress;
pub mod record;
pub mod screen;
