//! The rectangle of a board that a picture shows.

use std::ops::Range;

use crate::driver::Replay;
use crate::model::{Cell, GluedEdge, Position};

/// A board with at most this many rows and columns is never cropped.
const NEVER_CROPPED: usize = 30;
/// Cropping keeps this many cells around the trail, the boxes and the inner walls.
const CONTEXT: usize = 3;

/// A rectangle of cells. It is never empty, and lies within the board.
#[derive(PartialEq)]
pub struct Window {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Window {
    pub fn whole(replay: &Replay) -> Self {
        Self { rows: 0..replay.height(), columns: 0..replay.width() }
    }

    /// The whole board, unless it is large and more than half of it is unvisited floor, as in an input
    /// that the duel has shrunk. Then it is the part where something happens.
    pub fn of(replay: &Replay) -> Self {
        let whole = Self::whole(replay);
        let is_wall = |row, column| replay.cell(Position { row, column }) == Cell::Wall;
        let rows = trim(whole.rows(), |row| whole.columns().all(|column| is_wall(row, column)));
        let columns = trim(whole.columns(), |column| whole.rows().all(|row| is_wall(row, column)));
        let is_empty = |row, column| {
            let at = Position { row, column };
            matches!(replay.cell(at), Cell::Blank | Cell::Open) && !replay.visited(at)
        };
        let around = |busy: Range<usize>, size: usize| {
            busy.start.saturating_sub(CONTEXT)..size.min(busy.end + CONTEXT)
        };
        let busy_rows = trim(rows.clone(), |row| columns.clone().all(|column| is_empty(row, column)));
        let busy_columns = trim(columns, |column| rows.clone().all(|row| is_empty(row, column)));
        let busy =
            Self { rows: around(busy_rows, replay.height()), columns: around(busy_columns, replay.width()) };
        debug_assert!(busy.contains(replay.start()) && busy.contains(replay.location()));
        if whole.longer_side() > NEVER_CROPPED && 2 * busy.area() < whole.area() { busy } else { whole }
    }

    pub fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    pub fn columns(&self) -> Range<usize> {
        self.columns.clone()
    }

    pub fn longer_side(&self) -> usize {
        self.rows.len().max(self.columns.len())
    }

    fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    fn contains(&self, Position { row, column }: Position) -> bool {
        self.rows.contains(&row) && self.columns.contains(&column)
    }

    /// The cell of the window that is nearest to this position, counted from its top left corner.
    pub fn place(&self, Position { row, column }: Position) -> Position {
        let within = |at: usize, range: &Range<usize>| at.clamp(range.start, range.end - 1) - range.start;
        Position { row: within(row, &self.rows), column: within(column, &self.columns) }
    }

    /// The part of `edge` that lies in the window, if any, counted from the window's top left corner.
    pub fn clip(&self, edge: &GluedEdge) -> Option<GluedEdge> {
        let meets =
            |a: usize, b: usize, range: &Range<usize>| a.min(b) < range.end && a.max(b) >= range.start;
        let GluedEdge { first, last, .. } = *edge;
        (meets(first.row, last.row, &self.rows) && meets(first.column, last.column, &self.columns))
            .then(|| GluedEdge { first: self.place(first), last: self.place(last), ..*edge })
    }
}

/// Trims from both ends of `lines` the rows or columns for which `is_trimmed` is true.
fn trim(mut lines: Range<usize>, is_trimmed: impl Fn(usize) -> bool) -> Range<usize> {
    let first = lines.find(|&line| !is_trimmed(line)).expect("the robot or the walker is on some line");
    first..lines.rfind(|&line| !is_trimmed(line)).unwrap_or(first) + 1
}
