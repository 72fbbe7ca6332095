//! A function of the user's.

use std::hint::black_box;
use std::panic;

use super::inputs;
use super::timer::Timer;
use crate::model::{Part, PerPart, Puzzle};

/// One of your functions, from an input's text to its answers, under a name of its own.
///
/// The text has LF line endings and ends in one, as a downloaded input does. A closure that captures nothing
/// serves to adapt another signature:
///
/// ```
/// # use gridjump::{Part, Puzzle, bench::Solver};
/// # fn part1(_: &[u8]) -> i32 { 0 }
/// Solver::one_part("bytes", Puzzle::Warehouse, Part::One, |text| part1(text.as_bytes()) as u64);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    pub(super) name: &'static str,
    pub(super) puzzle: Puzzle,
    function: Function,
}

#[derive(Clone, Copy, Debug)]
enum Function {
    BothParts(fn(&str) -> (u64, u64)),
    OnePart(Part, fn(&str) -> u64),
}

impl Solver {
    /// A function that returns the answers to parts 1 and 2.
    pub const fn both_parts(name: &'static str, puzzle: Puzzle, solve: fn(&str) -> (u64, u64)) -> Self {
        Self { name, puzzle, function: Function::BothParts(solve) }
    }

    /// A function that returns the answer to `part`.
    pub const fn one_part(name: &'static str, puzzle: Puzzle, part: Part, solve: fn(&str) -> u64) -> Self {
        Self { name, puzzle, function: Function::OnePart(part, solve) }
    }

    pub(super) fn part(&self) -> Option<Part> {
        match self.function {
            Function::BothParts(_) => None,
            Function::OnePart(part, _) => Some(part),
        }
    }
}

/// Each solver with the name of its benchmark, which is its own name within its puzzle's `group`.
pub fn named(solvers: &[Solver], group: fn(Puzzle) -> String) -> Result<Vec<(String, Solver)>, String> {
    let mut named = Vec::new();
    for &solver in solvers {
        let name = format!("{}/{}", group(solver.puzzle), solver.name);
        if named.iter().any(|(earlier, _)| *earlier == name) {
            return Err(format!("two functions are called {name}; give each a name of its own"));
        }
        named.push((name, solver));
    }
    Ok(named)
}

/// Times `solver` on the inputs that have its parts.
pub fn timer_of(solver @ Solver { name, puzzle, function }: Solver) -> Timer {
    let cases: Vec<_> = inputs::cases(puzzle).iter().filter_map(|case| case.only(solver.part())).collect();
    Timer::one_by_one(&cases, move |case| {
        let answers = panic::catch_unwind(|| call_users_function(function, black_box(&case.text)));
        case.check(name, answers.map_err(|_| format!("{name} panicked on {}", case.name))?)
    })
}

/// `perf/flame` and `perf/count` keep only what runs within this function, and know it by its name.
#[inline(never)]
fn call_users_function(function: Function, text: &str) -> PerPart<Option<u64>> {
    match function {
        Function::BothParts(solve) => {
            let (part1, part2) = solve(text);
            PerPart { part1: Some(part1), part2: Some(part2) }
        }
        Function::OnePart(part, solve) => PerPart::from_fn(|each| (each == part).then(|| solve(text))),
    }
}
