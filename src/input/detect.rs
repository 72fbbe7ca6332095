//! Tells the two puzzles apart by their content, and both from any other file.

use super::{InputFault, InputFlaw, Layout, lines};
use crate::model::Puzzle;

/// How many lines of a title or a code fence may stand above a map that is still recognised.
const MOST_TITLE_LINES: usize = 2;

/// Detects the puzzle of a valid input: a warehouse's top row is all wall, and a monkey map's never is.
pub(super) fn by_top_row(layout: &Layout) -> Puzzle {
    if layout.content(layout.rows[0]).contains(&b'.') { Puzzle::MonkeyMap } else { Puzzle::Warehouse }
}

/// The puzzle that a damaged input was meant to be, so that its error speaks of the right rules.
pub(super) fn by_whole_input(layout: &Layout) -> Result<Puzzle, InputFault> {
    let top = layout.rows[0];
    let drawn = |byte: &&u8| b"#.@Oo[] \t".contains(byte);
    if layout.content(top).iter().filter(drawn).count() * 2 < top.len() {
        return Err(InputFlaw::NotAMap.at(top.first()));
    }
    let mut map = layout.rows.iter().flat_map(|&row| layout.content(row));
    Ok(match layout.text.get(layout.moves_at) {
        Some(b'<' | b'>' | b'^' | b'v' | b'V') => Puzzle::Warehouse,
        Some(b'0'..=b'9' | b'L' | b'R' | b'l' | b'r') if !map.any(|byte| b"@O[]".contains(byte)) => {
            Puzzle::MonkeyMap
        }
        _ => by_top_row(layout),
    })
}

/// Whether `text`, which is invalid, is still recognisably one of the puzzles.
///
/// Dozens of other puzzles draw grids in `#` and `.`, so a grid alone proves nothing. It takes either
/// puzzle's moves below the grid, or a grid that no other puzzle draws.
pub(super) fn is_damaged_input(text: &[u8]) -> bool {
    let filled = || lines::of(text).filter(|line| !lines::is_empty(line));
    let Some(title) = filled().take(MOST_TITLE_LINES + 1).position(looks_like_row) else {
        return false;
    };
    let mut below = filled().skip(title).skip_while(|line| looks_like_row(line));
    let map =
        lines::of(text).skip_while(|line| !looks_like_row(line)).take_while(|line| !lines::is_empty(line));
    below.next().is_some_and(|line| looks_like_path(line) || are_moves_of(line, map.clone()))
        || is_walled_warehouse(map.clone())
        || is_net(map)
}

/// Whether `line` holds arrows for a warehouse drawn in `map`. Arrows also mark notes, as in `>>> 4`,
/// so they count only without digits, and below a grid that has a robot or a wall along its top.
fn are_moves_of<'a>(line: &[u8], mut map: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    looks_like_arrows(line)
        && !line.iter().any(u8::is_ascii_digit)
        && (map.clone().take(1).any(|top| mostly(top, b"#")) || map.any(|row| row.contains(&b'@')))
}

/// Whether `line` is a row of either map, allowing for a few typing errors.
pub(super) fn looks_like_row(line: &[u8]) -> bool {
    mostly(line, b"#.@Oo0[]") && has_any(line, b"#.")
}

/// Whether `line` holds either puzzle's moves, allowing for a few typing errors.
pub(super) fn looks_like_moves(line: &[u8]) -> bool {
    looks_like_arrows(line) || looks_like_path(line)
}

/// The arrows may be HTML-escaped. A line that starts with a wall is a row of another puzzle's map.
fn looks_like_arrows(line: &[u8]) -> bool {
    mostly(line, b"<>^vV&;ltg") && has_any(line, b"<>^vV&") && lines::visible(line).next() != Some(b'#')
}

fn looks_like_path(line: &[u8]) -> bool {
    mostly(line, b"0123456789LRlr") && has_any(line, b"LRlr") && lines::visible(line).next() != Some(b'#')
}

fn has_any(line: &[u8], glyphs: &[u8]) -> bool {
    line.iter().any(|byte| glyphs.contains(byte))
}

/// Whether at least three quarters of the visible characters of `line` are among `glyphs`.
fn mostly(line: &[u8], glyphs: &[u8]) -> bool {
    let fitting = lines::visible(line).filter(|byte| glyphs.contains(byte)).count();
    fitting * 4 >= lines::visible(line).count() * 3
}

/// Whether `map` has a wall along its top and its left, only a warehouse's cells, and a robot or a box.
fn is_walled_warehouse<'a>(map: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let cells = || map.clone().flat_map(lines::visible);
    map.clone().take(1).flat_map(lines::visible).all(|cell| cell == b'#')
        && map.clone().all(|row| lines::visible(row).next() == Some(b'#'))
        && cells().all(|cell| b"#.@Oo[]".contains(&cell))
        && cells().any(|cell| b"@O[".contains(&cell))
}

/// Whether `map` holds nothing but tiles, in rows that are indented or differ in length. Other puzzles draw
/// rectangles at the left margin.
fn is_net<'a>(map: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let lengths = map.clone().map(|row| row.trim_ascii_end().len());
    // Any file can be cut off in its last row, so that row's length proves nothing.
    let whole = lengths.take(map.clone().count().saturating_sub(1));
    map.clone().all(|row| row.trim_ascii().iter().all(|tile| b"#.".contains(tile)))
        && (map.clone().any(|row| lines::indent(row) > 0) || whole.clone().min() != whole.max())
}
