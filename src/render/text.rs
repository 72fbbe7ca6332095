//! Prints a board as text.

use std::fmt::{self, Write};
use std::ops::Range;

use anstyle::{AnsiColor, Style};

use crate::driver::Replay;
use crate::model::{Cell, Position};

/// Text is written in chunks of about this many bytes, so that a very wide row needs no large buffer.
const CHUNK_BYTES: usize = 4096;

/// Displays a board, or a rectangle of it, in the puzzle's own notation.
///
/// ```
/// let replay = gridjump::Replay::new("#####\n#@O.#\n#####\n\n>>", Default::default())?;
/// assert_eq!(gridjump::render::Text::new(&replay).within(1..2, 1..4).to_string(), "@O.\n");
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Text<'a> {
    replay: &'a Replay,
    rows: Range<usize>,
    columns: Range<usize>,
    coloured: bool,
}

impl<'a> Text<'a> {
    /// The whole board as it stands, without colour.
    pub fn new(replay: &'a Replay) -> Self {
        Self { replay, rows: 0..replay.height(), columns: 0..replay.width(), coloured: false }
    }

    /// Only these rows and columns, counted from 0, as far as the board has them.
    pub fn within(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let (height, width) = (self.replay.height(), self.replay.width());
        Self {
            rows: rows.start..rows.end.min(height),
            columns: columns.start..columns.end.min(width),
            ..self
        }
    }

    /// Whether to colour it for a terminal, with ANSI escapes.
    pub fn coloured(self, coloured: bool) -> Self {
        Self { coloured, ..self }
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut line, here) = (String::new(), self.replay.location());
        for row in self.rows.clone() {
            let places = self.columns.clone().map(|column| Position { row, column });
            let blanks = places.clone().rev().take_while(|&at| self.replay.cell(at) == Cell::Blank).count();
            let mut current = Style::new();
            line.clear();
            for place in places.take(self.columns.len() - blanks) {
                let cell = self.replay.cell(place);
                if self.coloured
                    && let next = style(cell, place == here)
                    && next != current
                {
                    write!(line, "{current:#}{next}")?;
                    current = next;
                }
                line.push(cell.glyph());
                if line.len() >= CHUNK_BYTES {
                    f.write_str(&line)?;
                    line.clear();
                }
            }
            writeln!(f, "{line}{current:#}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Text::new(self).fmt(f)
    }
}

fn style(cell: Cell, is_here: bool) -> Style {
    match cell {
        _ if is_here => AnsiColor::BrightRed.on_default().bold(),
        Cell::Wall => AnsiColor::Blue.on_default(),
        Cell::Box | Cell::LeftHalf | Cell::RightHalf => AnsiColor::Yellow.on_default(),
        Cell::Open | Cell::Blank => Style::new().dimmed(),
        Cell::Robot | Cell::Walked(_) => AnsiColor::Green.on_default().bold(),
    }
}
