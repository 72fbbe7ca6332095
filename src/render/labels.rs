//! Names places, edges and steps, so that text, pictures and the player all use the same words.

use crate::model::{Direction, GluedEdge, Position, Puzzle, Step};

/// The row and column as the puzzle's answer counts them.
pub fn coordinates(puzzle: Puzzle, Position { row, column }: Position) -> (usize, usize) {
    let first = usize::from(puzzle == Puzzle::MonkeyMap);
    (row + first, column + first)
}

/// The letter of a pair of glued edges.
pub fn edge_letter(pair: usize) -> char {
    char::from(b'A' + pair as u8)
}

/// A monkey map step on one line: where it ends, the edges it crossed and the wall it met.
pub fn describe_walk(step: &Step, edges: &[[GluedEdge; 2]]) -> String {
    let place = |position| format!("{:?}", coordinates(Puzzle::MonkeyMap, position));
    let word = |direction: Direction| ["right", "down", "left", "up"][direction as usize];
    let mut line = format!(
        "Step {}: {} -> {} facing {}",
        step.number,
        step.action,
        place(step.position),
        word(step.facing)
    );
    for crossing in &step.crossings {
        let pair = edges
            .iter()
            .position(|pair| pair.iter().any(|edge| edge.is_crossed_from(crossing.from, crossing.heading)));
        let verb =
            pair.map_or_else(|| "wrapped".into(), |pair| format!("crossed edge {}", edge_letter(pair)));
        let (from, to) = (place(crossing.from), place(crossing.to));
        line += &format!("; {verb} from {from} {} to {to} {}", word(crossing.heading), word(crossing.facing));
    }
    if step.laps_skipped > 0 {
        line += &format!("; {} more times round", step.laps_skipped);
    }
    if let Some(wall) = step.wall {
        line += &format!("; stopped by the wall at {}", place(wall));
    }
    line
}
