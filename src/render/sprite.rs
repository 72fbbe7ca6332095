//! The [`Sprite`]s and colours that SVG and GIF both draw, and the size limit of every picture.

use std::fmt;

use crate::driver::Replay;
use crate::model::{Cell, Direction, Error, ErrorKind, GluedEdge, Position};

/// Beyond this many cells along either side, a cell is too small to see and the file too large to open.
const MAX_CELLS_ACROSS: usize = 1000;

pub fn check_size(replay: &Replay) -> Result<(), Error> {
    let (width, height) = (replay.width(), replay.height());
    if width.max(height) <= MAX_CELLS_ACROSS {
        return Ok(());
    }
    let message = format!(
        "the map is too large to draw: {width} x {height} cells, and the limit is {MAX_CELLS_ACROSS} each way"
    );
    Err(Error::new(ErrorKind::TooLarge, message, None, Some(replay.puzzle())))
}

/// What one cell looks like.
#[derive(Clone, Copy, PartialEq)]
pub enum Sprite {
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
    pub fn at(replay: &Replay, position: Position) -> Self {
        match replay.cell(position) {
            Cell::Blank => Self::Blank,
            Cell::Open if replay.visited(position) => Self::Visited,
            Cell::Open => Self::Floor,
            Cell::Wall => Self::Wall,
            Cell::Box => Self::Box,
            Cell::LeftHalf => Self::LeftHalf,
            Cell::RightHalf => Self::RightHalf,
            Cell::Robot => Self::Robot,
            Cell::Walked(facing) if position == replay.location() => Self::Walker(facing),
            Cell::Walked(facing) => Self::Trail(facing),
        }
    }

    /// The colour of the cell behind its box, disc or arrow.
    pub fn background(self) -> Colour {
        match self {
            Self::Blank => Colour::BACKGROUND,
            Self::Wall => Colour::WALL,
            Self::Floor | Self::Box | Self::LeftHalf | Self::RightHalf => Colour::FLOOR,
            Self::Visited | Self::Robot | Self::Trail(_) | Self::Walker(_) => Colour::VISITED,
        }
    }

    /// The colour of the whole cell, when it is too small for a box, disc or arrow.
    pub fn solid_colour(self) -> Colour {
        match self {
            Self::Box | Self::LeftHalf | Self::RightHalf => Colour::BOX,
            Self::Robot | Self::Walker(_) => Colour::MARKER,
            _ => self.background(),
        }
    }
}

/// A colour, as its index in [`PALETTE`]. It displays as `#rrggbb`.
#[derive(Clone, Copy, PartialEq)]
pub struct Colour(pub u8);

impl Colour {
    pub const BACKGROUND: Self = Self(0);
    pub const FLOOR: Self = Self(1);
    pub const VISITED: Self = Self(2);
    pub const WALL: Self = Self(3);
    pub const BOX: Self = Self(4);
    pub const BOX_RIM: Self = Self(5);
    pub const TRAIL: Self = Self(6);
    /// The robot, the walker and the ring at the start.
    pub const MARKER: Self = Self(7);

    /// The colour of one of the seven pairs of glued edges.
    pub fn of_edges(pair: usize) -> Self {
        Self(8 + pair as u8)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", PALETTE[usize::from(self.0)])
    }
}

pub const PALETTE: [u32; 15] = [
    0xffffff, 0xf1eee7, 0xbfe0f5, 0x414b5a, 0xeab258, 0x9a6414, 0x1767a8, 0xe0242f, //
    0xd55e00, 0x009e73, 0x7b3fc4, 0xc79a00, 0xd6409f, 0x00a0c6, 0x6b4a2b,
];

/// The ends of a glued edge as `[x, y]` in cells. The line lies `gap` outside the map, and stops
/// `inset` short of each corner.
pub fn edge_line(edge: &GluedEdge, gap: f64, inset: f64) -> [[f64; 2]; 2] {
    let ([out_x, out_y], [along_x, along_y]) = (unit(edge.outward), unit(edge.along));
    [(edge.first, inset - 0.5), (edge.last, 0.5 - inset)].map(|(Position { row, column }, along)| {
        let out = 0.5 + gap;
        [
            column as f64 + 0.5 + out * out_x + along * along_x,
            row as f64 + 0.5 + out * out_y + along * along_y,
        ]
    })
}

/// One step towards `direction`, as `[x, y]`.
pub fn unit(direction: Direction) -> [f64; 2] {
    let (rows, columns) = direction.step();
    [columns as f64, rows as f64]
}
