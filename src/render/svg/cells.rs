//! Draws the cells of a board, in coordinates where each is one unit square.
//!
//! XML parsers limit the length of an attribute, so a large board cannot be one path. They also limit the
//! number of elements, so it cannot be an element for each cell. Each row therefore has a path for each colour.

use std::fmt::{self, Formatter};

use crate::model::{Direction, Position};
use crate::render::sprite::{Colour, Sprite, unit};

/// The radius of a marker that fits inside its cell.
pub const MARK_RADIUS: f64 = 0.42;
/// A figure, which is a box or an arrow, takes some 30 bytes and is slow to draw. A board with more
/// figures than this gets plain squares, which take at most 6 bytes each.
const MAX_FIGURES: usize = 100_000;

pub fn draw(f: &mut Formatter<'_>, rows: &[Vec<Sprite>]) -> fmt::Result {
    let figures = rows.iter().flatten().filter(|&&sprite| box_outline(sprite).or(chevron(sprite)).is_some());
    if figures.count() > MAX_FIGURES {
        return squares(f, rows, Sprite::solid_colour);
    }
    squares(f, rows, Sprite::background)?;
    let line = r#"stroke-linejoin="round" stroke-linecap="round""#;
    let (fill, rim, trail) = (Colour::BOX, Colour::BOX_RIM, Colour::TRAIL);
    layer(f, format_args!(r#"fill="{fill}" stroke="{rim}" stroke-width=".08" {line}"#), rows, |y, row| {
        outlines(y, row, box_outline)
    })?;
    layer(f, format_args!(r#"fill="none" stroke="{trail}" stroke-width=".13" {line}"#), rows, |y, row| {
        outlines(y, row, chevron)
    })
}

/// Draws each run of cells of one colour as a line one cell thick: the walls of `.##..#` are `m1 0h2m2 0h1`.
fn squares(f: &mut Formatter<'_>, rows: &[Vec<Sprite>], colour_of: fn(Sprite) -> Colour) -> fmt::Result {
    for colour in [Colour::FLOOR, Colour::VISITED, Colour::WALL, Colour::BOX, Colour::MARKER] {
        layer(
            f,
            format_args!(r#"fill="none" stroke="{colour}" shape-rendering="crispEdges""#),
            rows,
            |y, row| {
                let (mut lines, mut skipped) = (String::new(), 0);
                for run in row.chunk_by(|&a, &b| (colour_of(a) == colour) == (colour_of(b) == colour)) {
                    match run.len() {
                        length if colour_of(run[0]) != colour => skipped = length,
                        length if lines.is_empty() => lines = format!("M{skipped} {y}.5h{length}"),
                        length => lines += &format!("m{skipped} 0h{length}"),
                    }
                }
                lines
            },
        )?;
    }
    Ok(())
}

/// Writes a group in one `style`, with a `path` for each row. Empty paths and empty groups are left out.
fn layer(
    f: &mut Formatter<'_>,
    style: fmt::Arguments,
    rows: &[Vec<Sprite>],
    path: impl Fn(usize, &[Sprite]) -> String,
) -> fmt::Result {
    let mut paths = rows.iter().enumerate().map(|(y, row)| path(y, row)).filter(|d| !d.is_empty()).peekable();
    if paths.peek().is_none() {
        return Ok(());
    }
    writeln!(f, "<g {style}>")?;
    paths.try_for_each(|d| writeln!(f, r#"<path d="{d}"/>"#))?;
    writeln!(f, "</g>")
}

/// The path data of the figures in row `y`. `figure` gives a path relative to its cell's top left corner.
fn outlines(y: usize, row: &[Sprite], figure: fn(Sprite) -> Option<&'static str>) -> String {
    row.iter().enumerate().filter_map(|(x, &sprite)| Some(format!("M{x} {y}{}", figure(sprite)?))).collect()
}

fn box_outline(sprite: Sprite) -> Option<&'static str> {
    match sprite {
        Sprite::Box => Some("m.12 .12h.76v.76h-.76z"),
        Sprite::LeftHalf => Some("m.12 .12h1.76v.76h-1.76z"),
        _ => None,
    }
}

fn chevron(sprite: Sprite) -> Option<&'static str> {
    match sprite {
        Sprite::Trail(Direction::Right) => Some("m.35 .25l.3 .25l-.3 .25"),
        Sprite::Trail(Direction::Down) => Some("m.25 .35l.25 .3l.25 -.3"),
        Sprite::Trail(Direction::Left) => Some("m.65 .25l-.3 .25l.3 .25"),
        Sprite::Trail(Direction::Up) => Some("m.25 .65l.25 -.3l.25 .3"),
        _ => None,
    }
}

/// Marks the start with a ring.
pub fn mark_start(f: &mut Formatter<'_>, Position { row, column }: Position, radius: f64) -> fmt::Result {
    let (colour, line) = (Colour::MARKER, radius / 4.0);
    writeln!(
        f,
        r#"<circle cx="{column}.5" cy="{row}.5" r="{radius:.2}" fill="none" stroke="{colour}" stroke-width="{line:.2}"/>"#
    )
}

/// Marks the current position with a disc, which has an arrow for a walker's facing.
pub fn mark_here(
    f: &mut Formatter<'_>,
    Position { row, column }: Position,
    sprite: Sprite,
    radius: f64,
) -> fmt::Result {
    let (colour, background) = (Colour::MARKER, Colour::BACKGROUND);
    write!(
        f,
        r#"<g transform="translate({column}.5 {row}.5) scale({radius:.2})"><circle r="1" fill="{colour}"/>"#
    )?;
    if let Sprite::Walker(facing) = sprite {
        let ([x, y], [right_x, right_y]) = (unit(facing), unit(facing.clockwise()));
        write!(
            f,
            r#"<path d="M.7 0l-1.1 -.55v1.1z" transform="matrix({x} {y} {right_x} {right_y} 0 0)" fill="{background}"/>"#
        )?;
    }
    writeln!(f, "</g>")
}
