//! Folds any net into a cube, or says why the map is not a net.
//!
//! Roll a die across the net. On each face, note which side of the die lies on the paper and which
//! sides point right, down, left and up. Then an edge leads to the face that has the side it points
//! at, and arrives by that face's edge that points back. No layout is ever looked up.

use super::cube::{Cube, FACES, View};
use crate::input::{InputFault, InputFlaw, Layout, NetFlaw, Row};
use crate::model::{Direction, PerPart, Position};

/// A side of the die, from 0 to 5. Opposite sides differ in the lowest bit.
type Side = u8;

#[derive(Clone, Copy)]
struct Die {
    on_paper: Side,
    /// The side that points each way on the page, indexed by [`Direction`].
    pointing: [Side; 4],
}

impl Die {
    /// The side that pointed in `direction` comes to lie on the paper. The one that lay there now points
    /// back, and its opposite points on.
    fn rolled(self, direction: Direction) -> Self {
        let mut pointing = self.pointing;
        pointing[direction as usize] = self.on_paper ^ 1;
        pointing[direction.reversed() as usize] = self.on_paper;
        Self { on_paper: self.pointing[direction as usize], pointing }
    }
}

/// Where each face lies, counted in faces.
type FacePositions = [Position; FACES];

/// For each face and direction, the face next to it on the page.
type Neighbours = [[Option<u8>; 4]; FACES];

/// Folds the outline of the map, on the assumption that no row has a gap.
pub fn fold(layout: &Layout) -> Result<Cube, InputFault> {
    let Layout { rows, margin, spanned: tiles, .. } = *layout;
    let side = (tiles / FACES).isqrt();
    let faces = if tiles == FACES * side * side {
        find_faces(rows, margin, side)
    } else {
        Err(refuse(NetFlaw::TileCount { tiles }, None))
    };
    let faces = faces.map_err(|fault| blame_odd_row(layout).unwrap_or(fault))?;
    let neighbours = find_neighbours(&faces);
    let dice = roll_over(&neighbours).map_err(|flaw| refuse(flaw, None))?;
    let corners = faces.map(|Position { row, column }| Position {
        row: row * side,
        column: column * side + margin - layout.indent,
    });
    Ok(Cube::new(side, corners, PerPart { part1: flat_wraps(&neighbours), part2: cube_wraps(&dice) }))
}

fn refuse(flaw: NetFlaw, blamed: Option<Row>) -> InputFault {
    let cause = InputFlaw::NotACube(flaw);
    blamed.map_or(cause.into(), |row| cause.at(row.first()))
}

/// Cuts rows without gaps, which hold six faces' worth of tiles, into those faces.
fn find_faces(rows: &[Row], margin: usize, side: usize) -> Result<FacePositions, InputFault> {
    let misaligned = |row| refuse(NetFlaw::Misaligned { side }, Some(row));
    let mut faces = [Position { row: 0, column: 0 }; FACES];
    let mut found = 0;
    for (row, band) in rows.chunks(side).enumerate() {
        let top = band[0];
        let start = top.indent() - margin;
        if !start.is_multiple_of(side) || !top.len().is_multiple_of(side) || band.len() < side {
            return Err(misaligned(top));
        }
        // The `fold` checks every row without branching. The slower `find` runs only to name a bad row.
        if !band.iter().fold(true, |all, row| all & row.lines_up_with(top))
            && let Some(&odd) = band.iter().find(|row| !row.lines_up_with(top))
        {
            return Err(misaligned(odd));
        }
        for column in (start / side..).take(top.len() / side) {
            faces[found] = Position { row, column };
            found += 1;
        }
    }
    debug_assert_eq!(found, FACES);
    Ok(faces)
}

fn find_neighbours(faces: &FacePositions) -> Neighbours {
    let mut neighbours = [[None; 4]; FACES];
    // Faces are found in reading order, so a neighbour to the right or below comes later.
    for face in 0..FACES {
        for later in face + 1..FACES {
            for direction in [Direction::Right, Direction::Down] {
                if faces[face].ahead(direction, 1) == faces[later] {
                    neighbours[face][direction as usize] = Some(later as u8);
                    neighbours[later][direction.reversed() as usize] = Some(face as u8);
                }
            }
        }
    }
    neighbours
}

