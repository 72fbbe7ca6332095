//! Reads an input as whichever puzzle it is.

use crate::input::{InputFault, Layout, Reader};
use crate::model::{Answers, Error, Options, OutOfMemory, PerPart, Puzzle};
use crate::monkey_map::Map;
use crate::simd;
use crate::warehouse::Warehouse;

/// The most recently parsed input, in memory that is reused for the next.
pub(super) struct Parsed {
    reader: Reader,
    warehouse: Warehouse,
    map: Map,
    most_cells: usize,
    /// A map with more cells than this is refused for lack of memory, before it takes any.
    pub cell_limit: usize,
    refused_cells: Option<usize>,
}

/// An input that has been parsed, with the parts of it to solve.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub input: &'a [u8],
    pub puzzle: Puzzle,
    pub parts: PerPart<bool>,
}

impl Task<'_> {
    pub fn refuse(self, fault: impl Into<InputFault>) -> Error {
        fault.into().locate(self.input, Some(self.puzzle))
    }
}

impl Default for Parsed {
    fn default() -> Self {
        Self {
            reader: Reader::default(),
            warehouse: Warehouse::empty(),
            map: Map::empty(),
            most_cells: 0,
            cell_limit: usize::MAX,
            refused_cells: None,
        }
    }
}

impl Parsed {
    /// One that takes a board with nothing below it as an input that has no moves.
    pub fn allowing_no_moves() -> Self {
        Self { reader: Reader::allowing_no_moves(), ..Self::default() }
    }

    // This is not inlined, so that profiles show the parsing phase by name.
    #[inline(never)]
    pub fn read<'a>(&mut self, input: &'a [u8], options: Options) -> Result<Task<'a>, Error> {
        self.read_and(input, options, |_, _| Ok(()))
    }

    /// Like [`read`](Self::read), but also shows `inspect` the layout that was accepted.
    #[inline(always)]
    pub fn read_and<'a>(
        &mut self,
        input: &'a [u8],
        options: Options,
        mut inspect: impl FnMut(Puzzle, &Layout) -> Result<(), InputFault>,
    ) -> Result<Task<'a>, Error> {
        self.refused_cells = None;
        let puzzle = self.reader.read(input, options.forced_puzzle(), |puzzle, layout| {
            let cells = layout.width * layout.rows.len();
            if cells > self.cell_limit {
                self.refused_cells = Some(cells);
                return Err(OutOfMemory.into());
            }
            self.most_cells = self.most_cells.max(cells);
            match puzzle {
                Puzzle::Warehouse => {
                    simd::prefetch(&layout.text[layout.moves_at..]);
                    self.warehouse.load(layout)
                }
                Puzzle::MonkeyMap => self.map.load(layout, options.is_flat()),
            }?;
            inspect(puzzle, layout)
        })?;
        let mut task = Task { input, puzzle, parts: options.wanted() };
        if puzzle == Puzzle::Warehouse {
            task.parts = self.warehouse.parts(task.parts).map_err(|fault| task.refuse(fault))?;
        } else if options.is_flat() && task.parts.part1 && !self.map.is_cube() {
            task.parts.part2 = false;
        }
        Ok(task)
    }

    /// Turns the `answers` to the `task` just read into its result. That is an error if part 2 was asked
    /// of a monkey map that is no cube.
    pub fn complete(&self, task: Task, answers: PerPart<Option<u64>>) -> Result<Answers, Error> {
        if task.puzzle == Puzzle::MonkeyMap
            && task.parts.part2
            && let Some(error) = self.map.cube_error(task.input)
        {
            return Err(error.with_part1(answers.part1));
        }
        Ok(Answers::new(task.puzzle, answers))
    }

    /// The number of cells in the largest map so far, whose memory is still held.
    pub fn most_cells(&self) -> usize {
        self.most_cells
    }

    /// The number of cells in the map just read, if it was refused for having more than the limit.
    pub fn refused_cells(&self) -> Option<usize> {
        self.refused_cells
    }

    pub fn warehouse(&self) -> &Warehouse {
        &self.warehouse
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn into_inputs(self) -> (Warehouse, Map) {
        (self.warehouse, self.map)
    }

    pub fn map_mut(&mut self) -> &mut Map {
        &mut self.map
    }
}
