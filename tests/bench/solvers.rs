//! `.ci/bench` puts this file in the place of a user's `benches/mine/solvers.rs`. It imports `Solver` by the
//! path that existing copies of that file use.

use std::hint::black_box;

use gridjump::{Part, Puzzle};

use crate::mine::Solver;

pub const SOLVERS: &[Solver] = &[
    Solver::one_part("right", Puzzle::MonkeyMap, Part::One, right),
    Solver::one_part("wrong", Puzzle::Warehouse, Part::One, |_| 0),
];

fn right(input: &str) -> u64 {
    // This makes sure that some of the work is on this file's lines.
    for byte in input.bytes() {
        black_box(byte);
    }
    gridjump::solve(input).unwrap().part1.unwrap()
}
