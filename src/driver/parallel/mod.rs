//! The one parallel driver: solves many inputs on the current rayon pool, and reports them in order.
//!
//! Each worker takes the next input, reads it into its one buffer and pushes it into its own
//! [`Batch`](super::Batch), so the memory held depends on the threads and not on the inputs. Now and then it
//! delivers its outcomes, and reports all that have no gap before them. No thread only waits and
//! none reads a clock, so this also runs where there is neither a second thread nor a clock.

mod budget;
mod queue;
mod worker;

use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use self::budget::Budget;
use self::queue::Queue;
use self::worker::Worker;

use crate::model::{Answers, Error, Options};
use crate::warehouse::Threads;

/// An input this large is read under the [`Budget`] and solved alone, and its memory is given back.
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
    // Not generic, so that the driver is compiled once, in this crate.
    fn solve(inputs: &[&[u8]], options: Options, stop: &AtomicBool) -> Option<Vec<Result<Answers, Error>>> {
        let mut results = Vec::with_capacity(inputs.len());
        let Ok(()) = run(inputs, options, stop, |_, outcomes| {
            results.extend(outcomes);
            Ok::<(), Infallible>(())
        });
        (results.len() == inputs.len()).then_some(results)
    }
    solve(&inputs.iter().map(AsRef::as_ref).collect::<Vec<_>>(), options, stop)
}

/// Solves `inputs`, and calls `report` with each next stretch of them and their outcomes.
///
/// # Errors
/// The first that `report` returns, which ends the run.
pub fn solve_in_order<I: Input, E: Send>(
    inputs: &[I],
    options: Options,
    report: impl FnMut(&[I], Vec<InputResult<I>>) -> Result<(), E> + Send,
) -> Result<(), E> {
    run(inputs, options, &AtomicBool::new(false), report)
}

/// Something that yields an input's bytes, on whichever thread solves it.
pub trait Input: Sync {
    /// Why it has no answers: it could not be read, or was refused.
    type Problem: From<Error> + Send;

    /// The bytes, in `buffer` if they are nowhere else. Calls `admit` with their size before it
    /// puts many there; that call waits while other threads hold large inputs.
    ///
    /// # Errors
    /// If they cannot be had.
    fn read<'a>(
        &'a self,
        buffer: &'a mut Vec<u8>,
        admit: impl FnOnce(usize),
    ) -> Result<&'a [u8], Self::Problem>;
}

/// What became of an [`Input`].
pub type InputResult<I> = Result<Answers, <I as Input>::Problem>;

impl Input for &[u8] {
    type Problem = Error;

    fn read<'a>(&'a self, _: &'a mut Vec<u8>, admit: impl FnOnce(usize)) -> Result<&'a [u8], Error> {
        admit(self.len());
        Ok(self)
    }
}

const UNPOISONED: &str = "reporting does not panic";

fn run<I: Input, E: Send>(
    inputs: &[I],
    options: Options,
    stop: &AtomicBool,
    report: impl FnMut(&[I], Vec<InputResult<I>>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (next, budget) = (AtomicUsize::new(0), Budget::new(BUDGET_BYTES));
    let threads = threads_for_each(inputs.len());
    let queue = Mutex::new(Queue::new(inputs, report));
    let deliver = |worker: &mut Worker<I>| {
        let delivered = worker.finish();
        if !delivered.is_empty() && !queue.lock().expect(UNPOISONED).accept(delivered) {
            stop.store(true, Relaxed);
        }
    };
    let work = || {
        let (mut worker, mut buffer) = (Worker::new(options, threads), Vec::new());
        while !stop.load(Relaxed) {
            // One at a time, so that a few large inputs spread out as well as many small ones.
            let index = next.fetch_add(1, Relaxed);
            let Some(input) = inputs.get(index) else { return deliver(&mut worker) };
            let mut permit = None;
            let bytes = input.read(&mut buffer, |size| {
                if size >= LARGE_BYTES {
                    deliver(&mut worker);
                    permit = Some(budget.take(size));
                }
            });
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
    on_threads(inputs.len(), &work);
    queue.into_inner().expect(UNPOISONED).into_result()
}

/// A large warehouse may take a second thread if each of the `inputs` can have one.
fn threads_for_each(inputs: usize) -> Threads {
    // Outside a pool, asking for its size would start one.
    let is_lone = inputs <= 1 && rayon::current_thread_index().is_none();
    if is_lone || rayon::current_num_threads() / 2 >= inputs { Threads::UpToTwo } else { Threads::One }
}

/// Runs `work` on this thread and others of the current pool, `most` in all. One starts no pool.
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
