//! Draws the boards of a failing input, cropped to where things happen.

use std::ops::Range;

use super::crossing;
use super::screen::{SCREEN_WIDTH, height, window};
use crate::driver::Replay;
use crate::model::{Action, Position, Puzzle};
use crate::render::contacts::{Contacts, contacts};
use crate::render::{Text, labels};

/// How many rows are shown on each side of what matters. Twice as many columns are.
const MARGIN: usize = 2;

/// A rectangle of a board. It may reach past the bottom and the right.
#[derive(Clone)]
struct Crop {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Crop {
    /// The smallest crop that shows `cells`, of which there is at least one, with a margin.
    fn around(cells: impl IntoIterator<Item = Position>) -> Self {
        let span = |at: usize, margin: usize| at.saturating_sub(margin)..at + margin + 1;
        let union = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        let crops = cells
            .into_iter()
            .map(|at| Self { rows: span(at.row, MARGIN), columns: span(at.column, 2 * MARGIN) });
        let whole =
            crops.reduce(|a, b| Self { rows: union(a.rows, b.rows), columns: union(a.columns, b.columns) });
        whole.expect("there is a cell to show")
    }

    /// Cuts it down to so many rows and to the screen's width, keeping what is nearest to `centre`.
    fn limit(self, most_rows: usize, centre: Position) -> Self {
        Self {
            rows: window(self.rows, centre.row, most_rows),
            columns: window(self.columns, centre.column, SCREEN_WIDTH),
        }
    }

    /// A heading, the board and a blank line.
    fn draw(self, heading: &str, replay: &Replay, coloured: bool) -> Vec<String> {
        let corner = Position { row: self.rows.start, column: self.columns.start };
        let (top, left) = replay.puzzle().coordinates(corner);
        let board = Text::new(replay).within(self.rows, self.columns).coloured(coloured);
        format!("{heading} (from row {top}, column {left}):\n{board}").split('\n').map(String::from).collect()
    }
}

/// The last step of the run from `start`, in about `room` lines. Without that step the solver was right.
pub fn last_step(start: &Replay, room: usize, coloured: bool) -> Vec<String> {
    let mut before = start.clone();
    before.advance_to(start.len().saturating_sub(1));
    let mut after = before.clone();
    let Some(step) = after.next() else { return Vec::new() };

    let description = match start.puzzle() {
        Puzzle::Warehouse => Vec::new(),
        Puzzle::MonkeyMap => vec![labels::describe_walk(&step, &after.glued_edges()), String::new()],
    };
    let room = room.saturating_sub(height(&description));
    if let Some(faces) = crossing::draw(&after, &step, room, coloured) {
        return [faces, description].concat();
    }

    let mut involved = vec![before.location(), step.position];
    if let Action::Move(direction) = step.action {
        let Contacts { boxes, walls, open } = contacts(&before, direction);
        involved.extend([boxes, walls, open].concat());
    }
    // Each of the two boards also has a heading and a blank line.
    let (crop, most_rows) = (Crop::around(involved), (room / 2).saturating_sub(2).max(3));
    let centre = if start.puzzle() == Puzzle::Warehouse { before.location() } else { step.position };
    let (part, number, action) = (start.part(), step.number, step.action);
    let boards = [
        (format!("Part {part}, before step {number}"), &before, before.location()),
        (format!("After step {number}, {action}, it should be"), &after, centre),
    ];
    let lines = boards.into_iter().flat_map(|(heading, replay, centre)| {
        crop.clone().limit(most_rows, centre).draw(&heading, replay, coloured)
    });
    lines.chain(description).collect()
}

/// The board at the start, cropped to every cell that is stood on or changes. Returns `None` for a run
/// of one step, and for one that covers more than the screen can show.
pub fn overview(start: &Replay, coloured: bool) -> Option<Vec<String>> {
    let mut end = start.clone();
    end.advance_to(start.len());
    let cells =
        (0..end.height()).flat_map(|row| (0..end.width()).map(move |column| Position { row, column }));
    let crop = Crop::around(cells.filter(|&at| end.visited(at) || end.cell(at) != start.cell(at)));
    let is_useful = start.len() > 1 && crop.columns.len() <= SCREEN_WIDTH;
    is_useful.then(|| crop.draw(&format!("Part {}, at the start", start.part()), start, coloured))
}
