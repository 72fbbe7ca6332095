//! A still picture: the board, the trail, the glued edges and a legend.

use std::fmt::{self, Display, Formatter};

use super::labels::edge_letter;
use super::sprite::{Ink, PALETTE, Sprite, check_size, edge_line, unit};
use crate::driver::Replay;
use crate::model::{Direction, Error, GluedEdge, Part, Position, Puzzle};

/// Sizes in pixels.
const MARGIN: f64 = 36.0;
const HEADING: f64 = 44.0;
const LEGEND_LINE: f64 = 24.0;
const LONGEST_SIDE: f64 = 1200.0;
const LARGEST_CELL: f64 = 28.0;
/// A map of a few cells gets larger ones, to leave room for the arrows along a cube's edges.
const SHORTEST_SIDE: f64 = 280.0;
const NARROWEST: f64 = 470.0;

/// The board as it stands, with the trail so far, under this `title`.
///
/// # Errors
/// If the board is too large to draw.
pub fn svg(replay: &Replay, title: &str) -> Result<String, Error> {
    check_size(replay)?;
    Ok(Drawing::new(replay, title).to_string())
}

struct Drawing<'a> {
    replay: &'a Replay,
    name: &'a str,
    edges: Vec<[GluedEdge; 2]>,
    /// Pixels along a cell. Whole, so that no seams show between rows.
    cell: f64,
}

struct Colour(usize);

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", PALETTE[self.0])
    }
}

fn colour(ink: Ink) -> Colour {
    Colour(ink as usize)
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let replay = self.replay;
        let (board_width, board_height) =
            (replay.width() as f64 * self.cell, replay.height() as f64 * self.cell);
        let legend_top = HEADING + board_height + 2.0 * MARGIN;
        let width = (board_width + 2.0 * MARGIN).max(NARROWEST);
        let height = legend_top + LEGEND_LINE * if self.edges.is_empty() { 1.5 } else { 2.5 };
        let name = self.name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let (step, steps) = (replay.steps_taken(), replay.steps_taken() + replay.len());
        let (puzzle, part, score, text) = (replay.puzzle(), replay.part(), replay.score(), colour(Ink::Wall));

        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{text}">
<title>{name}</title>
<rect width="100%" height="100%" fill="{paper}"/>
<text x="{MARGIN}" y="24" font-size="16" font-weight="bold">{name}</text>
<text x="{MARGIN}" y="{HEADING}">{puzzle}, part {part}, step {step} of {steps}, score {score}</text>
<g transform="translate({left} {top})">"#,
            paper = colour(Ink::Paper),
            left = ((width - board_width) / 2.0).floor(),
            top = HEADING + MARGIN,
        )?;
        self.board(f)?;
        self.glued_edges(f)?;
        writeln!(f, "</g>\n<g transform=\"translate({MARGIN} {legend_top})\">")?;
        self.legend(f)?;
        writeln!(f, "</g>\n</svg>")
    }
}

impl<'a> Drawing<'a> {
    fn new(replay: &'a Replay, name: &'a str) -> Self {
        let across = replay.width().max(replay.height()) as f64;
        let cell = (LONGEST_SIDE / across).clamp(1.0, LARGEST_CELL).max(SHORTEST_SIDE / across).floor();
        Self { replay, name, edges: replay.glued_edges(), cell }
    }

    fn board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let row = |row| {
            (0..self.replay.width()).map(|column| Sprite::at(self.replay, Position { row, column })).collect()
        };
        let rows: Vec<Vec<Sprite>> = (0..self.replay.height()).map(row).collect();
        writeln!(f, r#"<g transform="scale({})">"#, self.cell)?;
        sprites(f, &rows)?;
        self.folds(f)?;
        // The marks keep a size that can be found on a large map.
        let radius = (7.0 / self.cell).max(0.42);
        start_mark(f, self.replay.start(), radius)?;
        let here = self.replay.location();
        here_mark(f, here, rows[here.row][here.column], radius)?;
        writeln!(f, "</g>")
    }

