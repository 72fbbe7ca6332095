//! Copy this file to `solvers.rs` in the same folder, put your own code in it, and run `cargo bench -- mine`.

use gridjump::bench::Solver;
use gridjump::{Part, Puzzle};

/// List as many solvers as you like, each under a name of its own.
pub const SOLVERS: &[Solver] = &[
    Solver::both_parts("day15", Puzzle::Warehouse, day15),
    Solver::one_part("day22-cube", Puzzle::MonkeyMap, Part::Two, day22_cube),
];

// These two stand in for your code, with the plain solver that the tests use.

fn day15(input: &str) -> (u64, u64) {
    let [part1, part2] = crate::reference::solve(input.as_bytes()).unwrap();
    (part1.unwrap(), part2.unwrap())
}

fn day22_cube(input: &str) -> u64 {
    crate::reference::solve(input.as_bytes()).unwrap()[1].unwrap()
}
