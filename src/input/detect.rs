//! Tells the two puzzles apart by their content.

use super::{Cause, Fault, Layout};
use crate::model::Puzzle;

/// Exact for valid inputs: a warehouse's top row is all wall, and a monkey map's never is.
pub(super) fn of_valid(layout: &Layout) -> Puzzle {
    if layout.content(layout.rows[0]).contains(&b'.') { Puzzle::MonkeyMap } else { Puzzle::Warehouse }
}

/// The puzzle that a damaged input was meant to be, so that its error speaks of the right rules.
pub(super) fn of_any(layout: &Layout) -> Result<Puzzle, Fault> {
    let top = layout.rows[0];
    let drawn = |byte: &&u8| b"#.@Oo[] \t".contains(byte);
    if layout.content(top).iter().filter(drawn).count() * 2 < top.len() {
        return Err(Cause::NotAMap.at(top.first()));
    }
    let mut map = layout.rows.iter().flat_map(|&row| layout.content(row));
    Ok(match layout.text.get(layout.moves_at) {
        Some(b'<' | b'>' | b'^' | b'v' | b'V') => Puzzle::Warehouse,
        _ if map.any(|byte| b"@O[]".contains(byte)) && !top_is_open(layout) => Puzzle::Warehouse,
        Some(b'0'..=b'9' | b'L' | b'R' | b'l' | b'r') => Puzzle::MonkeyMap,
        _ => of_valid(layout),
    })
}

fn top_is_open(layout: &Layout) -> bool {
    of_valid(layout) == Puzzle::MonkeyMap
}
