//! The ways to solve a workload. Each checks what comes back.

use std::hint::black_box;
use std::num::NonZero;
use std::panic;
use std::time::Duration;

use gridjump::bench::internal::{TestCase, Timer};
use gridjump::{Options, PerPart, Phases, Puzzle, Solver};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::reference;

type PickPhase = fn(Phases) -> Duration;

/// Each phase with the name of its benchmark, and its label in the table.
pub const PHASES: [(&str, &str, PickPhase); 4] = [
    ("parse", "reading and checking the text", |phases| phases.parse),
    ("tables", "building the jump tables", |phases| phases.tables),
    ("part-1", "part 1 by itself", |phases| phases.part1),
    ("part-2", "part 2 by itself", |phases| phases.part2),
];

/// Even one core gets two threads, so that the parallel driver is always tested.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).max(2)
}

/// Solves one input at a time. Some of the unusual maps fold into no cube, and so need `flat`, which
/// changes nothing for any other input.
pub fn alone(cases: &[TestCase]) -> Timer {
    Timer::alone(cases, Solver::new(Options::default().flat(true)))
}

/// Calls `gridjump::solve`, so the caller keeps no `Solver` between inputs.
pub fn function(cases: &[TestCase]) -> Timer {
    Timer::one_by_one(cases, |case| case.check_gridjump(gridjump::solve(black_box(&*case.text))))
}

/// Solves one input at a time, and starts no second thread even for a very large warehouse.
pub fn one_thread(cases: &[TestCase]) -> Timer {
    Timer::alone(cases, Solver::default().single_threaded())
}

/// Counts the time of one phase. The others run too, so that caches and predictors are as in real use.
pub fn phase(cases: &[TestCase], pick: PickPhase) -> Timer {
    let mut solver = Solver::default();
    Timer::new(cases, move |cases| {
        let time = |case: &&TestCase| {
            let result = solver.time_phases(&*case.text);
            let time = result.as_ref().map_or(Duration::ZERO, |&(_, phases)| pick(phases));
            case.check_gridjump(result.map(|(answers, _)| answers)).map(|()| time)
        };
        cases.iter().map(time).sum()
    })
}

/// On all cores, this calls `solve_batch` as the manual shows it: from an ordinary thread, on the global pool.
pub fn batch(cases: &[TestCase], threads: usize) -> Timer {
    let solve = |texts: &[&str]| gridjump::solve_batch(texts, Options::default());
    if threads == rayon::current_num_threads() {
        return Timer::batch(cases, solve);
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started");
    Timer::batch(cases, move |texts| pool.install(|| solve(texts)))
}

/// Times the tests' plain solver.
pub fn reference(cases: &[TestCase]) -> Timer {
    Timer::one_by_one(cases, |case| {
        let [part1, part2] = reference::solve(black_box(case.text.as_bytes())).unwrap_or_default();
        case.check("the reference solver", PerPart { part1, part2 })
    })
}

fn solve_by_crates_io(puzzle: Puzzle, case: &TestCase) -> PerPart<Option<u64>> {
    let (year, day) = match puzzle {
        Puzzle::Warehouse => (2024, 15),
        Puzzle::MonkeyMap => (2022, 22),
    };
    PerPart::from_fn(|part| {
        advent_of_code::solve(year, day, part as u8 + 1, black_box(&case.text)).ok()?.parse().ok()
    })
}

/// Times the `advent-of-code` crate.
pub fn crates_io(cases: &[TestCase], puzzle: Puzzle) -> Timer {
    Timer::one_by_one(cases, move |case| case.check("advent-of-code", solve_by_crates_io(puzzle, case)))
}

/// The inputs that the `advent-of-code` crate gets right, which may be none. It assumes the usual sizes and
/// net, and even so gets a few monkey maps wrong.
pub fn suited_to_crates_io(cases: &[TestCase], puzzle: Puzzle) -> Vec<TestCase> {
    let is_right = |case: &&TestCase| {
        panic::catch_unwind(|| solve_by_crates_io(puzzle, case) == case.expected).unwrap_or(false)
    };
    // A panic only leaves that input out, so its message is not shown.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let suited = cases.par_iter().filter(is_right).cloned().collect();
    panic::set_hook(hook);
    suited
}
