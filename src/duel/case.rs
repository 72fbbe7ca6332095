//! A *case* is an input in a form that is easy to edit: a grid of cells and a list of steps.

use crate::{Action, Cell, Direction, Options, Part, Position, Puzzle, Replay};

/// The cells of a map. A monkey map's rows are padded with blanks to one length.
pub type CellRows = Vec<Vec<Cell>>;

/// A row and a column that, unlike a [`Position`], may lie off the map.
pub type Point = (isize, isize);

/// A height and a width.
pub type Size = (isize, isize);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    pub puzzle: Puzzle,
    pub rows: CellRows,
    pub steps: Vec<Action>,
}

impl Case {
    /// `input` must be valid. Every input that a solver has been run on is.
    pub fn parse(input: &[u8]) -> Self {
        let replay = Replay::new(input, allowing_flat()).expect("the input is valid");
        let (puzzle, mut rows) = (replay.puzzle(), rows_of(&replay));
        if puzzle == Puzzle::MonkeyMap {
            let Position { row, column } = replay.location();
            rows[row][column] = Cell::Open;
        }
        Self { puzzle, rows, steps: replay.map(|step| step.action).collect() }
    }

    /// The text of the input, laid out as real ones are.
    pub fn text(&self) -> String {
        self.text_in_lines_of(if self.puzzle == Puzzle::Warehouse { 1000 } else { usize::MAX })
    }

    /// The text of the input, with so many `steps` on each line.
    pub fn text_in_lines_of(&self, steps: usize) -> String {
        let mut text = String::new();
        for row in &self.rows {
            text += row.iter().map(|cell| cell.glyph()).collect::<String>().trim_end();
            text.push('\n');
        }
        text.push('\n');
        for line in self.steps.chunks(steps) {
            text.extend(line.iter().map(Action::to_string));
            text.push('\n');
        }
        text
    }

    /// The steps on one line.
    pub fn path(&self) -> String {
        self.steps.iter().map(Action::to_string).collect()
    }

    pub fn with_steps(&self, steps: Vec<Action>) -> Self {
        Self { puzzle: self.puzzle, rows: self.rows.clone(), steps }
    }

    /// The same map with only the first `steps`.
    pub fn cut_after(&self, steps: usize) -> Self {
        self.with_steps(self.steps[..steps].to_vec())
    }

    /// The numbers of steps that it can be cut to, in rising order. A path is cut only after a count,
    /// because real ones end with a count and solvers rely on that.
    pub fn shorter_lengths(&self) -> Vec<usize> {
        let is_turn = |step| matches!(step, Action::TurnLeft | Action::TurnRight);
        (1..self.steps.len()).filter(|&length| !is_turn(self.steps[length - 1])).collect()
    }

    /// Whether this is a warehouse whose boxes are already two cells wide.
    pub fn is_wide(&self) -> bool {
        find(&self.rows, &[Cell::LeftHalf]).next().is_some()
    }

    /// Whether `point` is in the outer wall of a warehouse.
    pub fn is_border(&self, (row, column): Point) -> bool {
        let (height, width) = self.size();
        self.puzzle == Puzzle::Warehouse && (row % (height - 1) == 0 || column % (width - 1) == 0)
    }

    pub fn with_rows(&self, rows: CellRows) -> Self {
        Self { puzzle: self.puzzle, rows, steps: self.steps.clone() }
    }

    pub fn size(&self) -> Size {
        (self.rows.len() as isize, self.rows[0].len() as isize)
    }

    /// A replay of `part` that has taken this many `steps`, if the case is valid and has that part.
    pub fn replay(&self, part: Part, steps: usize) -> Option<Replay> {
        let mut replay = Replay::new(self.text(), allowing_flat().part(part)).ok()?;
        replay.advance_to(steps);
        Some(replay)
    }

    /// The numbers in a monkey map's path.
    pub fn counts(&self) -> impl Iterator<Item = u64> {
        self.steps.iter().filter_map(|&step| count_of(step))
    }

    /// The side of the cube, if this is the net of one.
    pub fn side(&self) -> Option<usize> {
        self.replay(Part::Two, 0)?.cube_side()
    }
}

/// Options that take a flat map of any outline. The harness decides which maps a solver is given.
pub fn allowing_flat() -> Options {
    Options::default().flat(true)
}

pub fn count_of(step: Action) -> Option<u64> {
    match step {
        Action::Forward(count) => Some(count),
        _ => None,
    }
}

pub fn rows_of(replay: &Replay) -> CellRows {
    let row = |row| (0..replay.width()).map(|column| replay.cell(Position { row, column })).collect();
    (0..replay.height()).map(row).collect()
}

pub fn point(Position { row, column }: Position) -> Point {
    (row as isize, column as isize)
}

pub fn ahead((row, column): Point, direction: Direction, steps: isize) -> Point {
    let (down, right) = direction.step();
    (row + steps * down, column + steps * right)
}

pub fn cell_at(rows: &CellRows, (row, column): Point) -> Cell {
    rows.get(row as usize).and_then(|row| row.get(column as usize)).copied().unwrap_or(Cell::Blank)
}

/// Every point that holds one of `cells`, in reading order.
pub fn find<'a>(rows: &'a CellRows, cells: &'a [Cell]) -> impl Iterator<Item = Point> + 'a {
    let points =
        (0..).zip(rows).flat_map(|(row, cells)| (0..cells.len() as isize).map(move |column| (row, column)));
    points.filter(|&point| cells.contains(&cell_at(rows, point)))
}
