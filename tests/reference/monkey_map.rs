use std::collections::HashMap;

use super::Parts;

/// A row and a column.
type Tile = (i64, i64);
/// A tile and a facing.
pub type State = (Tile, usize);
type Vector = [i64; 3];

const STEPS: [Tile; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

enum Step {
    Forward(u64),
    Turn(usize),
}

pub fn solve(map: &[Vec<char>], words: &[&str]) -> Option<Parts> {
    if !map.concat().iter().all(|tile| " .#".contains(*tile)) {
        return None;
    }
    let map = Map(map);
    let path = parse_path(words)?;
    let start = (0, map.0[0].iter().position(|&tile| tile == '.')? as i64);
    let part1 = map.walk((start, 0), &path, map.flat_wrap());
    let part2 = map.fold().map(|seams| map.walk((start, 0), &path, |state| seams[&state]));
    let password = |((y, x), facing): State| 1000 * (y as u64 + 1) + 4 * (x as u64 + 1) + facing as u64;
    Some([Some(password(part1)), part2.map(password)])
}

/// A function that gives where a count ends in each part that `map` has, if it begins on an open tile.
#[allow(dead_code, reason = "the benchmarks and the fuzzer need only whole answers")]
pub fn jumps(map: &[Vec<char>]) -> impl Fn(State, u64) -> [Option<State>; 2] {
    let map = Map(map);
    let (flat_wrap, seams) = (map.flat_wrap(), map.fold());
    move |from, count| {
        let path = [Step::Forward(count)];
        let is_open = map.at(from.0) == '.';
        [
            is_open.then(|| map.walk(from, &path, &flat_wrap)),
            seams.as_ref().filter(|_| is_open).map(|seams| map.walk(from, &path, |state| seams[&state])),
        ]
    }
}

fn parse_path(words: &[&str]) -> Option<Vec<Step>> {
    let mut path = Vec::new();
    for word in words {
        for token in word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
            path.push(match token {
                b"L" | b"l" => Step::Turn(3),
                b"R" | b"r" => Step::Turn(1),
                _ if matches!(path.last(), Some(Step::Forward(_))) => return None,
                digits => Step::Forward(str::from_utf8(digits).ok()?.parse().ok()?),
            });
        }
    }
    Some(path)
}

fn ahead((y, x): Tile, facing: usize) -> Tile {
    (y + STEPS[facing].0, x + STEPS[facing].1)
}

fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

fn minus(a: Vector) -> Vector {
    a.map(|coordinate| -coordinate)
}

#[derive(Clone, Copy)]
struct Map<'a>(&'a [Vec<char>]);

/// A tile's centre in space, where a tile is 2 across, and where its facings and its outside point.
#[derive(Clone, Copy)]
struct Placed {
    centre: Vector,
    facings: [Vector; 4],
    outside: Vector,
}

impl Placed {
    /// The next tile, on the same face or round the cube's edge.
    fn next(self, facing: usize, round_edge: bool) -> Self {
        let forward = self.facings[facing];
        let mut next = Self { centre: add(self.centre, forward), ..self };
        if round_edge {
            next.facings[facing] = minus(self.outside);
            next.facings[(facing + 2) % 4] = self.outside;
            next.outside = forward;
        }
        Self { centre: add(next.centre, next.facings[facing]), ..next }
    }
}

impl Map<'_> {
    fn at(&self, (y, x): Tile) -> char {
        self.0.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(' ')
    }

    fn flat_wrap(self) -> impl Fn(State) -> State {
        let (height, width) = (self.0.len() as i64, self.0.iter().map(Vec::len).max().unwrap_or(0) as i64);
        move |(mut tile, facing)| loop {
            let (y, x) = ahead(tile, facing);
            tile = (y.rem_euclid(height), x.rem_euclid(width));
            if self.at(tile) != ' ' {
                return (tile, facing);
            }
        }
    }

    fn walk(&self, mut state: State, path: &[Step], wrap: impl Fn(State) -> State) -> State {
        for step in path {
            let mut left = match *step {
                Step::Turn(quarters) => {
                    state.1 = (state.1 + quarters) % 4;
                    continue;
                }
                Step::Forward(count) => count,
            };
            let (origin, mut walked) = (state, 0);
            while left > 0 {
                let straight = ahead(state.0, state.1);
                let next = if self.at(straight) == ' ' { wrap(state) } else { (straight, state.1) };
                if self.at(next.0) == '#' {
                    break;
                }
                (state, left, walked) = (next, left - 1, walked + 1);
                if state == origin {
                    left %= walked;
                }
            }
        }
        state
    }

    /// Wraps the map round a cube tile by tile, along the rims of its faces. It is a net if that covers each
    /// place on the cube's rims exactly once.
    fn fold(&self) -> Option<HashMap<State, State>> {
        let tiles = self.0.iter().flatten().filter(|&&tile| tile != ' ').count() as i64;
        let side = (1..).find(|side| 6 * side * side >= tiles)?;
        let margin = self.0.iter().filter_map(|row| row.iter().position(|&tile| tile != ' ')).min()? as i64;
        let corner = |(y, x): Tile| (y - y % side, x - (x - margin) % side);
        let top_rows = (0..).zip(self.0).step_by(side as usize);
        let corners: Vec<Tile> = top_rows
            .flat_map(|(y, row)| (margin..row.len() as i64).step_by(side as usize).map(move |x| (y, x)))
            .filter(|&tile| self.at(tile) != ' ')
            .collect();
        let is_whole_face = |&(top, left): &Tile| {
            (top..top + side).all(|y| (left..left + side).all(|x| self.at((y, x)) != ' '))
        };
        if tiles != 6 * side * side || corners.len() != 6 || !corners.iter().all(is_whole_face) {
            return None;
        }
        let is_on_rim = |(y, x): Tile| [y, x - margin].iter().any(|at| [0, side - 1].contains(&(at % side)));
        let rim_tiles = tiles - 6 * (side - 2).max(0).pow(2);

        let facings = [[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0]];
        let first = Placed { centre: [1 - side, 1 - side, side], facings, outside: [0, 0, 1] };
        let mut placed = HashMap::from([(corners[0], first)]);
        let (mut pending, mut edges) = (vec![corners[0]], Vec::new());
        while let Some(tile) = pending.pop() {
            for facing in 0..4 {
                let next = ahead(tile, facing);
                if self.at(next) == ' ' {
                    edges.push((tile, facing));
                } else if is_on_rim(next) && !placed.contains_key(&next) {
                    let new_face = corner(next) != corner(tile);
                    placed.insert(next, placed[&tile].next(facing, new_face));
                    pending.push(next);
                }
            }
        }
        let tile_at: HashMap<Vector, Tile> =
            placed.iter().map(|(&tile, placed)| (placed.centre, tile)).collect();
        if tile_at.len() as i64 != rim_tiles {
            return None;
        }
        let seams = edges.into_iter().map(|(tile, facing)| {
            let beyond = placed[&tile].next(facing, true);
            let landing = *tile_at.get(&beyond.centre)?;
            let new_facing =
                placed[&landing].facings.iter().position(|&way| way == beyond.facings[facing])?;
            Some(((tile, facing), (landing, new_facing)))
        });
        seams.collect()
    }
}
