//! Reads an input as whichever puzzle it is.

use crate::input::Reader;
use crate::model::{Error, Options, PerPart, Puzzle};
use crate::monkey_map::Map;
use crate::warehouse::Warehouse;

/// The input last read, whichever puzzle it was.
pub(crate) struct Parsed {
    reader: Reader,
    warehouse: Warehouse,
    map: Map,
}

impl Default for Parsed {
    fn default() -> Self {
        Self { reader: Reader::default(), warehouse: Warehouse::empty(), map: Map::empty() }
    }
}

impl Parsed {
    /// Returns the puzzle of `input`, and which of its two parts to solve.
    #[inline(never)] // So that profiles show this phase by name.
    pub fn read(&mut self, input: &[u8], options: Options) -> Result<(Puzzle, PerPart<bool>), Error> {
        let puzzle = self.reader.read(input, options.forced_puzzle(), |puzzle, layout| match puzzle {
            Puzzle::Warehouse => self.warehouse.load(layout),
            Puzzle::MonkeyMap => self.map.load(layout),
        })?;
        let parts = match puzzle {
            Puzzle::Warehouse => {
                self.warehouse.parts(options.wanted()).map_err(|fault| fault.locate(input, Some(puzzle)))?
            }
            Puzzle::MonkeyMap => options.wanted(),
        };
        Ok((puzzle, parts))
    }

    pub fn warehouse(&self) -> &Warehouse {
        &self.warehouse
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn into_warehouse(self) -> Warehouse {
        self.warehouse
    }

    pub fn into_map(self) -> Map {
        self.map
    }
}
