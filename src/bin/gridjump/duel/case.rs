//! An input in a form that is easy to edit.

use gridjump::{Action, Direction, Options, Part, Position, Puzzle, Replay};

/// The map's glyphs. A monkey map's rows are padded with spaces to one length.
pub type Rows = Vec<Vec<u8>>;

/// A row and a column, which may lie off the map.
pub type Point = (isize, isize);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    pub puzzle: Puzzle,
    pub rows: Rows,
    pub steps: Vec<Action>,
}

impl Case {
    pub fn parse(input: &[u8]) -> Option<Self> {
        let replay = Replay::new(input, Options::default()).ok()?;
        let (puzzle, mut rows) = (replay.puzzle(), rows_of(&replay));
        if puzzle == Puzzle::MonkeyMap {
            rows[0][replay.location().column] = b'.';
        }
        Some(Self { puzzle, rows, steps: replay.map(|step| step.action).collect() })
    }

    /// The input, laid out as real ones are.
    pub fn text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        for row in &self.rows {
            text.extend(row.trim_ascii_end());
            text.push(b'\n');
        }
        text.push(b'\n');
        for line in self.steps.chunks(if self.puzzle == Puzzle::Warehouse { 1000 } else { usize::MAX }) {
            text.extend(line.iter().flat_map(|step| step.to_string().into_bytes()));
            text.push(b'\n');
        }
        text
    }

    pub fn with_steps(&self, steps: Vec<Action>) -> Self {
        Self { puzzle: self.puzzle, rows: self.rows.clone(), steps }
    }

    pub fn with_rows(&self, rows: Rows) -> Self {
        Self { puzzle: self.puzzle, rows, steps: self.steps.clone() }
    }

    /// `part` after this many `steps`, if the case is valid and has that part.
    pub fn replay(&self, part: Part, steps: usize) -> Option<Replay> {
        let mut replay = Replay::new(self.text(), Options::default().part(part)).ok()?;
        replay.advance_to(steps);
        Some(replay)
    }

    pub fn counts(&self) -> impl Iterator<Item = u64> {
        self.steps.iter().filter_map(|&step| count_of(step))
    }

    /// The side of the cube, if this is the net of one.
    pub fn side(&self) -> Option<usize> {
        self.replay(Part::Two, 0)?.cube_side()
    }
}

pub fn count_of(step: Action) -> Option<u64> {
    match step {
        Action::Forward(count) => Some(count),
        _ => None,
    }
}

pub fn rows_of(replay: &Replay) -> Rows {
    let row = |row| (0..replay.width()).map(|column| replay.glyph(Position { row, column }) as u8).collect();
    (0..replay.height()).map(row).collect()
}

pub fn point(Position { row, column }: Position) -> Point {
    (row as isize, column as isize)
}

pub fn ahead((row, column): Point, direction: Direction, steps: isize) -> Point {
    let (down, right) = direction.step();
    (row + steps * down, column + steps * right)
}

/// A space if `point` is off the map.
pub fn glyph(rows: &Rows, (row, column): Point) -> u8 {
    rows.get(row as usize).and_then(|row| row.get(column as usize)).copied().unwrap_or(b' ')
}

/// Every point that holds one of `glyphs`, in reading order.
pub fn find<'a>(rows: &'a Rows, glyphs: &'a [u8]) -> impl Iterator<Item = Point> + 'a {
    let points =
        (0..).zip(rows).flat_map(|(row, cells)| (0..cells.len() as isize).map(move |column| (row, column)));
    points.filter(|&point| glyphs.contains(&glyph(rows, point)))
}
