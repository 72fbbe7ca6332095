//! Solves many inputs across threads, with rayon.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Batch;
use crate::model::{Answers, Error, Options};

/// Solves `inputs` on the current rayon pool, and returns their results in the same order.
///
/// Puzzles and sizes may be mixed, and a bad input costs no other its result.
///
/// ```
/// let inputs = ["#####\n#@O.#\n#####\n\n>>", "no map", " .\n....\n .\n\n1R2L3R1"];
/// let results = gridjump::solve_batch(&inputs, gridjump::Options::default());
/// assert_eq!(results[0].as_ref().unwrap().part1, Some(103));
/// assert!(results[1].is_err());
/// assert_eq!(results[2].as_ref().unwrap().part2, Some(2017));
/// ```
pub fn solve_batch<I: AsRef<[u8]> + Sync>(inputs: &[I], options: Options) -> Vec<Result<Answers, Error>> {
    let next = AtomicUsize::new(0);
    let solved = Mutex::new(Vec::with_capacity(inputs.len()));
    // Workers take one input at a time, so that a few large ones spread out as well as many small.
    let work = || {
        let (mut batch, mut taken) = (Batch::new(options), Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(input) = inputs.get(index) else { break };
            batch.push(input);
            taken.push(index);
        }
        let results = taken.into_iter().zip(batch.drain());
        solved.lock().expect("no worker panics while it holds the lock").extend(results);
    };
    rayon::scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(inputs.len()) {
            scope.spawn(|_| work());
        }
        work();
    });
    let mut solved = solved.into_inner().expect("no worker panicked");
    solved.sort_by_key(|&(index, _)| index);
    solved.into_iter().map(|(_, result)| result).collect()
}
