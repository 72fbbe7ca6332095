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

    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self { facing: self.facing.reversed(), ..self }
    }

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

/// How a monkey map folds: where its six faces lie, and which edges meet. Walls play no part in this.
///
/// ```
/// use gridjump::{Direction, MonkeyMap, Position, Walker};
///
/// let map = MonkeyMap::parse(" .\n....\n .\n\n1")?;
/// let cube = map.cube()?;
/// assert_eq!((cube.side(), cube.glued_edges().len()), (1, 7));
/// let beyond = Walker { position: Position { row: 1, column: 2 }, facing: Direction::Down };
/// assert_eq!(cube.cross(map.start()), Some(beyond));
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Clone)]
pub struct Cube {
    side: usize,
    corners: [Position; FACES],
    /// The view beyond the edge of each of [`View::ALL`].
    wraps: PerPart<[View; View::COUNT]>,
}

impl Cube {
    /// Up to this side, a distance on a face fits in a signed byte, and the jump table is made of bytes. In
    /// WebAssembly, building such a table for a side above 64 soon costs more than it saves.
    const LARGEST_SMALL_SIDE: usize = if cfg!(target_family = "wasm") { 64 } else { i8::MAX as usize };

    pub(crate) fn new(side: usize, corners: [Position; FACES], wraps: PerPart<[View; View::COUNT]>) -> Self {
        Self { side, corners, wraps }
    }

    /// How many tiles lie along an edge.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The top left tile of each face, in reading order.
    pub fn corners(&self) -> &[Position; FACES] {
        &self.corners
    }

    pub(crate) fn is_small(&self) -> bool {
        self.side <= Self::LARGEST_SMALL_SIDE
    }

    /// Where a step over the edge of `view` leads.
    #[inline(always)]
    pub(crate) fn beyond(&self, view: View, part: Part) -> View {
        self.wraps[part][view.index()]
    }

    /// The face that holds `position`, and that position counted from its corner.
    #[inline]
    pub(crate) fn locate(&self, position: Position) -> Option<(usize, Position)> {
        self.corners.iter().enumerate().find_map(|(face, corner)| {
            let (row, column) =
                (position.row.wrapping_sub(corner.row), position.column.wrapping_sub(corner.column));
            (row.max(column) < self.side).then_some((face, Position { row, column }))
        })
    }

    /// `None` if the walker is on no face.
    pub(crate) fn pose(&self, Walker { position, facing }: Walker) -> Option<Pose> {
        let (face, Position { row, column }) = self.locate(position)?;
        let last = self.side - 1;
        let (ahead, across) = match facing {
            Right => (last - column, row),
            Down => (last - row, last - column),
            Left => (column, last - row),
            Up => (row, column),
        };
        Some(Pose { view: View { face: face as u8, facing }, ahead, across })
    }

    pub(crate) fn walker(&self, Pose { view, ahead, across }: Pose) -> Walker {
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

    /// Where a step over the edge of a face lands, even if a wall is there. It is `None` unless `walker`
    /// stands on the last tile of a face and looks over its edge.
    pub fn cross(&self, walker: Walker) -> Option<Walker> {
        self.cross_in(Part::Two, walker)
    }

    pub(crate) fn cross_in(&self, part: Part, walker: Walker) -> Option<Walker> {
        let Pose { view, across, .. } = self.pose(walker).filter(|pose| pose.ahead == 0)?;
        Some(self.walker(Pose { view: self.beyond(view, part), ahead: self.side - 1, across }))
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

impl std::fmt::Debug for Cube {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cube")
            .field("side", &self.side)
            .field("corners", &self.corners)
            .finish_non_exhaustive()
    }
}
