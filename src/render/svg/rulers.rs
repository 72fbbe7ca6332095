//! Column numbers above the board, and row numbers to its left.

use std::fmt::{self, Formatter};

use super::window::Window;
use crate::model::{Position, Puzzle};
use crate::render::sprite::Colour;

/// Sizes in pixels.
const FONT_SIZE: f64 = 10.0;
const DIGIT_WIDTH: f64 = 6.5;
const BETWEEN_NUMBERS: f64 = 7.0;
const TICK: f64 = 4.0;

/// Draws both rulers `gap` pixels from a board whose cells are `cell` pixels square.
pub fn draw(f: &mut Formatter<'_>, puzzle: Puzzle, window: &Window, cell: f64, gap: f64) -> fmt::Result {
    let (rows, columns) = (window.rows(), window.columns());
    let (first_row, first_column) = puzzle.coordinates(Position { row: rows.start, column: columns.start });
    let interval = interval(rows.end.max(columns.end), cell);
    // The numbers to print, each with the offset in pixels of the middle of its row or column. They are
    // the multiples of the interval, or just the first number if the ruler is too short to have one.
    let marks = |first: usize, count: usize| {
        let least = Some(first.next_multiple_of(interval)).filter(|&round| round < first + count);
        let numbers = (least.unwrap_or(first)..first + count).step_by(interval);
        numbers.map(move |number| (number, ((number - first) as f64 + 0.5) * cell))
    };
    let (tick, label, mut ticks) = (-gap - TICK, -gap - 2.0 * TICK, String::new());

    writeln!(f, r#"<g class="columns" font-size="{FONT_SIZE}" text-anchor="middle">"#)?;
    for (number, x) in marks(first_column, columns.len()) {
        writeln!(f, r#"<text x="{x}" y="{label}">{number}</text>"#)?;
        ticks += &format!("M{x} {tick}v{TICK}");
    }
    writeln!(f, "</g>\n<g class=\"rows\" font-size=\"{FONT_SIZE}\" text-anchor=\"end\">")?;
    for (number, y) in marks(first_row, rows.len()) {
        writeln!(f, r#"<text x="{label}" y="{y}" dy="3.5">{number}</text>"#)?;
        ticks += &format!("M{tick} {y}h{TICK}");
    }
    writeln!(f, "</g>\n<path stroke=\"{}\" d=\"{ticks}\"/>", Colour::WALL)
}

/// The smallest interval among 1, 2, 5, 10, 20 and so on at which labels up to `largest` do not overlap.
fn interval(largest: usize, cell: f64) -> usize {
    let room = f64::from(largest.ilog10() + 1) * DIGIT_WIDTH + BETWEEN_NUMBERS;
    let mut round = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    round.find(|&interval| interval as f64 * cell >= room).expect("a cell is at least a pixel")
}
