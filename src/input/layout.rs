//! Finds the map's rows and the start of the moves, whatever the line ends and the spacing.
//!
//! One sweep over the text gives a mask of the line ends in each chunk. Every set bit closes a line,
//! which is trimmed to a [`Row`]; the first line that is blank or starts with a move ends the map.
//! With `$` for a line feed and `_` for a space:
//!
//! ```text
//! offset  0 1 2 3 4 5 6 7 8 9 10 11 12
//! text    _ _ . # $ _ . . _ $  $  _  7
//! mask    0 0 0 0 1 0 0 0 0 1  1  0  0
//!
//! bit 4   the line 0..4    the row 2..4, indented by 2
//! bit 9   the line 5..9    the row 6..8, indented by 1
//! bit 10  the line 10..10  blank, so the moves are next, at 12
//! ```
//!
//! The rows and the path share one space. That is the file's indentation, and the width is 3.

use fearless_simd::prelude::*;

use super::{Cause, Fault, MAX_MAP_CELLS, is_blank, lines};
use crate::simd::{self, CHUNK, ones};

/// Beyond this many, rows are counted before they are stored: room to spare would outweigh the text.
pub(super) const MANY_ROWS: usize = 1 << 18;

/// A line of the map, as offsets into the text, which the input limit keeps within 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    line_start: u32,
    first: u32,
    end: u32,
}

impl Row {
    /// The offset of the first byte that is not a space.
    pub fn first(self) -> usize {
        self.first as usize
    }

    /// The offset after the last byte that is not blank.
    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn len(self) -> usize {
        self.end() - self.first()
    }

    /// How many spaces the line begins with.
    pub fn indent(self) -> usize {
        (self.first - self.line_start) as usize
    }
}

/// The parts of an input. Nothing inside a row or the moves has been checked yet.
pub(crate) struct Layout<'a> {
    pub text: &'a [u8],
    /// At least one, and none is empty.
    pub rows: &'a [Row],
    /// The file's indentation: what all rows share with the path. Any more is the map's left margin.
    pub indent: usize,
    /// Of the bounding rectangle, margin included, which holds at most [`MAX_MAP_CELLS`].
    pub width: usize,
    /// The offset of the first byte after the map that is not blank, or the length of the text.
    pub moves_at: usize,
}

impl<'a> Layout<'a> {
    pub(super) fn split(text: &'a [u8], rows: &'a mut Vec<Row>) -> Result<Self, Fault> {
        let mut layout = simd::dispatch!(simd => split_rows(simd, text, rows))?;
        if layout.indent > 0 {
            layout.restore_margin()?;
        }
        Ok(layout)
    }

    /// Counts as columns the indentation that a path does not share. A warehouse has no margin: its
    /// columns count from its wall.
    #[cold]
    fn restore_margin(&mut self) -> Result<(), Fault> {
        if !self.text.get(self.moves_at).copied().is_some_and(starts_path) {
            return Ok(());
        }
        let path = lines::of(&self.text[lines::start(self.text, self.moves_at)..]);
        let least = path.filter(|line| !lines::is_empty(line)).min_by_key(|line| lines::indent(line));
        let Some(line) = least.filter(|line| lines::indent(line) < self.indent) else { return Ok(()) };
        let shared = lines::indent(line);
        if line[shared] == b'\t' {
            return Err(Cause::TabBeforePath.at(line.as_ptr().addr() - self.text.as_ptr().addr() + shared));
        }
        self.width += self.indent - shared;
        self.indent = shared;
        if self.rows.len() as u64 * self.width as u64 > MAX_MAP_CELLS as u64 {
            return Err(Cause::MapTooLarge.at(self.rows[0].first()));
        }
        Ok(())
    }

    /// A row without its leading and trailing spaces.
    pub fn content(&self, row: Row) -> &'a [u8] {
        &self.text[row.first()..row.end()]
    }

    /// The moves, from the first to the last.
    pub fn moves(&self) -> Result<&'a [u8], Fault> {
        let rest = &self.text[self.moves_at..];
        let last = rest.iter().rposition(|&byte| !is_blank(byte)).ok_or(Cause::NoMoves)?;
        Ok(&rest[..=last])
    }
}

#[inline(always)]
fn split_rows<'a, S: Simd>(simd: S, text: &'a [u8], rows: &'a mut Vec<Row>) -> Result<Layout<'a>, Fault> {
    let top = skip_blanks(text, 0);
    if top == text.len() {
        return Err(Cause::Empty.into());
    }
    let mut at = lines::start(text, top);
    let (mut indent, mut right) = (usize::MAX, 0);
    rows.clear();
    // Line ends come from a steady sweep, so that finding one never waits for the one before.
    'map: for start in (at..text.len() + 1).step_by(CHUNK) {
        let chunk = simd::load(simd, text, start, b'\n');
        for line_end in
            ones((chunk.simd_eq(b'\n') | chunk.simd_eq(b'\r')).to_bitmask()).map(|bit| start + bit)
        {
            if line_end < at {
                continue; // The second half of a CRLF.
            }
            // A blank line ends the map, and so does a line that starts with a move.
            let Some(row) =
                trim_line(simd, text, at, line_end).filter(|row| !starts_moves(text[row.first()]))
            else {
                break 'map;
            };
            indent = indent.min(row.indent());
            right = right.max(row.indent() + row.len());
            if (rows.len() as u64 + 1) * (right - indent) as u64 > MAX_MAP_CELLS as u64 {
                return Err(Cause::MapTooLarge.at(row.first()));
            }
            if rows.len() == rows.capacity() {
                make_room(rows, &text[at..])?;
            }
            rows.push(row);
            at = line_end + if text[line_end..].starts_with(b"\r\n") { 2 } else { 1 };
        }
    }
    if rows.is_empty() {
        return Err(Cause::NotAMap.at(top));
    }
    Ok(Layout { text, rows, indent, width: right - indent, moves_at: skip_blanks(text, at) })
}

/// Makes room for more rows, which begin `rest`.
#[cold]
fn make_room(rows: &mut Vec<Row>, rest: &[u8]) -> Result<(), Fault> {
    if rows.len() < MANY_ROWS {
        return Ok(rows.try_reserve(1)?);
    }
    let is_row =
        |line: &&[u8]| !line.iter().all(|&byte| is_blank(byte)) && !starts_moves(line[lines::indent(line)]);
    Ok(rows.try_reserve_exact(lines::of(rest).take_while(is_row).take(MAX_MAP_CELLS - rows.len()).count())?)
}

/// The row on a line, unless it is blank.
#[inline(always)]
fn trim_line<S: Simd>(simd: S, text: &[u8], line_start: usize, line_end: usize) -> Option<Row> {
    let mut at = line_start;
    let first = loop {
        let filled = simd::load(simd, text, at, b'\n').simd_ne(b' ').to_bitmask();
        if filled != 0 {
            break at + filled.trailing_zeros() as usize;
        }
        at += CHUNK;
    };
    let end = first + 1 + text.get(first..line_end)?.iter().rposition(|&byte| !is_blank(byte))?;
    Some(Row { line_start: line_start as u32, first: first as u32, end: end as u32 })
}

#[inline(always)]
fn starts_moves(byte: u8) -> bool {
    !matches!(byte, b'#' | b'.') && (starts_path(byte) || b"<>^vV".contains(&byte))
}

fn starts_path(byte: u8) -> bool {
    byte.is_ascii_digit() || b"LRlr".contains(&byte)
}

fn skip_blanks(text: &[u8], from: usize) -> usize {
    (from..text.len()).find(|&at| !is_blank(text[at])).unwrap_or(text.len())
}
