//! Stands in for a user's solvers. `.ci/bench` copies this crate out of the checkout, and writes its manifest.

/// Part 1 of a warehouse. Like most solvers, it panics unless the lines end in LF.
pub fn part1(input: &str) -> u64 {
    let (map, moves) = input.split_once("\n\n").unwrap();
    let width = map.find('\n').unwrap() + 1;
    let mut grid = map.as_bytes().to_vec();
    let mut robot = map.find('@').unwrap();
    grid[robot] = b'.';
    for arrow in moves.lines().flat_map(str::bytes) {
        let step = match arrow {
            b'<' => -1,
            b'>' => 1,
            b'^' => -(width as isize),
            _ => width as isize,
        };
        let next = robot.wrapping_add_signed(step);
        let mut end = next;
        while grid[end] == b'O' {
            end = end.wrapping_add_signed(step);
        }
        if grid[end] == b'.' {
            grid.swap(next, end);
            robot = next;
        }
    }
    let boxes = (0..grid.len()).filter(|&index| grid[index] == b'O');
    boxes.map(|index| (100 * (index / width) + index % width) as u64).sum()
}
