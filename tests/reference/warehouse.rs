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

    let (mut pending, mut lifted) = (Vec::new(), Vec::new());
    for arrow in moves.chars() {
        let next = |(y, x): (usize, usize)| match arrow {
            '<' => (y, x - 1),
            '>' => (y, x + 1),
            '^' => (y - 1, x),
            _ => (y + 1, x),
        };
        // Lift the robot and all that it pushes. Then put them down one step on, or where they were.
        let mut is_blocked = false;
        pending.push(robot);
        while let Some((y, x)) = pending.pop() {
            match grid[y][x] {
                '#' => {
                    is_blocked = true;
                    continue;
                }
                '.' => continue,
                '[' => pending.push((y, x + 1)),
                ']' => pending.push((y, x - 1)),
                _ => {}
            }
            lifted.push(((y, x), std::mem::replace(&mut grid[y][x], '.')));
            pending.push(next((y, x)));
        }
        let moved = |place| if is_blocked { place } else { next(place) };
        for (place, thing) in lifted.drain(..) {
            let (y, x) = moved(place);
            grid[y][x] = thing;
        }
        robot = moved(robot);
    }

    let cells =
        (0..).zip(&grid).flat_map(|(y, row)| (0..).zip(row).map(move |(x, &cell)| (100 * y + x, cell)));
    cells.filter(|&(_, cell)| cell == 'O' || cell == '[').map(|(value, _): (u64, char)| value).sum()
}
