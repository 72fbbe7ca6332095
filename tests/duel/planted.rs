//! A solver as people write them, with a choice of bugs. It knows only the real cube, and it
//! panics if an input is not of the real shape.

type Grid = Vec<Vec<u8>>;
type Point = (i32, i32);

/// Common mistakes, each with its puzzle.
pub const BUGS: [(&str, &str); 8] = [
    ("warehouse", "wall-over-half"),
    ("warehouse", "two-routes"),
    ("warehouse", "one-branch"),
    ("warehouse", "long-row"),
    ("monkey-map", "edge-not-reversed"),
    ("monkey-map", "far-edge-mirrored"),
    ("monkey-map", "turns-when-blocked"),
    ("monkey-map", "last-step"),
];

const STEPS: [Point; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub fn solve(input: &str, bug: &str) -> [i32; 2] {
    let (map, moves) = input.split_once("\n\n").unwrap();
    let grid = |map: &str| map.lines().map(Vec::from).collect();
    if map.contains('@') {
        assert!(bug.starts_with("any-") || map.len() == 50 * 51 - 1 && map.find('@') == Some(24 * 51 + 24));
        let wide = map.replace('#', "##").replace('.', "..").replace('O', "[]").replace('@', "@.");
        [map, &wide].map(|map| warehouse(grid(map), moves, bug.trim_start_matches("any-")))
    } else {
        [false, true].map(|is_cube| monkey_map(&grid(map), moves.trim_end(), is_cube, bug))
    }
}

fn at(grid: &Grid, (y, x): Point) -> u8 {
    grid.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(b' ')
}

fn warehouse(mut grid: Grid, moves: &str, bug: &str) -> i32 {
    let points: Vec<Point> =
        (0..grid.len() as i32).flat_map(|y| (0..grid[0].len() as i32).map(move |x| (y, x))).collect();
    let mut robot = *points.iter().find(|&&point| at(&grid, point) == b'@').unwrap();
    for (dy, dx) in moves.chars().filter_map(|arrow| Some(STEPS[">v<^".find(arrow)?])) {
        let (mut moving, mut blocked_at, mut next) = (vec![robot], None, 0);
        while let Some(&(y, x)) = moving.get(next) {
            let target = (y + dy, x + dx);
            let touched = match at(&grid, target) {
                b'#' if bug == "wall-over-half" && dy != 0 && x != robot.1 => vec![],
                b'.' if bug == "first-column" && target.1 == 2 && at(&grid, (y, x)) == b'[' => {
                    blocked_at = Some(next);
                    vec![]
                }
                b'#' | b' ' => {
                    blocked_at = blocked_at.or(Some(next));
                    vec![]
                }
                b'[' if dy != 0 => vec![target, (target.0, x + 1)],
                b']' if dy != 0 => vec![target, (target.0, x - 1)],
                b'.' => vec![],
                _ => vec![target],
            };
            let is_second_route =
                touched.len() == 2 && at(&grid, (y, x)) != at(&grid, target) && moving.contains(&target);
            if bug == "two-routes" && is_second_route {
                blocked_at = Some(next);
            }
            moving.extend(touched.into_iter().filter(|cell| !moving.contains(cell)).collect::<Vec<_>>());
            next += 1;
        }
        match (bug, blocked_at) {
            ("long-row", None) if dy == 0 && moving.len() > 16 => continue,
            (_, None) => robot = (robot.0 + dy, robot.1 + dx),
            // Boxes move as soon as their own way is clear.
            ("one-branch", Some(_)) if dy != 0 => {
                let is_clear = |y, x| at(&grid, (y + dy, x)) == b'.';
                let partner = |(y, x)| if at(&grid, (y, x)) == b'[' { x + 1 } else { x - 1 };
                moving.retain(|&(y, x)| (y, x) != robot && is_clear(y, x) && is_clear(y, partner((y, x))));
            }
            _ => continue,
        }
        let lifted: Vec<u8> =
            moving.iter().map(|&(y, x)| std::mem::replace(&mut grid[y as usize][x as usize], b'.')).collect();
        for ((y, x), thing) in moving.into_iter().zip(lifted) {
            grid[(y + dy) as usize][(x + dx) as usize] = thing;
        }
    }
    points.iter().filter(|&&point| b"O[".contains(&at(&grid, point))).map(|(y, x)| 100 * y + x).sum()
}

fn monkey_map(grid: &Grid, path: &str, is_cube: bool, bug: &str) -> i32 {
    let (mut here, mut facing) = ((0, grid[0].iter().position(|&tile| tile == b'.').unwrap() as i32), 0);
    let mut facing_before_last_step = None;
    for leg in path.split_inclusive(['L', 'R']) {
        let count: u32 = leg.trim_end_matches(['L', 'R']).parse().unwrap();
        assert!((1..=50).contains(&count));
        for _ in 0..count {
            let (dy, dx) = STEPS[facing];
            let (mut next, mut next_facing) = ((here.0 + dy, here.1 + dx), facing);
            if at(grid, next) == b' ' && is_cube {
                (next, next_facing) = over_edge(here, facing, bug);
            }
            while at(grid, next) == b' ' {
                next = ((next.0 + dy + 2).rem_euclid(204) - 2, (next.1 + dx + 2).rem_euclid(204) - 2);
            }
            facing_before_last_step = (at(grid, next) != b'#').then_some(facing);
            if at(grid, next) != b'#' {
                (here, facing) = (next, next_facing);
            } else if bug == "turns-when-blocked" {
                facing = next_facing;
                break;
            }
        }
        facing = (facing + usize::from(leg.ends_with('R')) + 3 * usize::from(leg.ends_with('L'))) % 4;
    }
    assert!(path.ends_with(|last: char| last.is_ascii_digit()));
    let facing = facing_before_last_step.filter(|_| bug == "last-step").unwrap_or(facing);
    1000 * (here.0 + 1) + 4 * (here.1 + 1) + facing as i32
}

fn over_edge((y, x): Point, facing: usize, bug: &str) -> (Point, usize) {
    match (facing, if facing.is_multiple_of(2) { y / 50 } else { x / 50 }) {
        (0, 0) => ((149 - y, 99), 2),
        (0, 1) => ((49, y + 50), 3),
        (0, 2) if bug == "edge-not-reversed" => ((y - 100, 149), 2),
        (0, 2) => ((149 - y, 149), 2),
        (0, _) => ((149, y - 100), 3),
        (1, 0) if bug == "far-edge-mirrored" => ((0, 149 - x), 1),
        (1, 0) => ((0, x + 100), 1),
        (1, 1) => ((x + 100, 49), 2),
        (1, _) => ((x - 50, 99), 2),
        (2, 0) => ((149 - y, 0), 0),
        (2, 1) => ((100, y - 50), 1),
        (2, 2) => ((149 - y, 50), 0),
        (2, _) => ((0, y - 100), 1),
        (_, 0) => ((x + 50, 50), 0),
        (_, 1) => ((x + 100, 0), 0),
        _ => ((199, x - 100), 3),
    }
}
