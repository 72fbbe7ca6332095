//! Draws cells one unit square.
//!
//! XML readers limit both the length of an attribute and the number of elements, so a picture can be
//! neither one path nor an element for each cell. Each row has a path for each colour.

use std::fmt::{self, Formatter};

use crate::model::{Direction, Position};
use crate::render::sprite::{Ink, Sprite, unit};

/// Of a mark that fits its cell.
pub const MARK_RADIUS: f64 = 0.42;
/// A figure takes some 30 bytes and is slow to draw. A board with more gets plain squares, of at most 6.
const MOST_FIGURES: usize = 100_000;

pub fn draw(f: &mut Formatter<'_>, rows: &[Vec<Sprite>]) -> fmt::Result {
    let figures = rows.iter().flatten().filter(|&&sprite| box_outline(sprite).or(chevron(sprite)).is_some());
    if figures.count() > MOST_FIGURES {
        return squares(f, rows, Sprite::plain);
    }
    squares(f, rows, Sprite::ground)?;
    let line = r#"stroke-linejoin="round" stroke-linecap="round""#;
    let (fill, rim, trail) = (Ink::Box, Ink::BoxRim, Ink::Trail);
    layer(f, format_args!(r#"fill="{fill}" stroke="{rim}" stroke-width=".08" {line}"#), rows, |y, row| {
        outlines(y, row, box_outline)
    })?;
    layer(f, format_args!(r#"fill="none" stroke="{trail}" stroke-width=".13" {line}"#), rows, |y, row| {
        outlines(y, row, chevron)
    })
}

/// A run of cells of one colour is a line one cell thick: the walls of `.##..#` are `m1 0h2m2 0h1`.
fn squares(f: &mut Formatter<'_>, rows: &[Vec<Sprite>], ink_of: fn(Sprite) -> Ink) -> fmt::Result {
    for ink in [Ink::Floor, Ink::Visited, Ink::Wall, Ink::Box, Ink::Here] {
        layer(
            f,
            format_args!(r#"fill="none" stroke="{ink}" shape-rendering="crispEdges""#),
            rows,
            |y, row| {
                let (mut lines, mut skipped) = (String::new(), 0);
                for run in row.chunk_by(|&a, &b| (ink_of(a) == ink) == (ink_of(b) == ink)) {
                    match run.len() {
                        length if ink_of(run[0]) != ink => skipped = length,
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

/// A group in one `style`, of each row's `path`. Nothing is written for what is empty.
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

/// The figures of row `y`. A `figure` is a path from its cell's top left corner.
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

/// A ring.
pub fn mark_start(f: &mut Formatter<'_>, Position { row, column }: Position, radius: f64) -> fmt::Result {
    let (ink, line) = (Ink::Here, radius / 4.0);
    writeln!(
        f,
        r#"<circle cx="{column}.5" cy="{row}.5" r="{radius:.2}" fill="none" stroke="{ink}" stroke-width="{line:.2}"/>"#
    )
}

/// A disc, with an arrow for a walker's facing.
pub fn mark_here(
    f: &mut Formatter<'_>,
    Position { row, column }: Position,
    sprite: Sprite,
    radius: f64,
) -> fmt::Result {
    let (ink, paper) = (Ink::Here, Ink::Paper);
    write!(
        f,
        r#"<g transform="translate({column}.5 {row}.5) scale({radius:.2})"><circle r="1" fill="{ink}"/>"#
    )?;
    if let Sprite::Walker(facing) = sprite {
        let ([x, y], [right_x, right_y]) = (unit(facing), unit(facing.clockwise()));
        write!(
            f,
            r#"<path d="M.7 0l-1.1 -.55v1.1z" transform="matrix({x} {y} {right_x} {right_y} 0 0)" fill="{paper}"/>"#
        )?;
    }
    writeln!(f, "</g>")
}
