//! Draws both sides of the edge that a step of a monkey map crosses, or fails to cross because of a wall.
//!
//! The two sides may be far apart on the map, so each gets a small board of its own:
//!
//! ```text
//!   1 2    face 2, from row 6, column 144:    face 5, from row 141, column 94:
//!   3      .......B                           .......B
//! 4 5      >>>>>>>B                           ......@B
//! 6        .......B                           .......B
//! ```

use anstyle::AnsiColor;

use super::screen::window;
use crate::driver::Replay;
use crate::model::{Cell, Direction, Position, Puzzle, Step};
use crate::render::labels::{self, facing_word};

/// The most rows and columns that are shown of each side.
const ROWS: usize = 9;
const COLUMNS: usize = 25;
/// The lines besides the rows of the map: two of text, a heading, the edge and a blank line.
const OTHER_LINES: usize = 5;
const WALKER: char = '@';

/// A tile at the edge of the map, and the direction in which that edge lies.
#[derive(Clone, Copy)]
struct EdgeTile {
    tile: Position,
    outward: Direction,
}

/// Returns `None` if `step` meets no edge. `after` has just taken it.
pub fn draw(after: &Replay, step: &Step, room: usize, coloured: bool) -> Option<Vec<String>> {
    let wall = step.wall.filter(|_| step.is_blocked_at_edge());
    let (from, beyond) = match (wall, step.crossings.last()) {
        (Some(wall), _) => (EdgeTile { tile: step.position, outward: step.facing }, wall),
        (None, Some(crossing)) => (EdgeTile { tile: crossing.from, outward: crossing.heading }, crossing.to),
        (None, None) => return None,
    };
    let pairs = after.glued_edges().into_iter().enumerate();
    let (letter, far_outward) = (pairs.flat_map(|(pair, [a, b])| [(pair, a, b), (pair, b, a)]))
        .find(|(_, near, _)| near.is_crossed_from(from.tile, from.outward))
        .map(|(pair, _, far)| (labels::edge_letter(pair), far.outward))
        .unzip();
    // A flat map has no glued edges: the walker comes back in from the opposite side.
    let to = EdgeTile { tile: beyond, outward: far_outward.unwrap_or(from.outward.reversed()) };

    let edge = letter.map_or("the edge of the map".into(), |letter| format!("edge {letter}"));
    let verb = if wall.is_some() { "is blocked by a wall beyond" } else { "crosses" };
    let mut lines = vec![
        format!("Part {}, step {}, {}, {verb} {edge}.", after.part(), step.number, step.action),
        format!(
            "After it, it should be as below, with the walker ({WALKER}) facing {}:",
            facing_word(step.facing)
        ),
    ];
    let rows = room.saturating_sub(OTHER_LINES).clamp(3, ROWS);
    let mut blocks = Vec::from_iter(after.cube_side().map(|side| net(after, side)));
    blocks.extend([from, to].map(|side| board(after, side, letter, rows)));
    let red = AnsiColor::BrightRed.on_default().bold();
    let walker = if coloured { format!("{red}{WALKER}{red:#}") } else { WALKER.into() };
    lines.extend(side_by_side(&blocks).map(|line| line.replace(WALKER, &walker)));
    lines.push(String::new());
    Some(lines)
}

/// The top left tile of each face, in reading order.
fn faces(map: &Replay, side: usize) -> Vec<Position> {
    let rows = (0..map.height()).step_by(side);
    let corners =
        rows.flat_map(|row| (0..map.width()).step_by(side).map(move |column| Position { row, column }));
    corners.filter(|&corner| map.cell(corner) != Cell::Blank).collect()
}

/// The net, with its faces numbered in reading order, as the puzzle numbers them.
fn net(map: &Replay, side: usize) -> Vec<String> {
    let mut lines = vec![String::new(); map.height() / side];
    for (number, corner) in (1..).zip(faces(map, side)) {
        let line = &mut lines[corner.row / side];
        *line = format!("{line:indent$}{number}", indent = 2 * (corner.column / side));
    }
    [vec!["net:".into()], lines].concat()
}

/// A heading, and the tiles near `side`, with a line along the edge.
fn board(
    map: &Replay,
    EdgeTile { tile, outward }: EdgeTile,
    letter: Option<char>,
    most_rows: usize,
) -> Vec<String> {
    let (mut rows, mut columns, mut name) = (0..map.height(), 0..map.width(), String::new());
    if let Some(side) = map.cube_side() {
        let corner = Position { row: tile.row / side * side, column: tile.column / side * side };
        (rows, columns) = (corner.row..corner.row + side, corner.column..corner.column + side);
        name = format!("face {}, ", 1 + faces(map, side).iter().take_while(|&&face| face != corner).count());
    }
    match outward {
        Direction::Right => columns.end = tile.column + 1,
        Direction::Down => rows.end = tile.row + 1,
        Direction::Left => columns.start = tile.column,
        Direction::Up => rows.start = tile.row,
    }
    let (rows, columns) = (window(rows, tile.row, most_rows), window(columns, tile.column, COLUMNS));

    let glyph = |at| if at == map.location() { WALKER } else { map.glyph(at) };
    let row = |row| columns.clone().map(|column| glyph(Position { row, column })).collect();
    let mut lines: Vec<String> = rows.clone().map(row).collect();
    let mark = letter.unwrap_or(if outward.is_vertical() { '-' } else { '|' });
    match outward {
        Direction::Right => lines.iter_mut().for_each(|line| line.push(mark)),
        Direction::Down => lines.push(mark.to_string().repeat(columns.len())),
        Direction::Left => lines.iter_mut().for_each(|line| line.insert(0, mark)),
        Direction::Up => lines.insert(0, mark.to_string().repeat(columns.len())),
    }
    let (top, left) = Puzzle::MonkeyMap.coordinates(Position { row: rows.start, column: columns.start });
    [vec![format!("{name}from row {top}, column {left}:")], lines].concat()
}

/// Joins blocks of ASCII lines from left to right.
fn side_by_side(blocks: &[Vec<String>]) -> impl Iterator<Item = String> {
    const GAP: usize = 3;
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(|row| {
        let padded = blocks.iter().map(|block| {
            let width = block.iter().map(String::len).max().unwrap_or(0) + GAP;
            format!("{:width$}", block.get(row).map_or("", String::as_str))
        });
        padded.collect::<String>().trim_end().to_owned()
    })
}
