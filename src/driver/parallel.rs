//! Solves inputs that are in memory on the current rayon pool.
//!
//! Each thread takes the next input by its index, and pushes it into a [`Batch`] of its own. So a few large
//! inputs spread over the threads as evenly as many small ones do.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use rayon::Scope;

use super::{Batch, Budget, Solver};
use crate::model::{Answers, Error, Options};

/// Solves `inputs` on the current rayon pool, and returns their results in the same order.
///
/// Puzzles and sizes may be mixed, and a bad input costs no other its result. Large inputs share a
/// [`Budget`], so their tables do not multiply with the threads. The calling thread works too, and does it
/// all if the pool stays busy.
///
/// As in any rayon call, other jobs on the same pool can delay the return. A caller that is one of the pool's
/// threads may run such a job while it waits for the last inputs. Any other caller may have to wait for a job
/// that was queued ahead of the batch's own.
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
    solve(&inputs.iter().map(AsRef::as_ref).collect::<Vec<_>>(), options, stop)
}

// This function is not generic, so the driver is compiled once and not in every caller's crate.
fn solve(inputs: &[&[u8]], options: Options, stop: &AtomicBool) -> Option<Vec<Result<Answers, Error>>> {
    const UNPOISONED: &str = "storing results does not panic";
    let is_in_pool = rayon::current_thread_index().is_some();
    // Outside a pool, asking for the number of threads starts the global pool, which one input does not need.
    let available = if is_in_pool || inputs.len() > 1 { rayon::current_num_threads() } else { 2 };
    let threads = available.min(inputs.len());
    let (budget, next) = (Budget::new(threads), AtomicUsize::new(0));
    let results = Mutex::new(vec![None; inputs.len()]);

    let work = |before_each: &mut dyn FnMut(&[u8])| {
        let solver = Solver::new(options);
        // A large warehouse may take a second thread only if there are two for each input.
        let solver = if available / 2 >= inputs.len() { solver } else { solver.single_threaded() };
        let (mut batch, mut indices) = (Batch::within(&budget, solver), Vec::new());
        while !stop.load(Relaxed)
            && let index = next.fetch_add(1, Relaxed)
            && let Some(input) = inputs.get(index)
        {
            before_each(input);
            batch.push(input);
            indices.push(index);
        }
        let solved = batch.drain();
        let mut results = results.lock().expect(UNPOISONED);
        indices.into_iter().zip(solved).for_each(|(index, result)| results[index] = Some(result));
    };
    let help = |_: &Scope| work(&mut |_| {});

    if threads <= 1 {
        work(&mut |_| {});
    } else if is_in_pool {
        // A job that no other thread has taken by the end is run by this one, and finds nothing left to do.
        rayon::in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(help));
            help(scope);
        });
    } else {
        // A thread outside the pool cannot run its own jobs, and the scope would wait until a busy pool got to
        // them. So the helpers are spawned only once a thread of the pool is free. rayon cannot give a job to
        // a chosen thread, so one that was queued in the meantime still goes first.
        let free_thread = FreeThread::ask();
        rayon::in_place_scope(|scope| {
            let mut free_thread = Some(free_thread);
            work(&mut |input| {
                if let Some(_held) = free_thread.as_ref().and_then(|free| free.hold_before(input)) {
                    // The first helper spawns the others, so that it runs those that no thread has taken. It
                    // must not wait for them: a waiting thread of the pool takes on any job, however long.
                    scope.spawn(|scope| {
                        (2..threads).for_each(|_| scope.spawn(help));
                        help(scope);
                    });
                    free_thread = None;
                }
            });
        });
    }
    results.into_inner().expect(UNPOISONED).into_iter().collect()
}

/// Finds out when a thread of the pool is free, through a job that reports when it starts. That job borrows
/// nothing, so the batch can end without waiting for it.
struct FreeThread(Receiver<Sender<()>>);

impl FreeThread {
    fn ask() -> Self {
        let (announce, announced) = mpsc::channel();
        rayon::spawn(move || {
            let (hold, released) = mpsc::channel::<()>();
            _ = announce.send(hold);
            _ = released.recv();
        });
        Self(announced)
    }

    /// If a thread is free, returns a value that keeps it waiting until it is dropped.
    fn hold_before(&self, input: &[u8]) -> Option<Sender<()>> {
        // A sleeping thread takes a moment to wake. That is worth waiting for before an input which will
        // keep this thread from asking again for much longer.
        const LONG_INPUT_BYTES: usize = 256 << 10;
        const TIME_TO_WAKE: Duration = Duration::from_millis(5);
        if input.len() >= LONG_INPUT_BYTES {
            self.0.recv_timeout(TIME_TO_WAKE).ok()
        } else {
            self.0.try_recv().ok()
        }
    }
}