/// Rolls the die to every face, breadth first.
fn roll_over(neighbours: &Neighbours) -> Result<[Die; FACES], NetFlaw> {
    let mut dice = [Die { on_paper: 0, pointing: [2, 4, 3, 5] }; FACES];
    let (mut queue, mut queued) = ([0; FACES], 1);
    let (mut faces_reached, mut sides_used) = (1u8, 1u8);
    for next in 0..FACES {
        if next == queued {
            return Err(NetFlaw::Disconnected);
        }
        for direction in Direction::ALL {
            if let Some(face) = neighbours[queue[next]][direction as usize].map(usize::from)
                && faces_reached & 1 << face == 0
            {
                dice[face] = dice[queue[next]].rolled(direction);
                faces_reached |= 1 << face;
                sides_used |= 1 << dice[face].on_paper;
                queue[queued] = face;
                queued += 1;
            }
        }
    }
    if sides_used.count_ones() as usize == FACES { Ok(dice) } else { Err(NetFlaw::Overlap) }
}

/// In part 1, an edge leads to the next face on the page, or else wraps to the farthest face behind. This
/// relies on the fact that no net has a gap within a row or a column.
fn flat_wraps(neighbours: &Neighbours) -> [View; View::COUNT] {
    let mut wraps = View::ALL;
    for (beside, wraps) in neighbours.iter().zip(wraps.as_chunks_mut::<4>().0) {
        for (facing, wrap) in Direction::ALL.into_iter().zip(wraps) {
            if let Some(next) = beside[facing as usize] {
                wrap.face = next;
                continue;
            }
            while let Some(behind) = neighbours[usize::from(wrap.face)][facing.reversed() as usize] {
                wrap.face = behind;
            }
        }
    }
    wraps
}

fn cube_wraps(dice: &[Die; FACES]) -> [View; View::COUNT] {
    // `arrival[to][from]` is the index of the view that enters the face on side `to` of the die from the one
    // on side `from`.
    let mut arrival = [[0u8; FACES]; FACES];
    for (face, die) in dice.iter().enumerate() {
        for facing in Direction::ALL {
            let from = die.pointing[facing.reversed() as usize];
            arrival[usize::from(die.on_paper)][usize::from(from)] =
                View { face: face as u8, facing }.index() as u8;
        }
    }
    let mut wraps = View::ALL;
    for (die, wraps) in dice.iter().zip(wraps.as_chunks_mut::<4>().0) {
        for (&to, wrap) in die.pointing.iter().zip(wraps) {
            *wrap = View::ALL[usize::from(arrival[usize::from(to)][usize::from(die.on_paper)])];
        }
    }
    wraps
}

/// Blames the row whose length or indentation breaks the pattern, if exactly one does.
///
/// Such a row lines up with none of the two rows above it and the two below. One on each side would not do,
/// because a damaged second row would then leave the first without a match as well.
#[cold]
fn blame_odd_row(layout: &Layout) -> Option<InputFault> {
    let rows = layout.rows;
    let is_odd = |&at: &usize| {
        let near = [at + 1, at.wrapping_sub(1), at + 2, at.wrapping_sub(2)];
        !near.iter().any(|&other| rows.get(other).is_some_and(|other| other.lines_up_with(rows[at])))
    };
    let mut odd = (0..rows.len()).filter(is_odd).map(|at| rows[at]);
    let row = odd.next().filter(|_| rows.len() > 1 && odd.next().is_none())?;
    Some(refuse(NetFlaw::OddRow { width: row.len(), indent: row.indent() }, Some(row)))
}

/// Points at the first blank that lies between the tiles of a row. No net has one.
pub fn blame_gap(layout: &Layout) -> Option<InputFault> {
    let gap_in = |&row: &Row| Some(row.first() + layout.content(row).iter().position(|&tile| tile == b' ')?);
    layout.rows.iter().find_map(gap_in).map(|gap| InputFlaw::NotACube(NetFlaw::Gap).at(gap))
}
