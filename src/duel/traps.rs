//! *Traps* are short inputs of the real shape, each aimed at one mistake that solvers often make.

use crate::{Action, Cell, Direction, GluedEdge, MonkeyMapGenerator, Part, PerPart, Position};

use super::case::{Case, CellRows, Point, ahead, point};
use super::push_setup::PushScenario;
use super::walk_setup::WalkScenario;

/// The side of a real warehouse, and of a real cube.
const REAL_SIDE: isize = 50;
/// Where the robot starts in real inputs.
const REAL_ROBOT: Point = (24, 24);

/// Small boards, with slashes between the rows, and the direction in which the robot pushes. Rows have an
/// even length, so that a mirror image keeps its walls on even columns.
const PUSHES: [(&str, Direction); 15] = [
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
    // A zigzag, whose first and last box stand in one column, and a ring round a cell that stays empty.
    ("..[]/.[]./..[]/..@.", Direction::Up),
    (".[][]./[][]../[].[]./[][]../.[].../..@...", Direction::Up),
    // Long lines, free and blocked.
    ("[]/[]/[]/[]/[]/[]/[]/[]/[]/[]/[]/[]/@.", Direction::Up),
    (".@[][][][][][][][][][][][]", Direction::Right),
    (".@[][][][][]##", Direction::Right),
    ("O./O./O./O./O./O./O./O./O./O./O./O./@.", Direction::Up),
    ("#./O./O./O./@.", Direction::Up),
    (".@OOOOOOOOOOOO", Direction::Right),
    ("@OOOO#", Direction::Right),
];

/// Each of [`PUSHES`] that suits one of `parts`, as it is and mirrored in each way.
pub fn warehouse(parts: PerPart<bool>) -> impl Iterator<Item = Case> {
    let mirrors = [(false, false), (true, true), (true, false), (false, true)];
    let traps = mirrors.into_iter().flat_map(|mirror| PUSHES.map(|push| (push, mirror)));
    traps.filter_map(move |((board, mut direction), (across, down))| {
        let aimed_at = if board.contains('O') { Part::One } else { Part::Two };
        let is_symmetric =
            down && !board.contains('/') && !across || across && !down && aimed_at == Part::One;
        if !parts[aimed_at] || is_symmetric {
            return None;
        }
        let lines = board.split('/').map(|line| if across { mirrored(line) } else { line.into() });
        let mut rows: CellRows = lines.map(|line| line.chars().map(cell).collect()).collect();
        if down {
            rows.reverse();
        }
        let is_push_mirrored = if direction == Direction::Up { down } else { across };
        if is_push_mirrored {
            direction = direction.reversed();
        }
        // The robot pushes twice, because the answer does not show where the first push left it.
        let scenario = PushScenario::new(&rows, aimed_at, |_| true, vec![Action::Move(direction); 2])?;
        scenario.to_case((REAL_SIDE, REAL_SIDE), REAL_ROBOT)
    })
}

fn cell(glyph: char) -> Cell {
    let things = [Cell::Wall, Cell::Box, Cell::LeftHalf, Cell::RightHalf, Cell::Robot];
    things.into_iter().find(|thing| thing.glyph() == glyph).unwrap_or(Cell::Open)
}

/// A row of a board from right to left, with the halves of each box in their usual order.
fn mirrored(row: &str) -> String {
    row.chars().rev().collect::<String>().replace("][", "[]")
}

/// A monkey map with the net and size of real ones, and no walls.
pub fn open_real_net() -> Case {
    let text = MonkeyMapGenerator::default().walls(0.0).moves(1).generate(0).expect("the shape is valid");
    Case::parse(text.as_bytes())
}

/// For each of the 14 edges: a walk over it, a walk that ends as it crosses, and one that a wall on
/// the far side blocks. `seed` picks where along each edge it crosses.
pub fn monkey_map(parts: PerPart<bool>, seed: u64) -> impl Iterator<Item = Case> {
    let open = open_real_net();
    let edges: Vec<GluedEdge> =
        open.replay(Part::Two, 0).map(|replay| replay.glued_edges().concat()).unwrap_or_default();
    // How many tiles each kind of walk goes past the edge, and whether a wall blocks it.
    let kinds = [(4, false), (1, false), (3, true)];
    let traps =
        kinds.into_iter().flat_map(move |kind| edges.clone().into_iter().map(move |edge| (kind, edge)));
    traps.zip(seed % REAL_SIDE as u64..).filter_map(move |(((count, blocked), edge), number)| {
        let offset = 1 + (number * 7) as isize % (REAL_SIDE - 2);
        let pose = (ahead(point(edge.first), edge.along, offset), edge.outward);
        let mut scenario =
            WalkScenario { rows: open.rows.clone(), pose, steps: vec![Action::Forward(count)] };
        let free = scenario.to_case(REAL_SIDE as u64)?;
        if !blocked {
            return Some(free);
        }
        for part in Part::BOTH.into_iter().filter(|&part| parts[part]) {
            let Position { row, column } = free.replay(part, 0)?.last()?.crossings.first()?.to;
            scenario.rows[row][column] = Cell::Wall;
        }
        scenario.to_case(REAL_SIDE as u64)
    })
}
