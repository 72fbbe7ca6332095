//! Fits the parts of a report to a screen.

use std::ops::Range;

/// A report fits a screen of 60 lines, together with the notes that a command prints before it.
pub const MOST_LINES: usize = 56;
/// A line that is longer than this is taken to wrap.
pub const SCREEN_WIDTH: usize = 100;
/// How many lines of the screen go to each quotation of a solver's output or error message.
const LINES_OF_OUTPUT: usize = 12;

/// The last of a solver's quoted `lines`, as many as fit their part of the screen.
pub fn last_that_fit(lines: impl DoubleEndedIterator<Item = String>) -> Vec<String> {
    let mut last: Vec<String> = lines.rev().take(LINES_OF_OUTPUT).collect();
    while height(&last) > LINES_OF_OUTPUT && last.len() > 1 {
        last.pop();
    }
    last.reverse();
    last
}

/// How many lines of a screen `lines` take.
pub fn height(lines: &[String]) -> usize {
    lines.iter().map(|line| line.chars().count().div_ceil(SCREEN_WIDTH).max(1)).sum()
}

/// At most `length` of `range`, with `centre` as near to the middle as it can be.
pub fn window(range: Range<usize>, centre: usize, length: usize) -> Range<usize> {
    let length = length.min(range.len());
    let start = centre.saturating_sub(length / 2).clamp(range.start, range.end - length);
    start..start + length
}

/// The beginning of one line of the user's text, with nothing in it that could steer a terminal.
pub fn printable(line: &str) -> String {
    line.chars().take(2 * SCREEN_WIDTH).map(escaped).collect()
}

pub fn escaped(character: char) -> String {
    match character {
        '\t' | '\'' | '"' | '\\' => character.into(),
        _ => character.escape_debug().collect(),
    }
}
