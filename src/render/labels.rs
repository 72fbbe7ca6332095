//! How places and edges are named, the same in text and in pictures.

use crate::model::{Position, Puzzle};

/// The row and column as the puzzle's answer counts them.
pub fn coordinates(puzzle: Puzzle, Position { row, column }: Position) -> (usize, usize) {
    let first = usize::from(puzzle == Puzzle::MonkeyMap);
    (row + first, column + first)
}

/// The letter of a pair of glued edges.
pub fn edge_letter(pair: usize) -> char {
    char::from(b'A' + pair as u8)
}
