//! Short inputs of the real shape, each aimed at one mistake that solvers often make.

use crate::{Action, Cell, Direction, GluedEdge, MonkeyMapGenerator, Part, Position};

use super::case::{Case, Rows, Spot, ahead, spot};
use super::{stage_push, stage_walk};

const REAL_SIDE: isize = 50;
const REAL_ROBOT: Spot = (24, 24);

/// Boards, a row between slashes, and the way the robot pushes. Rows have an even length, so that a
/// mirror image keeps its walls on even columns.
const PUSHES: [(&str, Direction); 13] = [
    // A wall over one half of a box: the half away from the robot, then the half above it.
    ("..##/.[]./.@..", Direction::Up),
    ("..##/.[]./..@.", Direction::Up),
    // A box reached by two routes.
    (".[]./[][]/.[]./.@..", Direction::Up),
    // One branch blocked: at once, and after the other has ended.
    ("##../[][]/.[]./.@..", Direction::Up),
    ("##../[]../[][]/.[]./.@..", Direction::Up),
    // Only the far half touches the next box, and the boxes beside those that move must stay.
    ("[][]../..[][]/.[].../.@....", Direction::Up),
    // Long lines, free and blocked.
    ("[]/[]/[]/[]/[]/[]/[]/[]/[]/[]/[]/[]/@.", Direction::Up),
    (".@[][][][][][][][][][][][]", Direction::Right),
    (".@[][][][][]##", Direction::Right),
    ("O./O./O./O./O./O./O./O./O./O./O./O./@.", Direction::Up),
    ("#./O./O./O./@.", Direction::Up),
    (".@OOOOOOOOOOOO", Direction::Right),
    ("@OOOO#", Direction::Right),
];

/// Each of [`PUSHES`] that suits `part`, as it is and in each mirror.
pub fn warehouse(part: Option<Part>) -> impl Iterator<Item = Case> {
    let mirrors = [(false, false), (true, true), (true, false), (false, true)];
    let traps = mirrors.into_iter().flat_map(|mirror| PUSHES.map(|push| (push, mirror)));
    traps.filter_map(move |((board, mut direction), (across, down))| {
        let aimed_at = if board.contains('O') { Part::One } else { Part::Two };
        let is_symmetric =
            down && !board.contains('/') && !across || across && !down && aimed_at == Part::One;
        if part.is_some_and(|part| part != aimed_at) || is_symmetric {
            return None;
        }
        let mut rows: Rows = board.split('/').map(|row| row.chars().map(cell).collect()).collect();
        if across {
            for row in &mut rows {
                row.reverse();
                row.iter_mut().for_each(|cell| *cell = mirrored(*cell));
            }
        }
        if down {
            rows.reverse();
        }
        if if direction == Direction::Up { down } else { across } {
            direction = direction.reversed();
        }
        // Twice, as the second push shows what the first did to the robot.
        let scene = stage_push::Scene::new(&rows, aimed_at, |_| true, vec![Action::Move(direction); 2])?;
        scene.stage((REAL_SIDE, REAL_SIDE), REAL_ROBOT)
    })
}

fn cell(glyph: char) -> Cell {
    let things = [Cell::Wall, Cell::Box, Cell::LeftHalf, Cell::RightHalf, Cell::Robot];
    things.into_iter().find(|thing| thing.glyph() == glyph).unwrap_or(Cell::Open)
}

fn mirrored(cell: Cell) -> Cell {
    match cell {
        Cell::LeftHalf => Cell::RightHalf,
        Cell::RightHalf => Cell::LeftHalf,
        other => other,
    }
}

/// A monkey map with the net and size of real ones, and no walls.
pub fn open_real_net() -> Case {
    let text = MonkeyMapGenerator::default().walls(0.0).moves(1).generate(0).expect("the shape is valid");
    Case::parse(text.as_bytes())
}

/// For each of the 14 edges: a walk over it, a walk that ends as it crosses, and one that a wall on
/// the far side blocks. `seed` picks where along the edges.
pub fn monkey_map(part: Option<Part>, seed: u64) -> impl Iterator<Item = Case> {
    let open = open_real_net();
    let edges: Vec<GluedEdge> =
        open.replay(Part::Two, 0).map(|replay| replay.glued_edges().concat()).unwrap_or_default();
    let kinds = [(4, false), (1, false), (3, true)];
    let traps =
        kinds.into_iter().flat_map(move |kind| edges.clone().into_iter().map(move |edge| (kind, edge)));
    traps.zip(seed % REAL_SIDE as u64..).filter_map(move |(((count, blocked), edge), number)| {
        let offset = 1 + (number * 7) as isize % (REAL_SIDE - 2);
        let pose = (ahead(spot(edge.first), edge.along, offset), edge.outward);
        let mut scene =
            stage_walk::Scene { rows: open.rows.clone(), pose, steps: vec![Action::Forward(count)] };
        let free = scene.stage(REAL_SIDE as u64)?;
        if !blocked {
            return Some(free);
        }
        for part in Part::BOTH.into_iter().filter(|&each| part.is_none_or(|part| part == each)) {
            let Position { row, column } = free.replay(part, 0)?.last()?.crossings.first()?.to;
            scene.rows[row][column] = Cell::Wall;
        }
        scene.stage(REAL_SIDE as u64)
    })
}
