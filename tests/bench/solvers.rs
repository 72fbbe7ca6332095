//! `.ci/bench` puts this file in the place of a user's `benches/mine/solvers.rs`.

use std::hint::black_box;

use gridjump::{Part, Puzzle};

use crate::mine::Solver;

pub const SOLVERS: &[Solver] = &[
    Solver::one_part("once", Puzzle::MonkeyMap, Part::One, once),
    Solver::one_part("twice", Puzzle::MonkeyMap, Part::One, twice),
    Solver::one_part("wrong", Puzzle::Warehouse, Part::One, |_| 0),
    Solver::one_part("panics", Puzzle::Warehouse, Part::One, |_| panic!("as planned")),
];

#[inline(never)]
fn once(input: &str) -> u64 {
    // This makes sure that some of the work is on this file's lines.
    for byte in input.bytes() {
        black_box(byte);
    }
    gridjump::solve(input).unwrap().part1.unwrap()
}

fn twice(input: &str) -> u64 {
    black_box(once(input));
    once(input)
}
