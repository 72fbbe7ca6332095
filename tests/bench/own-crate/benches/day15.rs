use std::hint::black_box;

use gridjump::bench::{self, Solver};
use gridjump::{Part, Puzzle};

fn main() -> std::process::ExitCode {
    bench::main(&[
        Solver::one_part("once", Puzzle::Warehouse, Part::One, aoc::part1),
        Solver::one_part("twice", Puzzle::Warehouse, Part::One, |text| {
            black_box(aoc::part1(black_box(text)));
            aoc::part1(text)
        }),
        Solver::both_parts("wrong", Puzzle::Warehouse, |text| (aoc::part1(text), 0)),
        Solver::one_part("panics", Puzzle::MonkeyMap, Part::Two, |_| panic!("as planned")),
    ])
}
