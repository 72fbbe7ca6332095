//! Reads an input as whichever puzzle it is.

use crate::input::{InputFault, InputFlaw, Layout, MAX_MAP_CELLS, Reader};
use crate::model::{Error, Options, PerPart, Puzzle};
use crate::monkey_map::Map;
use crate::simd;
use crate::warehouse::Warehouse;

/// The most recently parsed input, in memory that is reused for the next.
pub(super) struct Parsed {
    reader: Reader,
    warehouse: Warehouse,
    map: Map,
    most_cells: usize,
    /// A map with more cells than this is refused before it takes any memory.
    pub cell_limit: usize,
}

/// Why an input was not solved.
pub(super) enum Refusal {
    /// The input is at fault, or the system has no memory for it.
    Failed(Error),
    /// The input has more bytes or cells than this thread may take on without a memory permit.
    TooLargeForThread { size: usize },
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Failed(error) => error,
            // Outside a batch, a thread's limit is the limit of every map.
            Refusal::TooLargeForThread { .. } => InputFault::from(InputFlaw::MapTooLarge).locate(&[], None),
        }
    }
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
            cell_limit: MAX_MAP_CELLS,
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
    pub fn read<'a>(&mut self, input: &'a [u8], options: Options) -> Result<Task<'a>, Refusal> {
        self.read_and(input, options, |_, _| Ok(()))
    }

    /// Like [`read`](Self::read), but also shows `inspect` the layout that was accepted.
    #[inline(always)]
    pub fn read_and<'a>(
        &mut self,
        input: &'a [u8],
        options: Options,
        mut inspect: impl FnMut(Puzzle, &Layout) -> Result<(), InputFault>,
    ) -> Result<Task<'a>, Refusal> {
        let mut too_large = None;
        let puzzle = self.reader.read(input, options.forced_puzzle(), |puzzle, layout| {
            let cells = layout.width * layout.rows.len();
            if cells > self.cell_limit {
                // Nothing is wrong with the input so far, so the reader is not asked to locate a fault.
                too_large = Some(Refusal::TooLargeForThread { size: cells });
                return Ok(());
            }
            self.most_cells = self.most_cells.max(cells);
            match puzzle {
                Puzzle::Warehouse => {
                    simd::prefetch(&layout.text[layout.moves_at..]);
                    self.warehouse.load(layout)
                }
                Puzzle::MonkeyMap => self.map.load(layout),
            }?;
            inspect(puzzle, layout)
        });
        if let Some(refusal) = too_large {
            return Err(refusal);
        }
        let puzzle = puzzle?;
        let parts = match puzzle {
            Puzzle::Warehouse => self.warehouse.parts(options.wanted()),
            Puzzle::MonkeyMap => self.map.parts(options.wanted(), options.is_flat()),
        };
        Ok(Task { input, puzzle, parts: parts.map_err(|fault| fault.locate(input, Some(puzzle)))? })
    }

    /// The number of cells in the largest map so far, whose memory is still held.
    pub fn most_cells(&self) -> usize {
        self.most_cells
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
