//! Solves many inputs: interleaved within a thread, and across threads with rayon.

use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::warehouse::Lanes;
use crate::{Answers, Error, Options, Puzzle, Solver};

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

/// One thread's share of a stream of inputs, for callers who do not hold them all in memory.
///
/// Inputs are parsed as they are pushed, so their bytes can be dropped at once. Warehouses then wait
/// to be run in lockstep, which is up to twice as fast as one at a time.
///
/// ```
/// let mut batch = gridjump::Batch::default();
/// let mut results = Vec::new();
/// for seed in 0..100 {
///     batch.push(gridjump::WarehouseGenerator::default().moves(500).generate(seed)?);
///     if batch.is_ready() {
///         results.extend(batch.drain());
///     }
/// }
/// results.extend(batch.drain());
/// assert_eq!(results.len(), 100);
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Default)]
pub struct Batch {
    solver: Solver,
    lanes: Lanes,
    /// One for each input pushed. Those of waiting warehouses have no answers yet.
    results: Vec<Result<Answers, Error>>,
}

impl Batch {
    /// How many results may wait behind a warehouse whose lanes are slow to fill.
    const MOST_WAITING: usize = 512;

    /// A batch that follows `options` for every input.
    pub fn new(options: Options) -> Self {
        Self { solver: Solver::new(options), ..Self::default() }
    }

    /// Adds an input. However many are pushed, a bounded amount of work waits.
    pub fn push(&mut self, input: impl AsRef<[u8]>) {
        self.push_bytes(input.as_ref());
    }

    fn push_bytes(&mut self, input: &[u8]) {
        let solver = &mut self.solver;
        let result = solver.parsed.read(input, solver.options).and_then(|(puzzle, parts)| match puzzle {
            Puzzle::Warehouse => {
                self.lanes.add(self.results.len(), &solver.parsed.warehouse, parts);
                Ok(Answers::new(puzzle, [None, None]))
            }
            Puzzle::MonkeyMap => solver.solve_parsed(input, puzzle, parts),
        });
        self.results.push(result);
        if self.lanes.is_full() {
            self.run_lanes();
        }
    }

    /// Whether this is a good moment to [`drain`](Self::drain): waiting would gain little or nothing.
    pub fn is_ready(&self) -> bool {
        self.lanes.is_empty() || self.results.len() >= Self::MOST_WAITING
    }

    /// Finishes every input pushed so far, and removes their results, in order.
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Result<Answers, Error>> + '_ {
        self.run_lanes();
        self.results.drain(..)
    }

    fn run_lanes(&mut self) {
        self.lanes.run(|ticket, answers| self.results[ticket] = Ok(Answers::new(Puzzle::Warehouse, answers)));
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("pushed", &self.results.len()).finish_non_exhaustive()
    }
}
