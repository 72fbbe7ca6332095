//! Solves many inputs on one thread, several at a time in the lanes of SIMD vectors.

use std::fmt;

use super::parsed::Refusal;
use super::{Budget, Solver};
use crate::model::{Answers, Error, Options, PerPart, Puzzle};
use crate::{monkey_map, warehouse};

/// Solves a stream of inputs on one thread, for callers who do not hold them all in memory.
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
    budget: Budget,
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
        Self::within(&Budget::new(1), Solver::new(options).single_threaded())
    }

    /// One thread's batch among several that share a `budget`. It solves as `solver` would.
    pub fn within(budget: &Budget, mut solver: Solver) -> Self {
        solver.limit_cells(budget.share());
        Self {
            solver,
            budget: budget.clone(),
            warehouses: warehouse::Lanes::within(budget.share()),
            monkey_maps: Default::default(),
            results: Vec::new(),
        }
    }

    /// Adds an input. Lanes are run as they fill, so the unsolved inputs take bounded memory.
    pub fn push(&mut self, input: impl AsRef<[u8]>) {
        self.push_bytes(input.as_ref());
    }

    fn push_bytes(&mut self, input: &[u8]) {
        let mut attempt = self.add_or_solve(input);
        // A long text may turn out to be a sparse map, with more cells than bytes. It then waits a second time.
        while let Err(Refusal::TooLargeForThread { size }) = attempt {
            attempt = self.solve_large(input, size);
        }
        self.results.push(attempt.map_err(Error::from));
        if self.warehouses.is_full() {
            self.run_warehouses();
        }
        self.monkey_maps.make_room(record(&mut self.results, Puzzle::MonkeyMap));
    }

    /// Gives `input` a place in the lanes, or solves it at once if it does not suit them.
    fn add_or_solve(&mut self, input: &[u8]) -> Result<Answers, Refusal> {
        if input.len() > self.budget.share() {
            return Err(Refusal::TooLargeForThread { size: input.len() });
        }
        let task = self.solver.read(input)?;
        let (parsed, index) = (self.solver.parsed(), self.results.len());
        let added = match task.puzzle {
            Puzzle::Warehouse if self.warehouses.accepts(parsed.warehouse(), self.solver.threads()) => {
                self.warehouses.add(index, parsed.warehouse(), task.parts)
            }
            Puzzle::MonkeyMap if monkey_map::Lanes::accepts(parsed.map()) => {
                self.monkey_maps.add(index, parsed.map(), task.parts)
            }
            _ => return Ok(self.solver.run(task)?),
        };
        added.map_err(|no_memory| task.refuse(no_memory))?;
        Ok(Answers::new(task.puzzle, PerPart::default()))
    }

    /// Solves `input` under a memory permit for `size`, in memory that is freed afterwards.
    #[cold]
    fn solve_large(&self, input: &[u8], size: usize) -> Result<Answers, Refusal> {
        let mut solver = self.solver.with_same_settings();
        solver.limit_cells(size);
        self.budget.run_solver(size, move || {
            let task = solver.read(input)?;
            Ok(solver.run(task)?)
        })
    }

    fn run_warehouses(&mut self) {
        self.warehouses.run(record(&mut self.results, Puzzle::Warehouse));
    }

    /// Whether this is a good moment to [`drain`](Self::drain): waiting would gain little or nothing.
    pub fn is_ready(&self) -> bool {
        self.warehouses.is_empty() && self.monkey_maps.is_empty() || self.results.len() >= Self::MOST_WAITING
    }

    /// Finishes every input pushed so far, and removes their results, in order.
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Result<Answers, Error>> + '_ {
        self.run_warehouses();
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
