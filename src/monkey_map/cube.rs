//! A folded net as a walker sees it, in which every edge is crossed in the same way.
//!
//! A *view* is a face and a facing. In a view, a tile is known by how many tiles lie `ahead` of it, and
//! by how far `across` it is from the walker's left. On a face of side 3, as `ahead,across`:
//!
//! ```text
//!   facing right          facing down
//!   2,0  1,0  0,0         2,2  2,1  2,0
//!   2,1  1,1  0,1         1,2  1,1  1,0
//!   2,2  1,2  0,2         0,2  0,1  0,0
//! ```
//!
//! A right turn takes `ahead,across` to `2 - across,ahead`, and a left turn to `across,2 - ahead`.
//! Folding never mirrors, so a step over an edge keeps `across`: from `0,1` it lands on `2,1` of
//! another view. All the wrap targets and facing changes of a part are thus a table of 24 views.

use super::walker::Walker;
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::model::{GluedEdge, Part, PerPart, Position};

pub const FACES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// Faces are numbered in reading order on the page.
    pub face: u8,
    pub facing: Direction,
}

impl View {
    pub const COUNT: usize = FACES * Direction::ALL.len();

    pub const ALL: [Self; Self::COUNT] = {
        let mut all = [Self { face: 0, facing: Right }; Self::COUNT];
        let mut index = 0;
        while index < Self::COUNT {
            all[index] = Self { face: index as u8 / 4, facing: Direction::from_index(index) };
            index += 1;
        }
        all
    };

    /// The index of this view in [`ALL`](Self::ALL).
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.face) * 4 + self.facing as usize
    }
}

/// A [`Walker`]'s position, relative to its face and its facing.
#[derive(Clone, Copy)]
pub struct Pose {
    pub view: View,
    pub ahead: usize,
    pub across: usize,
}

/// A net that is known to fold.
#[derive(Clone)]
pub struct Cube {
    side: usize,
    /// The top left tile of each face.
    corners: [Position; FACES],
    /// The view beyond the edge of each of [`View::ALL`].
    wraps: PerPart<[View; View::COUNT]>,
}

impl Cube {
    pub fn new(side: usize, corners: [Position; FACES], wraps: PerPart<[View; View::COUNT]>) -> Self {
        Self { side, corners, wraps }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn corners(&self) -> &[Position; FACES] {
        &self.corners
    }

    /// Where a step over the edge of `view` leads.
    #[inline(always)]
    pub fn beyond(&self, view: View, part: Part) -> View {
        self.wraps[part][view.index()]
    }

    pub fn pose(&self, Walker { position, facing }: Walker) -> Pose {
        let on_face = |(face, corner): (u8, &Position)| {
            let (row, column) =
                (position.row.wrapping_sub(corner.row), position.column.wrapping_sub(corner.column));
            (row.max(column) < self.side).then_some((face, row, column))
        };
        let (face, row, column) = (0..).zip(&self.corners).find_map(on_face).expect("each tile is on a face");
        let last = self.side - 1;
        let (ahead, across) = match facing {
            Right => (last - column, row),
            Down => (last - row, last - column),
            Left => (column, last - row),
            Up => (row, column),
        };
        Pose { view: View { face, facing }, ahead, across }
    }

    pub fn walker(&self, Pose { view, ahead, across }: Pose) -> Walker {
        let last = self.side - 1;
        let (row, column) = match view.facing {
            Right => (across, last - ahead),
            Down => (last - ahead, last - across),
            Left => (last - across, ahead),
            Up => (ahead, across),
        };
        let position = self.corners[usize::from(view.face)].ahead(Down, row).ahead(Right, column);
        Walker { position, facing: view.facing }
    }

    /// Where a step from the `edge` of a face lands, on the cube.
    pub fn cross(&self, edge: Walker) -> Walker {
        let Pose { view, ahead, across } = self.pose(edge);
        debug_assert_eq!(ahead, 0);
        self.walker(Pose { view: self.beyond(view, Part::Two), ahead: self.side - 1, across })
    }

    /// The seven pairs of edges of the net's outline that folding joins.
    pub fn glued_edges(&self) -> Vec<[GluedEdge; 2]> {
        let last = self.side - 1;
        let edge = |view: View, ahead, outward| {
            let [first, last] = [0, last].map(|across| self.walker(Pose { view, ahead, across }).position);
            GluedEdge { first, last, along: view.facing.clockwise(), outward }
        };
        let seam = |leaving: View| {
            let entering = self.beyond(leaving, Part::Two);
            let [from, to] =
                [edge(leaving, 0, leaving.facing), edge(entering, last, entering.facing.reversed())];
            let is_fold =
                from.first.ahead(leaving.facing, 1) == to.first && entering.facing == leaving.facing;
            (!is_fold && leaving.face < entering.face).then_some([from, to])
        };
        View::ALL.into_iter().filter_map(seam).collect()
    }
}
