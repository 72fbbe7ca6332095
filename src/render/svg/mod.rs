//! A still picture: the board, the trail, row and column numbers, the glued edges and a legend.

mod cells;
mod rulers;
mod window;

use std::fmt::{self, Display, Formatter};

use self::window::Window;
use super::escape::Escaped;
use super::labels::edge_letter;
use super::sprite::{Colour, Sprite, check_size, edge_line};
use crate::driver::Replay;
use crate::model::{Direction, Error, GluedEdge, Part, Position, Puzzle};

/// Sizes in pixels.
const MARGIN: f64 = 36.0;
const HEADING: f64 = 44.0;
const LEGEND_LINE: f64 = 24.0;
/// The space beside the board for the arrows and letters of glued edges.
const EDGE_ROOM: f64 = 28.0;
const LONGEST_SIDE: f64 = 1200.0;
const LARGEST_CELL: f64 = 28.0;
/// The cells of a tiny map are enlarged until it is this long, to leave room for the arrows along a cube's edges.
const SHORTEST_SIDE: f64 = 280.0;
const MIN_WIDTH: f64 = 470.0;
/// The markers of the start and the current position keep this radius, to be found on a large map.
const SMALLEST_MARK: f64 = 7.0;

/// A picture of the board as it stands, with the trail so far, under this `title`.
///
/// Rows and columns are numbered as the puzzle's answer counts them. A large board that is mostly bare
/// is cropped to the trail, the boxes and the inner walls. The title may be any text.
///
/// ```
/// let mut replay = gridjump::Replay::new("#####\n#@O.#\n#####\n\n>>", Default::default())?;
/// replay.advance_to(1);
/// assert!(gridjump::render::svg(&replay, "One push")?.contains("step 1 of 2, score 103"));
/// # Ok::<(), gridjump::Error>(())
/// ```
///
/// # Errors
/// If the board has more than 1,000 rows or columns.
pub fn svg(replay: &Replay, title: &str) -> Result<String, Error> {
    check_size(replay)?;
    Ok(Drawing::new(replay, title).to_string())
}

struct Drawing<'a> {
    replay: &'a Replay,
    title: &'a str,
    edges: Vec<[GluedEdge; 2]>,
    window: Window,
    /// Pixels along a cell. It is a whole number, so that no gaps show between rows.
    cell: f64,
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let replay = self.replay;
        let [board_width, board_height] =
            [self.window.columns(), self.window.rows()].map(|cells| cells.len() as f64 * self.cell);
        let edge_room = if self.edges.is_empty() { 0.0 } else { EDGE_ROOM };
        let top = HEADING + MARGIN + edge_room;
        let legend_top = top + board_height + MARGIN;
        let width = (board_width + 2.0 * (MARGIN + edge_room)).max(MIN_WIDTH);
        let height = legend_top + LEGEND_LINE * if self.edges.is_empty() { 1.5 } else { 2.5 };
        let (step, steps) = (replay.steps_taken(), replay.steps_taken() + replay.len());
        let (puzzle, part, score) = (replay.puzzle(), replay.part(), replay.score());

        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{text}">
<title>{title}</title>
<rect width="100%" height="100%" fill="{background}"/>
<text x="{MARGIN}" y="24" font-size="16" font-weight="bold">{title}</text>
<text x="{MARGIN}" y="{HEADING}">{puzzle}, part {part}, step {step} of {steps}, score {score}{cropped}</text>
<g transform="translate({left} {top})">"#,
            title = Escaped(self.title),
            cropped = if self.window == Window::whole(replay) { "" } else { " (cropped)" },
            text = Colour::WALL,
            background = Colour::BACKGROUND,
            left = ((width - board_width) / 2.0).floor(),
        )?;
        self.board(f)?;
        rulers::draw(f, puzzle, &self.window, self.cell, edge_room)?;
        self.glued_edges(f)?;
        writeln!(f, "</g>\n<g transform=\"translate({MARGIN} {legend_top})\">")?;
        self.legend(f)?;
        writeln!(f, "</g>\n</svg>")
    }
}

impl<'a> Drawing<'a> {
    fn new(replay: &'a Replay, title: &'a str) -> Self {
        let window = Window::of(replay);
        let across = window.longer_side() as f64;
        let cell = (LONGEST_SIDE / across).clamp(1.0, LARGEST_CELL).max(SHORTEST_SIDE / across).floor();
        Self { replay, title, edges: replay.glued_edges(), window, cell }
    }

    fn board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let row = |row| {
            self.window.columns().map(|column| Sprite::at(self.replay, Position { row, column })).collect()
        };
        let rows: Vec<Vec<Sprite>> = self.window.rows().map(row).collect();
        writeln!(f, r#"<g class="board" transform="scale({})">"#, self.cell)?;
        cells::draw(f, &rows)?;
        self.face_outlines(f)?;
        let (radius, here) = ((SMALLEST_MARK / self.cell).max(cells::MARK_RADIUS), self.replay.location());
        cells::mark_start(f, self.window.place(self.replay.start()), radius)?;
        cells::mark_here(f, self.window.place(here), Sprite::at(self.replay, here), radius)?;
        writeln!(f, "</g>")
    }

