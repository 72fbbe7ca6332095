//! Part 2's seams: folds any net into a cube.
//!
//! Roll a die across the net. On each face, note which side of the die lies on the paper and which
//! sides point right, down, left and up. Then an edge leads to the face that has the side it points
//! at, and arrives by that face's edge that points back. No layout is ever looked up.

use super::seams::{Pose, Seams};
use super::{Map, Span};
use crate::input::NetFlaw;
use crate::model::{Direction, Position};

const FACES: usize = 6;

/// A side of the die, from 0 to 5. Opposite sides differ in the lowest bit.
type Side = u8;

#[derive(Clone, Copy)]
struct Die {
    on_paper: Side,
    /// By [`Direction`].
    pointing: [Side; 4],
}

impl Die {
    fn rolled(self, direction: Direction) -> Self {
        let mut pointing = self.pointing;
        pointing[direction as usize] = self.on_paper ^ 1;
        pointing[direction.reversed() as usize] = self.on_paper;
        Self { on_paper: self.pointing[direction as usize], pointing }
    }
}

/// A net that is known to fold.
#[derive(Clone)]
pub struct Cube {
    side: usize,
    /// Where each face lies, counted in faces.
    faces: [Position; FACES],
    dice: [Die; FACES],
}

/// An edge of the net, and the one that it is glued to.
#[derive(Clone, Copy)]
pub struct Seam {
    pub leaving: Edge,
    pub entering: Edge,
}

/// The tiles of a face along one of its sides, as someone crossing it sees them: from left to right.
#[derive(Clone, Copy)]
pub struct Edge {
    pub leftmost: Position,
    pub heading: Direction,
}

/// Why the map does not fold, and the row to blame if there is one.
type Flaw = (NetFlaw, Option<usize>);

impl Cube {
    pub(super) fn fold(spans: &[Span], tiles: usize, has_row_gaps: bool) -> Result<Self, Flaw> {
        let side = (tiles / FACES).isqrt();
        if tiles != FACES * side * side {
            return Err((NetFlaw::TileCount { tiles }, None));
        }
        if has_row_gaps {
            return Err((NetFlaw::Gap, None));
        }
        find_faces(spans, side)
            .and_then(|faces| Ok(Self { side, faces, dice: roll_over(&faces).map_err(|flaw| (flaw, None))? }))
            .map_err(|flaw| trimmed_spaces(spans, side).unwrap_or(flaw))
    }

    pub fn side(&self) -> usize {
        self.side
    }

    /// All 14 edges of the net's outline. Each pair appears once from either end.
    pub fn seams(&self) -> impl Iterator<Item = Seam> {
        let outline = (0..FACES).flat_map(|face| Direction::ALL.map(|heading| (face, heading)));
        outline.filter(|&(face, heading)| neighbour(&self.faces, face, heading).is_none()).filter_map(
            |(face, heading)| {
                let die = self.dice[face];
                let next =
                    self.dice.iter().position(|next| next.on_paper == die.pointing[heading as usize])?;
                let back = self.dice[next].pointing.iter().position(|&side| side == die.on_paper)?;
                let inward = Direction::ALL[back].reversed();
                // Folding never mirrors, so what is on the walker's left stays on the left.
                let leaving = Edge { leftmost: self.corner(face, heading), heading };
                let entering =
                    Edge { leftmost: self.corner(next, inward.counterclockwise()), heading: inward };
                Some(Seam { leaving, entering })
            },
        )
    }

    /// The tile of `face` that is farthest ahead and to the left, for someone with this `heading`.
    fn corner(&self, face: usize, heading: Direction) -> Position {
        let (below, beside) = [(0, 1), (1, 1), (1, 0), (0, 0)][heading as usize];
        let Position { row, column } = self.faces[face];
        Position {
            row: row * self.side + below * (self.side - 1),
            column: column * self.side + beside * (self.side - 1),
        }
    }

    pub(super) fn build_seams(&self, map: &Map, seams: &mut Seams) {
        let (landings, _) = seams.reset(map);
        for Seam { leaving, entering } in self.seams() {
            let mut first = map.index(entering.leftmost) as isize;
            let mut along = entering.heading.clockwise().offset(map.stride);
            let mut line =
                if leaving.heading.is_vertical() { leaving.leftmost.column } else { leaving.leftmost.row };
            // Heading down or left, the walker's leftmost line is the face's last.
            if matches!(leaving.heading, Direction::Down | Direction::Left) {
                line -= self.side - 1;
                first += along * (self.side - 1) as isize;
                along = -along;
            }
            for (landing, tile) in landings[leaving.heading as usize][line..][..self.side].iter_mut().zip(0..)
            {
                *landing = Pose::new((first + along * tile) as usize, entering.heading);
            }
        }
    }
}

/// Cuts rows without gaps, which hold six faces' worth of tiles, into those faces.
fn find_faces(spans: &[Span], side: usize) -> Result<[Position; FACES], Flaw> {
    let misaligned = |row| (NetFlaw::Misaligned { side }, Some(row));
    let mut faces = [Position { row: 0, column: 0 }; FACES];
    let mut found = 0;
    for (row, band) in spans.chunks(side).enumerate() {
        let (start, end) = (band[0].start as usize, band[0].end as usize);
        if start % side != 0 || end % side != 0 || band.len() < side {
            return Err(misaligned(row * side));
        }
        if let Some(odd) = band.iter().position(|&span| span != band[0]) {
            return Err(misaligned(row * side + odd));
        }
        for column in start / side..end / side {
            faces[found] = Position { row, column };
            found += 1;
        }
    }
    Ok(faces)
}

fn neighbour(faces: &[Position; FACES], face: usize, direction: Direction) -> Option<usize> {
    let next = faces[face].ahead(direction, 1);
    faces.iter().position(|&face| face == next)
}

/// Rolls the die to every face, breadth first.
fn roll_over(faces: &[Position; FACES]) -> Result<[Die; FACES], NetFlaw> {
    let mut dice = [Die { on_paper: 0, pointing: [2, 4, 3, 5] }; FACES];
    let (mut queue, mut queued) = ([0; FACES], 1);
    let mut sides_used = 1u8;
    for next in 0..FACES {
        if next == queued {
            return Err(NetFlaw::Disconnected);
        }
        for direction in Direction::ALL {
            if let Some(face) = neighbour(faces, queue[next], direction)
                && !queue[..queued].contains(&face)
            {
                dice[face] = dice[queue[next]].rolled(direction);
                sides_used |= 1 << dice[face].on_paper;
                queue[queued] = face;
                queued += 1;
            }
        }
    }
    if sides_used.count_ones() as usize == FACES { Ok(dice) } else { Err(NetFlaw::Overlap) }
}

/// Recognises the damage done by trimming the whole text, or each of its lines.
fn trimmed_spaces(spans: &[Span], side: usize) -> Option<Flaw> {
    let length = |span: Span| span.end - span.start;
    match *spans {
        [first, second, ..] if side > 1 && first.start < second.start && length(first) == length(second) => {
            Some((NetFlaw::FirstRowTrimmed, Some(0)))
        }
        _ if spans.iter().all(|span| span.start == 0) && spans.iter().any(|&span| span != spans[0]) => {
            Some((NetFlaw::AllRowsTrimmed, None))
        }
        _ => None,
    }
}
