//! Solves many inputs on one thread, several at a time in the lanes of SIMD vectors.

use std::fmt;

use super::Solver;
use crate::model::{Answers, Error, Options, PerPart, Puzzle};
use crate::warehouse::Threads;
use crate::{monkey_map, warehouse};

/// One thread's share of a stream of inputs, for callers who do not hold them all in memory.
///
/// Inputs are parsed as they are pushed, so their bytes can be dropped at once. They then wait to be
/// run in lockstep with others of their puzzle, which is faster than one at a time.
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
pub struct Batch {
    solver: Solver,
    warehouses: warehouse::Lanes,
    monkey_maps: monkey_map::Lanes,
    /// A result for each input pushed. An input that waits in the lanes has no answers yet. The lanes
    /// keep its index here, and fill the answers in later.
    results: Results,
}

type Results = Vec<Result<Answers, Error>>;

impl Default for Batch {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Batch {
    /// The most results that wait behind an input whose lanes have not filled, before the batch reports
    /// that it is ready anyway.
    const MOST_WAITING: usize = 512;

    /// A batch that follows `options` for every input.
    pub fn new(options: Options) -> Self {
        let mut solver = Solver::new(options);
        solver.set_threads(Threads::One);
        Self { solver, warehouses: Default::default(), monkey_maps: Default::default(), results: Vec::new() }
    }

    /// Sets how many threads a large warehouse may use. A new batch uses one.
    pub(super) fn set_threads(&mut self, threads: Threads) {
        self.solver.set_threads(threads);
    }

    /// Adds an input. Lanes are run as they fill, so the unsolved inputs take bounded memory.
    pub fn push(&mut self, input: impl AsRef<[u8]>) {
        self.push_bytes(input.as_ref());
    }

    fn push_bytes(&mut self, input: &[u8]) {
        let result = self.add_or_solve(input);
        self.results.push(result);
        if self.warehouses.is_full() {
            self.warehouses.run(record(&mut self.results, Puzzle::Warehouse));
        }
        self.monkey_maps.make_room(record(&mut self.results, Puzzle::MonkeyMap));
    }

    /// Gives `input` a place in the lanes, or solves it at once if it does not suit them.
    fn add_or_solve(&mut self, input: &[u8]) -> Result<Answers, Error> {
        let task = self.solver.read(input)?;
        let (parsed, index) = (self.solver.parsed(), self.results.len());
        let added = match task.puzzle {
            Puzzle::Warehouse if warehouse::Lanes::accepts(parsed.warehouse(), self.solver.threads()) => {
                self.warehouses.add(index, parsed.warehouse(), task.parts)
            }
            Puzzle::MonkeyMap if let Some(entry) = parsed.map().lane_entry() => {
                self.monkey_maps.add(index, &entry, task.parts)
            }
            _ => return self.solver.run(task),
        };
        added
            .map(|()| Answers::new(task.puzzle, PerPart::default()))
            .map_err(|no_memory| task.refuse(no_memory))
    }

    /// Whether this is a good moment to [`drain`](Self::drain): waiting would gain little or nothing.
    pub fn is_ready(&self) -> bool {
        self.warehouses.is_empty() && self.monkey_maps.is_empty() || self.results.len() >= Self::MOST_WAITING
    }

    /// Finishes every input pushed so far, and removes their results, in order.
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Result<Answers, Error>> + '_ {
        self.warehouses.run(record(&mut self.results, Puzzle::Warehouse));
        self.monkey_maps.finish(record(&mut self.results, Puzzle::MonkeyMap));
        self.results.drain(..)
    }
}

/// Returns a callback with which the lanes store an input's answers at its index.
fn record(results: &mut Results, puzzle: Puzzle) -> impl FnMut(usize, PerPart<Option<u64>>) {
    move |index, answers| results[index] = Ok(Answers::new(puzzle, answers))
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("pushed", &self.results.len()).finish_non_exhaustive()
    }
}
