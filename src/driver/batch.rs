//! Solves many inputs on one thread, in the lanes of vectors.

use std::fmt;

use super::Solver;
use crate::input::Fault;
use crate::model::{Answers, Error, Options, PerPart, Puzzle};
use crate::warehouse::{Lanes, Threads};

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
pub struct Batch {
    solver: Solver,
    lanes: Lanes,
    /// One for each input pushed. Those of waiting warehouses have no answers yet.
    results: Vec<Result<Answers, Error>>,
}

impl Default for Batch {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Batch {
    /// How many results may wait behind a warehouse whose lanes are slow to fill.
    const MOST_WAITING: usize = 512;

    /// A batch that follows `options` for every input.
    pub fn new(options: Options) -> Self {
        let mut solver = Solver::new(options);
        solver.threads = Threads::One;
        Self { solver, lanes: Lanes::default(), results: Vec::new() }
    }

    /// Adds an input. However many are pushed, a bounded amount of work waits.
    pub fn push(&mut self, input: impl AsRef<[u8]>) {
        self.push_bytes(input.as_ref());
    }

    fn push_bytes(&mut self, input: &[u8]) {
        let solver = &mut self.solver;
        let result = solver.parsed.read(input, solver.options).and_then(|(puzzle, parts)| match puzzle {
            Puzzle::Warehouse if Lanes::suits(solver.parsed.warehouse(), solver.threads) => {
                self.lanes
                    .add(self.results.len(), solver.parsed.warehouse(), parts)
                    .map_err(|lack| Fault::from(lack).locate(input, Some(puzzle)))?;
                Ok(Answers::new(puzzle, PerPart::default()))
            }
            _ => solver.solve_parsed(input, puzzle, parts),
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
