//! The ways to solve a workload. Each takes its inputs in rotation, and checks what comes back.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gridjump::{Batch, Options, Phases, Puzzle, Solver};

use crate::reference;
use crate::workload::{Case, Workload};

/// A function that solves the given number of inputs, and returns the time that they took.
pub type Timer = Box<dyn FnMut(u64) -> Duration>;

pub fn single(workload: &Workload) -> Timer {
    with_options(workload, Options::default())
}

pub fn with_options(workload: &Workload, options: Options) -> Timer {
    let mut solver = Solver::new(options);
    one_by_one(workload, move |case| case.check(solver.solve(black_box(&case.input))))
}

/// Calls `gridjump::solve`, so the caller keeps no `Solver` between inputs.
pub fn function(workload: &Workload) -> Timer {
    one_by_one(workload, |case| case.check(gridjump::solve(black_box(&case.input))))
}

/// Solves one input at a time in a [`Batch`]. Unlike a [`Solver`], that never starts a second thread.
pub fn one_thread(workload: &Workload) -> Timer {
    let mut batch = Batch::default();
    one_by_one(workload, move |case| {
        batch.push(black_box(&case.input));
        case.check(batch.drain().next().expect("an input was pushed"));
    })
}

/// Counts the time of one phase. The others run too, so that caches and predictors are as in real use.
pub fn phase(workload: &Workload, pick: fn(Phases) -> Duration) -> Timer {
    let (mut rotation, mut solver) = (workload.rotation(), Solver::default());
    Box::new(move |count| {
        let time = |case: &Case| {
            let (answers, phases) = solver.time_phases(&case.input).expect("the input is valid");
            case.check(Ok(answers));
            pick(phases)
        };
        rotation.next(count).map(time).sum()
    })
}

pub fn batch(workload: &Workload, options: Options, threads: usize) -> Timer {
    let mut rotation = workload.rotation();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started");
    Box::new(move |count| {
        let (cases, inputs): (Vec<_>, Vec<_>) = rotation.next(count).map(|case| (case, &case.input)).unzip();
        let started = Instant::now();
        let results = pool.install(|| gridjump::solve_batch(&inputs, options));
        let elapsed = started.elapsed();
        cases.into_iter().zip(results).for_each(|(case, result)| case.check(result));
        elapsed
    })
}

/// Times the tests' plain solver. It cannot check itself, so its answers are compared with the engine's.
pub fn reference(workload: &Workload) -> Timer {
    let by_engine = workload.derive(|cases| cases.iter().map(|case| Case::by_engine(&case.input)).collect());
    one_by_one(&by_engine, |case| assert_eq!(reference::solve(black_box(&case.input)), Some(case.answers)))
}

/// Times the `advent-of-code` crate. It assumes the usual sizes and net, and even so gets a few monkey maps wrong. It is timed
/// on the inputs that it gets right, if there are any.
pub fn crates_io(workload: &Workload, puzzle: Puzzle) -> Option<Timer> {
    let (year, day) = match puzzle {
        Puzzle::Warehouse => (2024, 15),
        Puzzle::MonkeyMap => (2022, 22),
    };
    let is_right = move |case: &Case| {
        let answer = |part| advent_of_code::solve(year, day, part, &case.text).ok();
        [1, 2].map(|part| answer(part)?.parse().ok()) == case.answers
    };
    let survives = move |case: &&Case| std::panic::catch_unwind(|| is_right(case)).unwrap_or(false);
    if !workload.cases().iter().any(|case| survives(&case)) {
        return None;
    }
    let solved = workload.derive(move |cases| {
        let solved: Vec<Case> = cases.iter().filter(survives).cloned().collect();
        eprintln!("advent-of-code is right on {} of {} inputs", solved.len(), cases.len());
        solved
    });
    Some(one_by_one(&solved, move |case| assert!(is_right(black_box(case)))))
}

pub fn one_by_one(workload: &Workload, mut solve: impl FnMut(&Case) + 'static) -> Timer {
    let mut rotation = workload.rotation();
    Box::new(move |count| {
        let cases = rotation.next(count);
        let started = Instant::now();
        cases.for_each(&mut solve);
        started.elapsed()
    })
}
