//! Boards and steps as text, for `show`, `trace` and `duel`.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use gridjump::{Direction, GluedEdge, Position, Puzzle, Replay, Step};

use crate::failure::Failure;
use crate::flags::Selection;
use crate::names::counted;
use crate::source::Source;

// The run to look at. Not a doc comment, which clap would print as the help of `show` and `trace`.
#[derive(clap::Args)]
pub struct Run {
    /// An input, or - for standard input
    #[arg(value_name = "FILE")]
    pub file: PathBuf,
    #[command(flatten)]
    selection: Selection,
}

impl Run {
    pub fn start(&self) -> Result<Replay, Failure> {
        let source = Source::named(&self.file);
        Replay::new(source.read_or_fail()?, self.selection.options()).map_err(|error| source.refuse(error))
    }
}

/// The step that `flag` names, or else the last, of a `replay` that has not begun.
pub fn step_or_last(replay: &Replay, flag: &str, step: Option<usize>) -> Result<usize, Failure> {
    match step.unwrap_or(replay.len()) {
        step if step <= replay.len() => Ok(step),
        step => Err(Failure::Usage(format!(
            "{flag} {step} is beyond the end: the run has {}",
            counted(replay.len(), "step")
        ))),
    }
}

/// Runs on until `step` steps have been taken.
pub fn advance_to(replay: &mut Replay, step: usize) {
    let remaining = step.saturating_sub(replay.steps_taken());
    replay.take(remaining).for_each(drop);
}

/// Buffered standard output, which prints boards in colour if it is a terminal.
pub struct Screen {
    pub out: BufWriter<Box<dyn Write>>,
    coloured: bool,
}

impl Screen {
    pub fn new() -> Self {
        let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        // Without colour there are no escapes to strip or translate.
        let out: Box<dyn Write> =
            if coloured { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        Self { out: BufWriter::with_capacity(64 << 10, out), coloured }
    }

    pub fn board(&mut self, replay: &Replay) -> io::Result<()> {
        self.part_of_board(replay, 0..replay.height(), 0..replay.width())
    }

    pub fn part_of_board(
        &mut self,
        replay: &Replay,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> io::Result<()> {
        let (mut glyphs, here) = (String::new(), replay.location());
        for row in rows {
            glyphs.clear();
            glyphs.extend(columns.clone().map(|column| replay.glyph(Position { row, column })));
            if !self.coloured {
                writeln!(self.out, "{}", glyphs.trim_end())?;
                continue;
            }
            let mut current = Style::new();
            for (glyph, column) in glyphs.trim_end().chars().zip(columns.clone()) {
                let style = style(glyph, here == Position { row, column });
                if style != current {
                    write!(self.out, "{current:#}{style}")?;
                    current = style;
                }
                write!(self.out, "{glyph}")?;
            }
            writeln!(self.out, "{current:#}")?;
        }
        Ok(())
    }
}

fn style(glyph: char, is_here: bool) -> Style {
    match glyph {
        _ if is_here => AnsiColor::BrightRed.on_default().bold(),
        '#' => AnsiColor::Blue.on_default(),
        'O' | '[' | ']' => AnsiColor::Yellow.on_default(),
        '.' | ' ' => Style::new().dimmed(),
        _ => AnsiColor::Green.on_default().bold(),
    }
}

/// The row and column as the puzzle's answer counts them.
pub fn coordinates(puzzle: Puzzle, Position { row, column }: Position) -> (usize, usize) {
    let first = usize::from(puzzle == Puzzle::MonkeyMap);
    (row + first, column + first)
}

/// The letter of a pair of glued edges, the same in traces and in pictures.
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

/// The side of the cube whose glued edges these are. A flat run has none.
pub fn cube_side(edges: &[[GluedEdge; 2]]) -> Option<usize> {
    let [GluedEdge { first, last, .. }, _] = edges.first()?;
    Some(1 + first.row.abs_diff(last.row) + first.column.abs_diff(last.column))
}
