use std::collections::HashSet;

use super::Parts;

pub fn solve(map: &[Vec<char>], moves: &str) -> Option<Parts> {
    let map: Vec<String> = map.iter().map(|row| row.iter().collect::<String>().replace('o', "O")).collect();
    let whole = map.concat();
    let is_wide = whole.contains("[]");
    let is_valid =
        map.iter().all(|row| row.len() == map[0].len() && row.starts_with('#') && row.ends_with('#'))
            && (map[0].clone() + &map[map.len() - 1]).chars().all(|cell| cell == '#')
            && whole.replace(if is_wide { "[]" } else { "O" }, "").replace(['#', '.'], "") == "@"
            && moves.chars().all(|arrow| "<>^vV".contains(arrow));
    if !is_valid {
        return None;
    }
    if is_wide {
        return Some([None, Some(run(&map, moves))]);
    }
    let widen =
        |row: &String| row.replace('#', "##").replace('.', "..").replace('O', "[]").replace('@', "@.");
    Some([Some(run(&map, moves)), Some(run(&map.iter().map(widen).collect::<Vec<_>>(), moves))])
}

fn run(map: &[String], moves: &str) -> u64 {
    let mut grid: Vec<Vec<char>> = map.iter().map(|row| row.chars().collect()).collect();
    let mut robot = (0..).zip(map).find_map(|(y, row)| Some((y, row.find('@')?))).unwrap();

    'moves: for arrow in moves.chars() {
        let next = |(y, x): (usize, usize)| match arrow {
            '<' => (y, x - 1),
            '>' => (y, x + 1),
            '^' => (y - 1, x),
            _ => (y + 1, x),
        };
        // Most moves meet no box, and the benchmarks ask for many millions.
        let (y, x) = next(robot);
        if matches!(grid[y][x], '#' | '.') {
            if grid[y][x] == '.' {
                (grid[robot.0][robot.1], grid[y][x], robot) = ('.', '@', (y, x));
            }
            continue;
        }
        let mut moving = HashSet::new();
        let mut pending = vec![robot];
        while let Some((y, x)) = pending.pop() {
            match grid[y][x] {
                '#' => continue 'moves,
                '.' => continue,
                _ if !moving.insert((y, x)) => continue,
                '[' => pending.push((y, x + 1)),
                ']' => pending.push((y, x - 1)),
                _ => {}
            }
            pending.push(next((y, x)));
        }
        let lifted: Vec<_> = moving
            .into_iter()
            .map(|(y, x)| (next((y, x)), std::mem::replace(&mut grid[y][x], '.')))
            .collect();
        for ((y, x), thing) in lifted {
            grid[y][x] = thing;
        }
        robot = next(robot);
    }

    let cells =
        (0..).zip(&grid).flat_map(|(y, row)| (0..).zip(row).map(move |(x, &cell)| (100 * y + x, cell)));
    cells.filter(|&(_, cell)| cell == 'O' || cell == '[').map(|(value, _): (u64, char)| value).sum()
}
