//! The parallel driver: solves many inputs on the current rayon pool, and reports them in order.
//!
//! Each worker takes the next input, reads it into a reused buffer and pushes it into its own
//! [`Batch`](super::Batch). So the memory in use depends on the number of threads, not of inputs. Every
//! so often a worker delivers its results to a shared queue, which reports them in input order. There
//! is no coordinating thread and no timer, so this also runs in WebAssembly.

mod budget;
mod inputs;
mod queue;
mod worker;

use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use self::budget::Budget;
use self::inputs::SliceStream;
pub use self::inputs::{Input, InputStream, NextInput};
use self::queue::Queue;
use self::worker::Worker;

use crate::model::{Answers, Error, Options};
use crate::warehouse::Threads;

/// An input of this size or more counts against the [`Budget`]. It is solved at once, and its memory is
/// then freed.
const LARGE_BYTES: usize = 4 << 20;
const BUDGET_BYTES: usize = 64 << 20;

/// Solves `inputs` on the current rayon pool, and returns their results in the same order.
///
/// Puzzles and sizes may be mixed, and a bad input costs no other its result. Inputs of 4 MiB or more
/// are solved only 64 MiB at a time, so that their tables do not multiply with the threads.
///
/// ```
/// let inputs = ["#####\n#@O.#\n#####\n\n>>", "no map", " .\n....\n .\n\n1R2L3R1"];
/// let results = gridjump::solve_batch(&inputs, gridjump::Options::default());
/// assert_eq!(results[0].as_ref().unwrap().part1, Some(103));
/// assert!(results[1].is_err());
/// assert_eq!(results[2].as_ref().unwrap().part2, Some(2017));
/// ```
pub fn solve_batch<I: AsRef<[u8]> + Sync>(inputs: &[I], options: Options) -> Vec<Result<Answers, Error>> {
    solve_batch_until(inputs, options, &AtomicBool::new(false)).expect("nothing can set that flag")
}

/// Like [`solve_batch`], but gives up once `stop` is set, as soon as the inputs under way are done.
pub fn solve_batch_until<I: AsRef<[u8]> + Sync>(
    inputs: &[I],
    options: Options,
    stop: &AtomicBool,
) -> Option<Vec<Result<Answers, Error>>> {
    // This inner function is not generic, so the driver is compiled once and not in every caller's crate.
    fn solve(inputs: &[&[u8]], options: Options, stop: &AtomicBool) -> Option<Vec<Result<Answers, Error>>> {
        let mut results = Vec::with_capacity(inputs.len());
        let Ok(()) = run(&SliceStream::new(inputs), inputs.len(), options, stop, |more| {
            results.extend(more);
            Ok::<(), Infallible>(())
        });
        (results.len() == inputs.len()).then_some(results)
    }
    solve(&inputs.iter().map(AsRef::as_ref).collect::<Vec<_>>(), options, stop)
}

/// Solves `inputs`, and calls `report` with each run of consecutive inputs and their results, in order.
///
/// # Errors
/// The first error that `report` returns, which ends the run.
pub fn solve_in_order<I: Input, E: Send>(
    inputs: &[I],
    options: Options,
    mut report: impl FnMut(&[I], Vec<Result<Answers, I::Problem>>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let mut unreported = inputs;
    run(&SliceStream::new(inputs), inputs.len(), options, &AtomicBool::new(false), |results| {
        report(unreported.split_off(..results.len()).expect("each result has an input"), results)
    })
}

/// Like [`solve_in_order`], for inputs whose number is unknown.
///
/// # Errors
/// The first error that `report` returns, which ends the run.
pub fn solve_stream<S: InputStream, E: Send>(
    inputs: &S,
    options: Options,
    report: impl FnMut(Vec<Result<Answers, S::Problem>>) -> Result<(), E> + Send,
) -> Result<(), E> {
    run(inputs, usize::MAX, options, &AtomicBool::new(false), report)
}

const UNPOISONED: &str = "reporting does not panic";

fn run<S: InputStream, E: Send>(
    inputs: &S,
    most_inputs: usize,
    options: Options,
    stop: &AtomicBool,
    report: impl FnMut(Vec<Result<Answers, S::Problem>>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let budget = Budget::new(BUDGET_BYTES);
    let threads = threads_for_each(most_inputs);
    let queue = Mutex::new(Queue::new(report));
    let deliver = |worker: &mut Worker<S::Problem>| {
        let results = worker.finish();
        if !results.is_empty() && !queue.lock().expect(UNPOISONED).accept(results) {
            stop.store(true, Relaxed);
        }
    };
    let work = || {
        let (mut worker, mut buffer) = (Worker::new(options, threads), Vec::new());
        while !stop.load(Relaxed) {
            let mut permit = None;
            let next = inputs.read_next(&mut buffer, |size| {
                if size >= LARGE_BYTES {
                    deliver(&mut worker);
                    permit = Some(budget.take(size));
                }
            });
            let Some((index, bytes)) = next else { return deliver(&mut worker) };
            worker.push(index, bytes);
            if permit.is_some() {
                // The memory of a large input is freed before its permit lets the next one in.
                buffer = Vec::new();
                deliver(&mut worker);
                worker = Worker::new(options, threads);
            } else if worker.should_deliver() {
                deliver(&mut worker);
            }
        }
    };
    on_threads(most_inputs, &work);
    queue.into_inner().expect(UNPOISONED).into_result()
}

/// A large warehouse may take a second thread only if the pool has two threads for each of the `inputs`.
fn threads_for_each(inputs: usize) -> Threads {
    // Outside a pool, asking for the number of threads would start the global pool.
    let is_lone = inputs <= 1 && rayon::current_thread_index().is_none();
    if is_lone || rayon::current_num_threads() / 2 >= inputs { Threads::UpToTwo } else { Threads::One }
}

/// Runs `work` on up to `most` threads of the current pool, this one included. If `most` is 1, no pool
/// is started.
fn on_threads(most: usize, work: &(dyn Fn() + Sync)) {
    if most <= 1 {
        return work();
    }
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(most) {
            scope.spawn(|_| work());
        }
        work();
    });
}

#[cfg(test)]
mod tests;
