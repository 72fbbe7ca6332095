//! Errors and notes, on standard error.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
pub use gridjump::duel::internal::counted;

pub fn error(message: impl Display) {
    say(error_line(message));
}

/// The line that [`error`] prints, with the escapes for its colour.
pub fn error_line(message: impl Display) -> String {
    labelled(AnsiColor::Red.on_default().bold(), "error", message)
}

pub fn note(message: impl Display) {
    say(labelled(AnsiColor::Cyan.on_default().bold(), "note", message));
}

fn labelled(style: Style, label: &str, message: impl Display) -> String {
    format!("{style}{label}:{style:#} {message}")
}

/// Like `eprintln!`, but a closed or full standard error is no reason to panic.
pub fn say(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}
