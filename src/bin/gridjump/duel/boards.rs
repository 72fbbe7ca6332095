//! Draws a failing input, cropped to where things happen.

use std::io::{self, Write};
use std::ops::Range;

use gridjump::{Options, Part, Position, Puzzle, Replay, internal, render};

use crate::output::screen::Screen;

/// Rows shown on each side of what the last step touched; twice as many columns.
const CONTEXT: usize = 4;
/// Rows shown on each side of all that happens; twice as many columns.
const MARGIN: usize = 2;
/// A run that ranges over more rows than this, or twice as many columns, gets no overview.
const LARGEST_OVERVIEW: usize = 40;

/// A rectangle of a board. It may reach past the bottom and the right.
struct Crop {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Crop {
    fn around(Position { row, column }: Position, reach: usize) -> Self {
        let span = |at: usize, reach: usize| at.saturating_sub(reach)..at + reach + 1;
        Self { rows: span(row, reach), columns: span(column, 2 * reach) }
    }

    fn union(self, other: Self) -> Self {
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: span(self.rows, other.rows), columns: span(self.columns, other.columns) }
    }

    fn print(self, screen: &mut Screen, heading: &str, replay: &Replay) -> io::Result<()> {
        let corner = Position { row: self.rows.start, column: self.columns.start };
        let (top, left) = internal::coordinates(replay.puzzle(), corner);
        writeln!(screen, "{heading} (from row {top}, column {left}):")?;
        screen.board(render::Text::new(replay).within(self.rows, self.columns))?;
        writeln!(screen)
    }
}

/// The start, and the boards before and after the last step: without it the solver passed, or ran
/// out of input. Returns the number of steps.
pub fn print(screen: &mut Screen, input: &[u8], part: Part) -> io::Result<usize> {
    let start = Replay::new(input, Options::default().part(part)).expect("only valid inputs are judged");
    let last = start.len();
    let mut before = start.clone();
    before.advance_to(last.saturating_sub(1));
    let mut after = before.clone();
    let Some(step) = after.next() else { return Ok(last) };

    if let Some(crop) = all_that_happens(&start, &after).filter(|_| last > 1) {
        crop.print(screen, &format!("Part {part}, at the start"), &start)?;
    }
    let reach = CONTEXT + step.pushed;
    Crop::around(before.location(), reach).print(
        screen,
        &format!("Part {part}, before step {last}"),
        &before,
    )?;
    let is_warehouse = start.puzzle() == Puzzle::Warehouse;
    let centre = if is_warehouse { before.location() } else { step.wall.unwrap_or(step.position) };
    let heading = format!("After step {last}, {}, it should be", step.action);
    Crop::around(centre, reach).print(screen, &heading, &after)?;
    if !is_warehouse {
        writeln!(screen, "{}\n", internal::describe_walk(&step, &after.glued_edges()))?;
    }
    Ok(last)
}

/// Every cell that was stood on or has changed, if they lie close together.
fn all_that_happens(start: &Replay, end: &Replay) -> Option<Crop> {
    let cells =
        (0..end.height()).flat_map(|row| (0..end.width()).map(move |column| Position { row, column }));
    let touched = cells.filter(|&at| end.visited(at) || end.cell(at) != start.cell(at));
    let crop = touched.map(|at| Crop::around(at, MARGIN)).reduce(Crop::union)?;
    (crop.rows.len() <= LARGEST_OVERVIEW && crop.columns.len() <= 2 * LARGEST_OVERVIEW).then_some(crop)
}
