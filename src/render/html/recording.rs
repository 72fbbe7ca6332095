//! Records a whole run as JSON. `player/run.js` declares the type of each field.
//!
//! Every string here is made of the puzzles' own symbols and of fixed words. None needs escaping, in
//! JSON or inside a `<script>` element.

use std::fmt::Display;

use crate::driver::Replay;
use crate::model::{Action, Cell, Direction, Error, ErrorKind, GluedEdge, Position, Puzzle, Step};
use crate::render::contacts::contacts;
use crate::render::labels::{describe_walk, edge_letter};

/// A browser still opens a recording of this size in a second or two.
const MAX_BYTES: usize = 16 << 20;

pub fn record(opened: &Replay) -> Result<String, Error> {
    let mut replay = opened.try_clone()?;
    replay.seek(0);
    let (puzzle, step_count) = (replay.puzzle(), replay.len());
    let mut recorder = Recorder { edges: replay.glued_edges(), replay };

    let step_zero = recorder.step("", Direction::Right, &[]);
    let mut json =
        format!(r#"{{"opensAt":{},{},"steps":[{step_zero}"#, opened.steps_taken(), recorder.board());
    // For a warehouse, this copy stays one step behind, to show the boxes and walls that each move met.
    let mut before = recorder.replay.try_clone()?;
    let mut start = before.location();
    while let Some(step) = recorder.replay.next() {
        let details = match puzzle {
            Puzzle::Warehouse => {
                before.advance_to(step.number - 1);
                recorder.push_details(&before, &step)
            }
            Puzzle::MonkeyMap => recorder.walk_details(start, &step),
        };
        start = step.position;
        json += ",";
        json += &recorder.step(step.action, step.facing, &details);
        if json.len() > MAX_BYTES {
            let message = format!(
                "the run is too large for a page: the limit is {} MiB, which holds {} of its {step_count} steps",
                MAX_BYTES >> 20,
                step.number - 1
            );
            return Err(Error::new(ErrorKind::TooLarge, message, None, Some(puzzle)));
        }
    }
    Ok(json + "]}")
}

struct Recorder {
    replay: Replay,
    edges: Vec<[GluedEdge; 2]>,
}

impl Recorder {
    /// The fields that describe the board, which must be at step 0.
    fn board(&self) -> String {
        let replay = &self.replay;
        let (puzzle, part, width, height) = (replay.puzzle(), replay.part(), replay.width(), replay.height());
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| Position { row, column }));
        let glyphs = self.glyphs(cells);
        let (origin, _) = puzzle.coordinates(Position { row: 0, column: 0 });
        format!(
            r#""puzzle":"{puzzle}","part":{part},"width":{width},"height":{height},"origin":{origin},"glyphs":"{glyphs}","net":{}"#,
            self.net().as_deref().unwrap_or("null")
        )
    }

    fn net(&self) -> Option<String> {
        let cube = self.replay.cube()?;
        let edges = array(self.edges.iter().enumerate().flat_map(|(pair, edges)| {
            edges.map(|GluedEdge { first, last, along, outward }| {
                format!(
                    r#"{{"letter":"{}","first":{},"last":{},"along":{},"outward":{}}}"#,
                    edge_letter(pair),
                    self.index(first),
                    self.index(last),
                    along as u8,
                    outward as u8
                )
            })
        }));
        let (side, corners) = (cube.side(), self.indices(cube.corners()));
        Some(format!(r#"{{"side":{side},"corners":{corners},"edges":{edges}}}"#))
    }

    /// The step just taken. A count is written as a string, because it may be too large for a JavaScript
    /// number to hold exactly. The score of a board that is small enough to draw always fits.
    fn step(&self, action: impl Display, facing: Direction, details: &[String]) -> String {
        let (cell, score) = (self.index(self.replay.location()), self.replay.score());
        let details = if details.is_empty() { String::new() } else { format!(",{{{}}}", details.join(",")) };
        format!(r#"["{action}",{cell},{},{score}{details}]"#, facing as u8)
    }

    /// What the move just made pressed against on the board `before` it, and the cells that it changed.
    fn push_details(&self, before: &Replay, step: &Step) -> Vec<String> {
        let (met, mut details) = (contacts(before, step.facing), Vec::new());
        debug_assert_eq!(step.blocked, !met.walls.is_empty());
        if step.blocked {
            details.push(format!(r#""walls":{}"#, self.indices(&met.walls)));
            if !met.boxes.is_empty() {
                details.push(format!(r#""stuck":{}"#, self.indices(&met.boxes)));
            }
        } else if step.pushed > 0 {
            let moved: Vec<_> = met.boxes.iter().map(|at| at.ahead(step.facing, 1)).collect();
            let emptied: Vec<_> =
                met.boxes.into_iter().filter(|&at| glyph(self.replay.cell(at)) == '.').collect();
            details.push(format!(
                r#""moved":{},"glyphs":"{}","emptied":{}"#,
                self.indices(&moved),
                self.glyphs(moved.iter().copied()),
                self.indices(&emptied)
            ));
        }
        details
    }

    /// The straight lines that the step just taken walked from `start`, and the wall that stopped it.
    fn walk_details(&self, start: Position, step: &Step) -> Vec<String> {
        let mut details = vec![format!(r#""text":"{}""#, describe_walk(step, &self.edges))];
        if let Action::Forward(_) = step.action {
            let starts = std::iter::once(start).chain(step.crossings.iter().map(|crossing| crossing.to));
            let ends = step.crossings.iter().map(|crossing| (crossing.from, crossing.heading));
            let lines = starts.zip(ends.chain([(step.position, step.facing)]));
            let lines = lines
                .map(|(first, (last, facing))| array([self.index(first), self.index(last), facing as usize]));
            details.push(format!(r#""lines":{}"#, array(lines)));
        }
        details.extend(step.wall.map(|wall| format!(r#""walls":{}"#, self.indices(&[wall]))));
        details.extend(step.is_blocked_at_edge().then(|| r#""blockedAtEdge":true"#.into()));
        details
    }

    /// The page numbers cells row after row.
    fn index(&self, Position { row, column }: Position) -> usize {
        row * self.replay.width() + column
    }

    fn indices(&self, cells: &[Position]) -> String {
        array(cells.iter().map(|&at| self.index(at)))
    }

    fn glyphs(&self, cells: impl Iterator<Item = Position>) -> String {
        cells.map(|at| glyph(self.replay.cell(at))).collect()
    }
}

/// The page draws the robot, the walker and the trail itself, so their cells are recorded as open.
fn glyph(cell: Cell) -> char {
    if matches!(cell, Cell::Robot | Cell::Walked(_)) { '.' } else { cell.glyph() }
}

fn array(items: impl IntoIterator<Item: Display>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}
