//! Names places, edges and steps, so that text, pictures and the player all use the same words.

use crate::model::{Direction, GluedEdge, Puzzle, Step};

/// The letter of a pair of glued edges.
pub fn edge_letter(pair: usize) -> char {
    char::from(b'A' + pair as u8)
}

/// The word for a facing, such as `down`.
pub fn facing_word(facing: Direction) -> &'static str {
    ["right", "down", "left", "up"][facing as usize]
}

/// A monkey map step as `gridjump trace` prints it: where it ends, the edges it crossed and the wall it met.
///
/// `edges` are the run's [`glued_edges`](crate::Replay::glued_edges).
pub fn describe_walk(step: &Step, edges: &[[GluedEdge; 2]]) -> String {
    let place = |position| format!("{:?}", Puzzle::MonkeyMap.coordinates(position));
    let edge_ahead = |tile, heading| {
        let pair = edges.iter().position(|pair| pair.iter().any(|edge| edge.is_crossed_from(tile, heading)));
        pair.map(|pair| format!("edge {}", edge_letter(pair)))
    };
    let mut line = format!(
        "Step {}: {} -> {} facing {}",
        step.number,
        step.action,
        place(step.position),
        facing_word(step.facing)
    );
    for crossing in &step.crossings {
        let verb = edge_ahead(crossing.from, crossing.heading)
            .map_or_else(|| "wrapped".into(), |edge| format!("crossed {edge}"));
        let (from, to) = (place(crossing.from), place(crossing.to));
        let (heading, facing) = (facing_word(crossing.heading), facing_word(crossing.facing));
        line += &format!("; {verb} from {from} {heading} to {to} {facing}");
    }
    if step.laps_skipped > 0 {
        line += &format!("; {} more times round", step.laps_skipped);
    }
    if let Some(wall) = step.wall {
        line += &format!("; stopped by the wall at {}", place(wall));
    }
    if step.is_blocked_at_edge() {
        line +=
            &format!(", beyond {}", edge_ahead(step.position, step.facing).as_deref().unwrap_or("the edge"));
    }
    line
}

/// Formats a count with its noun, as in `1 input` or `2 inputs`.
#[cfg(any(feature = "bench", feature = "duel"))]
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
