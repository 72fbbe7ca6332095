//! Solves inputs that are in memory on the current rayon pool.
//!
//! Each thread takes the next input by its index, and pushes it into a [`Batch`] of its own. So a few large
//! inputs spread over the threads as evenly as many small ones do.

use std::iter;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use rayon::prelude::*;

use super::{Batch, Budget, Solver};
use crate::model::{Answers, Error, Options};

/// Solves `inputs` on the current rayon pool, and returns their results in the same order.
///
/// Puzzles and sizes may be mixed, and a bad input costs no other its result. Large inputs share a
/// [`Budget`], so their tables do not multiply with the threads. As with any rayon call, other jobs on the
/// same pool can delay it.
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
///
/// ```
/// let stop = std::sync::atomic::AtomicBool::new(true);
/// assert_eq!(gridjump::solve_batch_until(&["...\n\n4"], gridjump::Options::default(), &stop), None);
/// ```
pub fn solve_batch_until<I: AsRef<[u8]> + Sync>(
    inputs: &[I],
    options: Options,
    stop: &AtomicBool,
) -> Option<Vec<Result<Answers, Error>>> {
    solve(inputs.len(), &|index| inputs[index].as_ref(), options, stop)
}

// This function is not generic, so the driver is compiled once and not in every caller's crate.
fn solve<'a>(
    count: usize,
    input_at: &(dyn Fn(usize) -> &'a [u8] + Sync),
    options: Options,
    stop: &AtomicBool,
) -> Option<Vec<Result<Answers, Error>>> {
    const UNPOISONED: &str = "storing results does not panic";
    let threads = rayon::current_num_threads();
    let workers = threads.min(count);
    let (budget, next) = (Budget::new(workers), AtomicUsize::new(0));
    let results = Mutex::new(vec![None; count]);
    let claim = || Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count && !stop.load(Relaxed));

    let work = || {
        let mut batch = Batch::within(&budget, Solver::for_batch(options, count, threads));
        loop {
            // Pushing an input only parses it, so the first thread to start could take a whole small batch
            // before the next one wakes. A thread therefore solves an equal portion before it takes more.
            let portion = iter::from_fn(claim).take(count.div_ceil(workers));
            let indices: Vec<usize> = portion.inspect(|&index| batch.push(input_at(index))).collect();
            if indices.is_empty() {
                return;
            }
            let solved = batch.drain();
            let mut results = results.lock().expect(UNPOISONED);
            indices.into_iter().zip(solved).for_each(|(index, result)| results[index] = Some(result));
        }
    };
    (0..workers).into_par_iter().with_max_len(1).for_each(|_| work());
    results.into_inner().expect(UNPOISONED).into_iter().collect()
}
