//! The ways to solve a workload. Each takes its inputs in rotation, and checks what comes back.

use std::cell::LazyCell;
use std::hint::black_box;
use std::panic;
use std::time::{Duration, Instant};

use gridjump::{Batch, Options, Phases, Puzzle, Solver};
use rayon::prelude::*;

use crate::reference::{self, Parts};
use crate::workload::{Case, Input, Workload};

/// Solves some cases, and returns the time that counts.
type Solve = Box<dyn FnMut(&[Case]) -> Duration>;

pub struct Timer {
    workload: Workload,
    solve: Solve,
    /// Each sample goes on from where the last one stopped, so that short samples do not favour the first
    /// inputs.
    pub next: usize,
    /// How many inputs it takes to reach all the code that this is meant to time.
    pub least_count: usize,
}

impl Timer {
    fn new(workload: &Workload, solve: impl FnMut(&[Case]) -> Duration + 'static) -> Self {
        Self { workload: workload.clone(), solve: Box::new(solve), next: 0, least_count: 1 }
    }

    pub fn inputs(&self) -> &[Input] {
        self.workload.inputs()
    }

    /// Solves the next `count` inputs, and returns the time that they took.
    pub fn time(&mut self, count: usize) -> Duration {
        let first = self.next % self.inputs().len();
        let cases: Vec<Case> = self.workload.cases().cycle().skip(first).take(count).collect();
        self.next = first + count;
        (self.solve)(&cases)
    }
}

pub fn one_by_one(workload: &Workload, mut solve: impl FnMut(Case) + 'static) -> Timer {
    Timer::new(workload, move |cases| {
        let started = Instant::now();
        cases.iter().copied().for_each(&mut solve);
        started.elapsed()
    })
}

pub fn single(workload: &Workload) -> Timer {
    with_options(workload, Options::default())
}

pub fn with_options(workload: &Workload, options: Options) -> Timer {
    let mut solver = Solver::new(options);
    one_by_one(workload, move |case| case.check(solver.solve(black_box(&case.input.bytes))))
}

/// Calls `gridjump::solve`, so the caller keeps no `Solver` between inputs.
pub fn function(workload: &Workload) -> Timer {
    one_by_one(workload, |case| case.check(gridjump::solve(black_box(&case.input.bytes))))
}

/// Solves one input at a time in a [`Batch`]. Unlike a [`Solver`], that never starts a second thread.
pub fn one_thread(workload: &Workload) -> Timer {
    let mut batch = Batch::default();
    one_by_one(workload, move |case| {
        batch.push(black_box(&case.input.bytes));
        case.check(batch.drain().next().expect("an input was pushed"));
    })
}

/// Counts the time of one phase. The others run too, so that caches and predictors are as in real use.
pub fn phase(workload: &Workload, pick: fn(Phases) -> Duration) -> Timer {
    let mut solver = Solver::default();
    Timer::new(workload, move |cases| {
        let time = |case: &Case| {
            let result = solver.time_phases(&case.input.bytes);
            let time = result.as_ref().map_or(Duration::ZERO, |&(_, phases)| pick(phases));
            case.check(result.map(|(answers, _)| answers));
            time
        };
        cases.iter().map(time).sum()
    })
}

pub fn batch(workload: &Workload, options: Options, threads: usize) -> Timer {
    /// This fills a thread's 64 warehouse lanes four times.
    const INPUTS_PER_THREAD: usize = 256;

    let pool = LazyCell::new(move || {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started")
    });
    let timer = Timer::new(workload, move |cases| {
        let (pool, inputs): (_, Vec<_>) = (&*pool, cases.iter().map(|case| &case.input.bytes).collect());
        let started = Instant::now();
        let results = pool.install(|| gridjump::solve_batch(&inputs, options));
        let elapsed = started.elapsed();
        assert_eq!(results.len(), cases.len());
        cases.iter().zip(results).for_each(|(case, result)| case.check(result));
        elapsed
    });
    Timer { least_count: INPUTS_PER_THREAD * threads, ..timer }
}

/// Times the tests' plain solver. It cannot check itself, so its answers are compared with gridjump's.
pub fn reference(workload: &Workload) -> Timer {
    one_by_one(&workload.answered_by_gridjump(), |case| {
        let answers = reference::solve(black_box(&case.input.bytes));
        case.check_parts("the reference solver", answers.unwrap_or_default());
    })
}

fn solve_by_crates_io(puzzle: Puzzle, case: Case) -> Parts {
    let (year, day) = match puzzle {
        Puzzle::Warehouse => (2024, 15),
        Puzzle::MonkeyMap => (2022, 22),
    };
    [1, 2].map(|part| advent_of_code::solve(year, day, part, black_box(&*case.input.text)).ok()?.parse().ok())
}

/// Times the `advent-of-code` crate.
pub fn crates_io(workload: &Workload, puzzle: Puzzle) -> Timer {
    one_by_one(workload, move |case| case.check_parts("advent-of-code", solve_by_crates_io(puzzle, case)))
}

/// The inputs that the `advent-of-code` crate gets right, which may be none. It assumes the usual sizes and
/// net, and even so gets a few monkey maps wrong.
pub fn suited_to_crates_io(workload: &Workload, puzzle: Puzzle) -> Workload {
    workload.subset(move |cases| {
        let is_right = |&case: &Case| {
            panic::catch_unwind(|| solve_by_crates_io(puzzle, case) == case.expected).unwrap_or(false)
        };
        // A panic only leaves that input out, so its message is not shown.
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let solved: Vec<Case> = cases.par_iter().copied().filter(is_right).collect();
        panic::set_hook(hook);
        if solved.len() < cases.len() {
            eprintln!("advent-of-code is right on {} of {} {puzzle} inputs", solved.len(), cases.len());
        }
        solved
    })
}
