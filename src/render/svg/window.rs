//! The rectangle of a board that a picture shows.

use std::ops::Range;

use crate::driver::Replay;
use crate::model::{Cell, GluedEdge, Position};

/// A board no longer than this is always shown whole.
const LONGEST_WHOLE: usize = 30;
/// Cells kept on each side of what happens.
const CONTEXT: usize = 3;

/// Never empty, and within the board.
#[derive(PartialEq)]
pub struct Window {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Window {
    pub fn whole(replay: &Replay) -> Self {
        Self { rows: 0..replay.height(), columns: 0..replay.width() }
    }

    /// The whole board, unless it is large and more than half of it is bare, as in a shrunk case.
    pub fn of(replay: &Replay) -> Self {
        let whole = Self::whole(replay);
        let is_wall = |row, column| replay.cell(Position { row, column }) == Cell::Wall;
        let rows = inner(whole.rows(), |row| whole.columns().all(|column| is_wall(row, column)));
        let columns = inner(whole.columns(), |column| whole.rows().all(|row| is_wall(row, column)));
        let is_bare = |row, column| {
            let at = Position { row, column };
            matches!(replay.cell(at), Cell::Blank | Cell::Open) && !replay.visited(at)
        };
        let around = |busy: Range<usize>, size: usize| {
            busy.start.saturating_sub(CONTEXT)..size.min(busy.end + CONTEXT)
        };
        let busy_rows = inner(rows.clone(), |row| columns.clone().all(|column| is_bare(row, column)));
        let busy_columns = inner(columns, |column| rows.clone().all(|row| is_bare(row, column)));
        let busy =
            Self { rows: around(busy_rows, replay.height()), columns: around(busy_columns, replay.width()) };
        debug_assert!(busy.contains(replay.start()) && busy.contains(replay.location()));
        if whole.longer_side() > LONGEST_WHOLE && 2 * busy.area() < whole.area() { busy } else { whole }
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

    /// The nearest cell of the window, counted from its top left corner.
    pub fn place(&self, Position { row, column }: Position) -> Position {
        let within = |at: usize, range: &Range<usize>| at.clamp(range.start, range.end - 1) - range.start;
        Position { row: within(row, &self.rows), column: within(column, &self.columns) }
    }

    /// What shows of `edge`, if anything, counted from the window's top left corner.
    pub fn clip(&self, edge: &GluedEdge) -> Option<GluedEdge> {
        let meets =
            |a: usize, b: usize, range: &Range<usize>| a.min(b) < range.end && a.max(b) >= range.start;
        let GluedEdge { first, last, .. } = *edge;
        (meets(first.row, last.row, &self.rows) && meets(first.column, last.column, &self.columns))
            .then(|| GluedEdge { first: self.place(first), last: self.place(last), ..*edge })
    }
}

/// `lines` without those at either end that are `outer`.
fn inner(mut lines: Range<usize>, outer: impl Fn(usize) -> bool) -> Range<usize> {
    let first = lines.find(|&line| !outer(line)).expect("the robot or the walker is on some line");
    first..lines.rfind(|&line| !outer(line)).unwrap_or(first) + 1
}
