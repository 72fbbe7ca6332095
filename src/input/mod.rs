//! Turns a file, as someone saved it, into map rows and moves for either puzzle's parser.
//!
//! A clean file pays for none of the tolerance. The bytes are first read as they are, as the puzzle
//! that their first row suggests; line ends, blank lines and indentation need no copy. Only when
//! that fails are they decoded, the puzzle weighed properly, and the fault given a line and column.

mod decode;
mod detect;
mod fault;
mod layout;
mod locate;

pub(crate) use fault::{Cause, Expected, Fault, NetFlaw};
pub(crate) use layout::{Layout, Row};

use crate::model::{Error, Puzzle};

/// The largest input, in bytes: 256 MiB.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// The most cells in a map's bounding rectangle: 2^26.
pub const MAX_MAP_CELLS: usize = 1 << 26;

/// Whether `byte` is a space, a tab or part of a line end.
#[inline(always)]
pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// Reusable memory for reading inputs.
#[derive(Default)]
pub(crate) struct Reader {
    decoded: Vec<u8>,
    rows: Vec<Row>,
}

impl Reader {
    /// Calls `parse` on the layout of `input`, perhaps twice, and returns the puzzle it accepted.
    ///
    /// `parse` must refuse every byte that is not ASCII.
    pub fn read(
        &mut self,
        input: &[u8],
        forced: Option<Puzzle>,
        mut parse: impl FnMut(Puzzle, &Layout) -> Result<(), Fault>,
    ) -> Result<Puzzle, Error> {
        if input.len() > MAX_INPUT_BYTES {
            return Err(Fault::from(Cause::InputTooLarge).locate(input, forced));
        }
        let mut text = decode::without_utf8_mark(input);
        if let Ok(layout) = Layout::split(text, &mut self.rows) {
            let puzzle = forced.unwrap_or_else(|| detect::of_valid(&layout));
            if parse(puzzle, &layout).is_ok() {
                return Ok(puzzle);
            }
        }

        if !text.is_ascii() {
            decode::to_byte_per_character(input, &mut self.decoded);
            text = &self.decoded;
        }
        let layout = Layout::split(text, &mut self.rows).map_err(|fault| fault.locate(input, forced))?;
        let puzzle = match forced {
            Some(puzzle) => puzzle,
            None => detect::of_any(&layout).map_err(|fault| fault.locate(input, None))?,
        };
        parse(puzzle, &layout).map_err(|fault| fault.locate(input, Some(puzzle)))?;
        Ok(puzzle)
    }
}