    /// Outlines the six faces of a cube, so that the folds between them show.
    fn folds(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(side) = self.replay.cube_side() else { return Ok(()) };
        let mut outline = String::new();
        for row in (0..self.replay.height()).step_by(side) {
            for column in (0..self.replay.width()).step_by(side) {
                if Sprite::at(self.replay, Position { row, column }) != Sprite::Blank {
                    outline += &format!("M{column} {row}h{side}v{side}h-{side}z");
                }
            }
        }
        let (ink, line) = (colour(Ink::Wall), 1.0 / self.cell);
        path(f, &outline, format_args!(r#"fill="none" stroke="{ink}" stroke-width="{line:.3}""#))
    }

    /// An arrow and a letter beside each edge. Arrows of one colour lie tip to tip when folded.
    fn glued_edges(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (pair, edges) in self.edges.iter().enumerate() {
            let (ink, letter) = (Colour(Ink::Edges as usize + pair), edge_letter(pair));
            for edge in edges {
                let line = |gap: f64, inset: f64| {
                    edge_line(edge, gap / self.cell, inset / self.cell)
                        .map(|end| end.map(|at| (at * self.cell).round()))
                };
                // Arrows stop short of the corners, where two may meet.
                let ([[x1, y1], _], [_, [x2, y2]]) = (line(7.0, 10.0), line(7.0, 18.0));
                let [[x3, y3], [x4, y4]] = line(20.0, 0.0);
                let turn = 90 * edge.along as usize;
                writeln!(
                    f,
                    r#"<g fill="{ink}"><path d="M{x1} {y1}L{x2} {y2}" stroke="{ink}" stroke-width="4"/><path d="M6 0l-12 -6v12z" transform="translate({x2} {y2}) rotate({turn})"/><text x="{x}" y="{y}" dy="5" text-anchor="middle" font-size="15" font-weight="bold">{letter}</text></g>"#,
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
            sprites(f, &[swatch.to_vec()])?;
            match swatch[0] {
                Floor => start_mark(f, corner, 0.42)?,
                Robot | Walker(_) => here_mark(f, corner, swatch[0], 0.42)?,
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

/// Draws cells one unit square, as one path for each colour.
fn sprites(f: &mut Formatter<'_>, rows: &[Vec<Sprite>]) -> fmt::Result {
    for ink in [Ink::Floor, Ink::Visited, Ink::Wall] {
        let mut outline = String::new();
        for (y, row) in rows.iter().enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a.ground() == b.ground()) {
                if run[0].ground() == ink {
                    outline += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
                }
                x += run.len();
            }
        }
        path(f, &outline, format_args!(r#"fill="{}" shape-rendering="crispEdges""#, colour(ink)))?;
    }

    let (mut boxes, mut arrows) = (String::new(), String::new());
    for (y, row) in rows.iter().enumerate() {
        for (x, sprite) in row.iter().enumerate() {
            match sprite {
                Sprite::Box => boxes += &format!("M{x}.12 {y}.12h.76v.76h-.76z"),
                Sprite::LeftHalf => boxes += &format!("M{x}.12 {y}.12h1.76v.76h-1.76z"),
                Sprite::Trail(facing) => arrows += &format!("M{x} {y}{}", CHEVRONS[*facing as usize]),
                _ => {}
            }
        }
    }
    let line = r#"stroke-linejoin="round" stroke-linecap="round""#;
    path(
        f,
        &boxes,
        format_args!(
            r#"fill="{}" stroke="{}" stroke-width=".08" {line}"#,
            colour(Ink::Box),
            colour(Ink::BoxRim)
        ),
    )?;
    path(f, &arrows, format_args!(r#"fill="none" stroke="{}" stroke-width=".13" {line}"#, colour(Ink::Trail)))
}

/// By [`Direction`], from a cell's top left corner.
const CHEVRONS: [&str; 4] = [
    "m.35 .25l.3 .25l-.3 .25",
    "m.25 .35l.25 .3l.25 -.3",
    "m.65 .25l-.3 .25l.3 .25",
    "m.25 .65l.25 -.3l.25 .3",
];

fn path(f: &mut Formatter<'_>, outline: &str, style: fmt::Arguments) -> fmt::Result {
    if outline.is_empty() { Ok(()) } else { writeln!(f, r#"<path {style} d="{outline}"/>"#) }
}

fn start_mark(f: &mut Formatter<'_>, Position { row, column }: Position, radius: f64) -> fmt::Result {
    let (ink, line) = (colour(Ink::Here), radius / 4.0);
    writeln!(
        f,
        r#"<circle cx="{column}.5" cy="{row}.5" r="{radius:.2}" fill="none" stroke="{ink}" stroke-width="{line:.2}"/>"#
    )
}

fn here_mark(
    f: &mut Formatter<'_>,
    Position { row, column }: Position,
    sprite: Sprite,
    radius: f64,
) -> fmt::Result {
    write!(
        f,
        r#"<g transform="translate({column}.5 {row}.5) scale({radius:.2})"><circle r="1" fill="{}"/>"#,
        colour(Ink::Here)
    )?;
    if let Sprite::Walker(facing) = sprite {
        let [x, y] = unit(facing);
        write!(
            f,
            r#"<path d="M.7 0l-1.1 -.55v1.1z" transform="matrix({x} {y} {} {x} 0 0)" fill="{}"/>"#,
            -y,
            colour(Ink::Paper)
        )?;
    }
    writeln!(f, "</g>")
}
