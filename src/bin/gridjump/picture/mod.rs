//! Pictures of a run. Both kinds draw the same [`Sprite`]s in the same colours.

mod gif;
mod svg;

use std::path::Path;

use gridjump::{Direction, GluedEdge, Position, Replay};

use crate::failure::Failure;
use crate::{board, names};

/// Beyond this many cells along either side, a cell is too small to see and the file too large to open.
const MOST_CELLS_ACROSS: usize = 1000;

#[derive(Clone, Copy)]
pub enum Kind {
    Svg,
    Gif,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self, Failure> {
        match path.extension().unwrap_or_default() {
            extension if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            extension if extension.eq_ignore_ascii_case("gif") => Ok(Self::Gif),
            _ => Err(Failure::Usage(format!(
                "{}: unknown picture type; end it in .svg or .gif",
                names::display(path)
            ))),
        }
    }

    /// The file for `replay`, which has not begun, up to `step`. `name` is the input's.
    pub fn draw(self, mut replay: Replay, step: usize, name: &str) -> Result<Vec<u8>, Failure> {
        let (width, height) = (replay.width(), replay.height());
        if width.max(height) > MOST_CELLS_ACROSS {
            return Err(Failure::Fatal(format!(
                "{name}: the map is too large to draw: {width} x {height} cells, and the limit is {MOST_CELLS_ACROSS} each way"
            )));
        }
        match self {
            Self::Gif => gif::animate(replay, step)
                .map_err(|error| Failure::Fatal(format!("cannot encode the GIF: {error}"))),
            Self::Svg => {
                let start = replay.location();
                board::advance_to(&mut replay, step);
                Ok(svg::Drawing::new(&replay, start, name).to_string().into_bytes())
            }
        }
    }
}

/// What one cell looks like.
#[derive(Clone, Copy, PartialEq)]
enum Sprite {
    Blank,
    Floor,
    /// Floor that the robot has been on.
    Visited,
    Wall,
    Box,
    LeftHalf,
    RightHalf,
    Robot,
    Trail(Direction),
    Walker(Direction),
}

impl Sprite {
    fn at(replay: &Replay, position: Position) -> Self {
        match replay.glyph(position) {
            '.' if replay.visited(position) => Self::Visited,
            '.' => Self::Floor,
            '#' => Self::Wall,
            'O' => Self::Box,
            '[' => Self::LeftHalf,
            ']' => Self::RightHalf,
            '@' => Self::Robot,
            glyph => match Direction::ALL.into_iter().find(|direction| direction.arrow() == glyph) {
                Some(facing) if position == replay.location() => Self::Walker(facing),
                Some(facing) => Self::Trail(facing),
                None => Self::Blank,
            },
        }
    }

    /// What lies under its figure, if it has one.
    fn ground(self) -> Ink {
        match self {
            Self::Blank => Ink::Paper,
            Self::Wall => Ink::Wall,
            Self::Floor | Self::Box | Self::LeftHalf | Self::RightHalf => Ink::Floor,
            Self::Visited | Self::Robot | Self::Trail(_) | Self::Walker(_) => Ink::Visited,
        }
    }
}

/// An index into [`PALETTE`].
#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Paper,
    Floor,
    Visited,
    Wall,
    Box,
    BoxRim,
    Trail,
    Here,
    /// The first of seven, one for each pair of glued edges.
    Edges,
}

const PALETTE: [u32; 15] = [
    0xffffff, 0xf1eee7, 0xbfe0f5, 0x414b5a, 0xeab258, 0x9a6414, 0x1767a8, 0xe0242f, //
    0xd55e00, 0x009e73, 0x7b3fc4, 0xc79a00, 0xd6409f, 0x00a0c6, 0x6b4a2b,
];

/// The ends of a glued edge as `[x, y]` in cells, moved `gap` out from the map and `inset` shorter.
fn edge_line(edge: &GluedEdge, gap: f64, inset: f64) -> [[f64; 2]; 2] {
    let ([out_x, out_y], [along_x, along_y]) = (unit(edge.outward), unit(edge.along));
    [(edge.first, inset - 0.5), (edge.last, 0.5 - inset)].map(|(Position { row, column }, along)| {
        let out = 0.5 + gap;
        [
            column as f64 + 0.5 + out * out_x + along * along_x,
            row as f64 + 0.5 + out * out_y + along * along_y,
        ]
    })
}

fn unit(direction: Direction) -> [f64; 2] {
    [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][direction as usize]
}
