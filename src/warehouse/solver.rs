//! Solves one warehouse at a time, with its parts on one thread or two.

use std::thread;

use super::board::Boards;
use super::board_memory::BoardMemory;
use super::{Warehouse, single};
use crate::model::{OutOfMemory, Part, PerPart};

/// How many threads one warehouse may take. Only a large one takes a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThreadLimit {
    One,
    #[default]
    UpToTwo,
}

/// Reusable memory for solving.
#[derive(Default)]
pub struct SingleSolver {
    memory: BoardMemory,
    boards: Boards,
    /// Part 1 runs here when it has a thread of its own.
    second_memory: BoardMemory,
}

impl SingleSolver {
    pub fn solve(
        &mut self,
        warehouse: &Warehouse,
        parts: PerPart<bool>,
        threads: ThreadLimit,
    ) -> Result<PerPart<Option<u64>>, OutOfMemory> {
        if threads == ThreadLimit::UpToTwo
            && parts.part1
            && parts.part2
            && warehouse.is_large()
            && let Some(answers) = self.solve_on_two_threads(warehouse)
        {
            return answers;
        }
        solve_on(&mut self.memory, warehouse, parts)
    }

    /// Builds the grids and jump tables. This is the first half of [`solve`](Self::solve), for timing it
    /// apart.
    pub fn build_tables(&mut self, warehouse: &Warehouse, parts: PerPart<bool>) -> Result<(), OutOfMemory> {
        self.boards = self.memory.load(warehouse, parts)?;
        Ok(())
    }

    /// Runs one part, whose table must just have been built from this `warehouse`. Otherwise it returns
    /// `None`.
    pub fn run(&mut self, warehouse: &Warehouse, part: Part) -> Option<u64> {
        let mut boards = Boards::default();
        boards[part] = self.boards[part].take();
        run_on(&mut self.memory, warehouse, boards)[part]
    }

    /// Returns `None` if there is no second processor, or if no thread can be started, as in WebAssembly.
    fn solve_on_two_threads(
        &mut self,
        warehouse: &Warehouse,
    ) -> Option<Result<PerPart<Option<u64>>, OutOfMemory>> {
        if thread::available_parallelism().ok()?.get() < 2 {
            return None;
        }
        let solve =
            |memory, part| solve_on(memory, warehouse, PerPart::only(part)).map(|answers| answers[part]);
        let Self { memory, second_memory, .. } = self;
        thread::scope(|scope| {
            let helper =
                thread::Builder::new().spawn_scoped(scope, || solve(second_memory, Part::One)).ok()?;
            let part2 = solve(memory, Part::Two);
            let part1 = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Some(part1.and_then(|part1| Ok(PerPart { part1, part2: part2? })))
        })
    }
}

fn solve_on(
    memory: &mut BoardMemory,
    warehouse: &Warehouse,
    parts: PerPart<bool>,
) -> Result<PerPart<Option<u64>>, OutOfMemory> {
    let boards = memory.load(warehouse, parts)?;
    Ok(run_on(memory, warehouse, boards))
}

fn run_on(memory: &mut BoardMemory, warehouse: &Warehouse, boards: Boards) -> PerPart<Option<u64>> {
    let (cells, long_pushes) = memory.cells_and_pushes();
    single::finish(cells, long_pushes, boards, &warehouse.moves.blocks, warehouse.moves.len)
}