    /// Outlines the six faces of a cube, so that the folds between them show.
    fn face_outlines(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(cube) = self.replay.cube() else { return Ok(()) };
        let (rows, columns) = (self.window.rows(), self.window.columns());
        write!(
            f,
            r#"<path fill="none" stroke="{}" stroke-width="{:.3}" d=""#,
            Colour::WALL,
            1.0 / self.cell
        )?;
        for &corner in cube.corners() {
            let Position { row: top, column: left } = corner;
            let (bottom, right) = (top + cube.side() - 1, left + cube.side() - 1);
            if top >= rows.end || bottom < rows.start || left >= columns.end || right < columns.start {
                continue;
            }
            let (near, far) =
                (self.window.place(corner), self.window.place(Position { row: bottom, column: right }));
            let (x1, y1, x2, y2) = (near.column, near.row, far.column + 1, far.row + 1);
            // The path goes round the visible part of the face, and skips each side that is cropped off.
            let is_visible = [
                rows.contains(&top),
                columns.contains(&right),
                rows.contains(&bottom),
                columns.contains(&left),
            ];
            write!(f, "M{x1} {y1}")?;
            for (is_visible, (x, y)) in is_visible.into_iter().zip([(x2, y1), (x2, y2), (x1, y2), (x1, y1)]) {
                write!(f, "{}{x} {y}", if is_visible { 'L' } else { 'M' })?;
            }
        }
        writeln!(f, r#""/>"#)
    }

    /// Draws an arrow and a letter beside each edge. Arrows of one colour lie tip to tip when folded.
    fn glued_edges(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (pair, edges) in self.edges.iter().enumerate() {
            let (colour, letter) = (Colour::of_edges(pair), edge_letter(pair));
            for edge in edges.iter().filter_map(|edge| self.window.clip(edge)) {
                let line = |gap: f64, inset: f64| {
                    edge_line(&edge, gap / self.cell, inset / self.cell)
                        .map(|end| end.map(|at| (at * self.cell).round()))
                };
                // Arrows stop short of the corners, where two may meet.
                let ([[x1, y1], _], [_, [x2, y2]]) = (line(7.0, 10.0), line(7.0, 18.0));
                let [[x3, y3], [x4, y4]] = line(20.0, 0.0);
                let turn = 90 * edge.along as usize;
                writeln!(
                    f,
                    r#"<g fill="{colour}"><path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" stroke-width="4"/><path d="M6 0l-12 -6v12z" transform="translate({x2} {y2}) rotate({turn})"/><text x="{x}" y="{y}" dy="5" text-anchor="middle" font-size="15" font-weight="bold">{letter}</text></g>"#,
                    x = (x3 + x4) / 2.0,
                    y = (y3 + y4) / 2.0,
                )?;
            }
        }
        Ok(())
    }

    fn legend(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use Sprite::{Floor, LeftHalf, RightHalf, Robot, Trail, Visited, Walker, Wall};
        let a_box: &[Sprite] =
            if self.replay.part() == Part::One { &[Sprite::Box] } else { &[LeftHalf, RightHalf] };
        let entries: &[(&str, &[Sprite])] = match self.replay.puzzle() {
            Puzzle::Warehouse => &[
                ("wall", &[Wall]),
                ("box", a_box),
                ("visited", &[Visited]),
                ("start", &[Floor]),
                ("robot", &[Robot]),
            ],
            Puzzle::MonkeyMap => &[
                ("wall", &[Wall]),
                ("last facing", &[Trail(Direction::Right)]),
                ("start", &[Floor]),
                ("now", &[Walker(Direction::Right)]),
            ],
        };
        let (mut x, corner) = (0, Position { row: 0, column: 0 });
        for &(label, swatch) in entries {
            writeln!(f, r#"<g transform="translate({x} 0) scale(16)">"#)?;
            cells::draw(f, &[swatch.to_vec()])?;
            match swatch[0] {
                Floor => cells::mark_start(f, corner, cells::MARK_RADIUS)?,
                Robot | Walker(_) => cells::mark_here(f, corner, swatch[0], cells::MARK_RADIUS)?,
                _ => {}
            }
            x += 16 * swatch.len() + 6;
            writeln!(f, r#"</g><text x="{x}" y="13">{label}</text>"#)?;
            x += 7 * label.len() + 18;
        }
        if !self.edges.is_empty() {
            writeln!(
                f,
                r#"<text y="{}">Edges with the same letter are glued, arrow tip to arrow tip.</text>"#,
                LEGEND_LINE + 13.0
            )?;
        }
        Ok(())
    }
}
