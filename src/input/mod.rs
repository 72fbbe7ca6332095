//! Turns a file, as someone saved it, into map rows and moves for either puzzle's parser.
//!
//! The bytes are first parsed as they are, as the puzzle that their first row suggests. Any line ends,
//! blank lines and indentation are handled there without a copy, so a usual file takes only this fast
//! path. If it fails, the bytes are decoded, the puzzle is detected more carefully, and the input is
//! parsed again. A second failure is then given a line and a column.

mod detect;
mod fault;
mod layout;
mod lines;
mod locate;
mod notes;
mod text;

pub(crate) use fault::{Expected, InputFault, InputFlaw, NetFlaw};
pub(crate) use layout::{Layout, Row};

use crate::model::{Error, Puzzle};
pub use crate::model::{MAX_INPUT_BYTES, MAX_MAP_CELLS};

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
    allows_no_moves: bool,
}

impl Reader {
    pub fn allowing_no_moves() -> Self {
        Self { allows_no_moves: true, ..Self::default() }
    }

    /// Calls `parse` on the layout of `input`, and returns the puzzle that it accepted. If `parse` fails,
    /// it is called once more on the decoded text.
    ///
    /// `parse` must refuse every byte that is not ASCII, as that is what causes the text to be decoded.
    pub fn read(
        &mut self,
        input: &[u8],
        forced: Option<Puzzle>,
        mut parse: impl FnMut(Puzzle, &Layout) -> Result<(), InputFault>,
    ) -> Result<Puzzle, Error> {
        let allows_no_moves = self.allows_no_moves;
        let mut parse_all = |puzzle, layout: &Layout| {
            let layout = &Layout { allows_no_moves, ..*layout };
            parse(puzzle, layout).map_err(|fault| notes::explain(fault, layout))?;
            notes::refuse_answer(layout)
        };
        let result = match self.read_raw(input, forced, &mut parse_all) {
            Some(puzzle) => Ok(puzzle),
            None => self.read_decoded(input, forced, &mut parse_all),
        };
        // The list of rows of a tall, narrow map is larger than its text. Free it before the tables are
        // built.
        if self.rows.capacity() > layout::MANY_ROWS {
            *self = Self { allows_no_moves, ..Self::default() };
        }
        result
    }

    fn read_raw(&mut self, input: &[u8], forced: Option<Puzzle>, parse: Parse) -> Option<Puzzle> {
        if input.len() > MAX_INPUT_BYTES {
            return None;
        }
        let text = input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input);
        let layout = Layout::split(text, &mut self.rows).ok()?;
        let puzzle = forced.unwrap_or_else(|| detect::by_top_row(&layout));
        parse(puzzle, &layout).is_ok().then_some(puzzle)
    }

    #[cold]
    fn read_decoded(&mut self, input: &[u8], forced: Option<Puzzle>, parse: Parse) -> Result<Puzzle, Error> {
        if input.len() > MAX_INPUT_BYTES {
            return Err(InputFault::from(InputFlaw::InputTooLarge).locate(input, forced));
        }
        if input.starts_with(b"\0GITCRYPT\0") {
            return Err(InputFault::from(InputFlaw::Encrypted).locate(input, None));
        }
        if input.starts_with(b"version https://git-lfs.github.com/spec/") {
            return Err(InputFault::from(InputFlaw::LfsPointer).locate(input, None));
        }
        if !input.is_empty() && input.iter().all(|&byte| byte == 0) {
            return Err(InputFault::from(InputFlaw::OnlyNuls).locate(input, None));
        }
        let mut text = input;
        if !text.is_ascii() {
            text::to_byte_per_character(input, &mut self.decoded)
                .map_err(|lack| InputFault::from(lack).locate(input, forced))?;
            text = &self.decoded;
        }
        let refuse = |fault: InputFault, puzzle| match fault.flaw {
            InputFlaw::Empty | InputFlaw::OutOfMemory => fault.locate(input, puzzle),
            _ if detect::is_damaged_input(text) => fault.locate(input, puzzle),
            _ => fault.locate_as_unrelated(input, puzzle),
        };
        let layout = Layout::split(text, &mut self.rows).map_err(|fault| refuse(fault, forced))?;
        let puzzle = forced
            .map_or_else(|| detect::by_whole_input(&layout), Ok)
            .map_err(|fault| refuse(fault, None))?;
        parse(puzzle, &layout).map_err(|fault| refuse(fault, Some(puzzle)))?;
        Ok(puzzle)
    }
}

type Parse<'a> = &'a mut dyn FnMut(Puzzle, &Layout) -> Result<(), InputFault>;
