//! Finds the map's rows and the start of the moves, whatever the line ends and the spacing.
//!
//! Vectors find the line ends, and each line is trimmed to a [`Row`]. But a map consists mostly of runs of
//! lines that have the same shape, with the same blanks in the same places. So after each row, the text is
//! compared with itself one line earlier, with all visible characters counting as equal. Every whole line
//! before the first difference is a row of that same shape, and the search for line ends resumes after them.
//! In this example, `$` is a line feed and `_` is a space:
//!
//! ```text
//! text            _ . # $ _ # . $ _ . . $ . . . $ $ 7
//! a line earlier          _ . # $ _ # . $ _ . . $ . .
//! alike                   1 1 1 1 1 1 1 1 0
//! ```
//!
//! The first line takes 4 bytes, and its row is 1..3. The next 8 bytes are alike, which gives the rows
//! 5..7 and 9..11. A new run starts at 12. A line that is blank, or starts with a move, ends the map.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::{InputFault, InputFlaw, MAX_MAP_CELLS, is_blank, lines};
use crate::simd::{self, CHUNK, ones};

/// The list of rows grows by doubling up to this length. Beyond it, the rows are counted first, because the
/// unused capacity could be larger than the text of a narrow map.
pub(super) const MANY_ROWS: usize = 1 << 18;

/// Where a line of the map lies in the text. The limit on an input's size keeps these within 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    first: u32,
    indent: u32,
    len: u32,
}

impl Row {
    /// The offset of the first byte that is not a space.
    pub fn first(self) -> usize {
        self.first as usize
    }

    /// The offset after the last byte that is not blank.
    pub fn end(self) -> usize {
        self.first() + self.len()
    }

    pub fn len(self) -> usize {
        self.len as usize
    }

    /// How many spaces the line begins with.
    pub fn indent(self) -> usize {
        self.indent as usize
    }

    /// Whether both rows begin and end in the same columns.
    pub fn lines_up_with(self, other: Self) -> bool {
        // As one number, the two fields take one comparison.
        bytemuck::cast::<_, u64>([self.indent, self.len])
            == bytemuck::cast::<_, u64>([other.indent, other.len])
    }
}

/// The parts of an input. Nothing inside a row or the moves has been checked yet.
pub(crate) struct Layout<'a> {
    pub text: &'a [u8],
    /// There is at least one row, and no row is empty.
    pub rows: &'a [Row],
    /// The indentation of the file, which all rows share with the path. Further spaces are columns of the
    /// map.
    pub indent: usize,
    /// The width of the map's bounding rectangle, including blank columns on its left. The rectangle holds at
    /// most [`MAX_MAP_CELLS`].
    pub width: usize,
    /// The least indentation of any row.
    pub margin: usize,
    /// The lengths of all rows, added up.
    pub spanned: usize,
    /// The offset of the first byte after the map that is not blank, or the length of the text.
    pub moves_at: usize,
    /// Whether the text may end after the map.
    pub(super) allows_no_moves: bool,
}

impl<'a> Layout<'a> {
    pub(super) fn split(text: &'a [u8], rows: &'a mut Vec<Row>) -> Result<Self, InputFault> {
        let mut layout = simd::dispatch!(simd => split_rows(simd, text, rows))?;
        if layout.indent > 0 {
            layout.restore_margin()?;
        }
        Ok(layout)
    }

    /// If a monkey map's rows are indented further than its path, the extra spaces are columns of the map.
    /// This does not apply to a warehouse, whose columns are counted from its wall.
    #[cold]
    fn restore_margin(&mut self) -> Result<(), InputFault> {
        if !self.text.get(self.moves_at).copied().is_some_and(starts_path) {
            return Ok(());
        }
        let path = lines::of(&self.text[lines::start(self.text, self.moves_at)..]);
        let least = path.filter(|line| !lines::is_empty(line)).min_by_key(|line| lines::indent(line));
        let Some(line) = least.filter(|line| lines::indent(line) < self.indent) else { return Ok(()) };
        let shared = lines::indent(line);
        if line[shared] == b'\t' {
            return Err(
                InputFlaw::TabBeforePath.at(line.as_ptr().addr() - self.text.as_ptr().addr() + shared)
            );
        }
        self.width += self.indent - shared;
        self.indent = shared;
        if self.rows.len() as u64 * self.width as u64 > MAX_MAP_CELLS as u64 {
            return Err(InputFlaw::MapTooLarge.at(self.rows[0].first()));
        }
        Ok(())
    }

    /// A row without its leading and trailing spaces.
    pub fn content(&self, row: Row) -> &'a [u8] {
        &self.text[row.first()..row.end()]
    }

    /// The moves, from the first to the last.
    pub fn moves(&self) -> Result<&'a [u8], InputFault> {
        let rest = &self.text[self.moves_at..];
        match rest.iter().rposition(|&byte| !is_blank(byte)) {
            Some(last) => Ok(&rest[..=last]),
            None if self.allows_no_moves => Ok(&[]),
            None => Err(InputFlaw::NoMoves.into()),
        }
    }
}

#[inline(always)]
fn split_rows<'a, S: Simd>(
    simd: S,
    text: &'a [u8],
    rows: &'a mut Vec<Row>,
) -> Result<Layout<'a>, InputFault> {
    let top = skip_blanks(text, 0);
    if top == text.len() {
        return Err(InputFlaw::Empty.into());
    }
    let mut at = lines::start(text, top);
    let (mut indent, mut right, mut spanned) = (usize::MAX, 0, 0);
    rows.clear();
    // The text is searched a whole chunk at a time, so finding a line end does not wait for the previous one.
    let mut start = at;
    'map: loop {
        let chunk = simd::load(simd, text, start, b'\n');
        for line_end in
            ones((chunk.simd_eq(b'\n') | chunk.simd_eq(b'\r')).to_bitmask()).map(|bit| start + bit)
        {
            if line_end < at {
                continue; // The second half of a CRLF, or a line of the run just taken.
            }
            let Some(row) =
                trim_line(simd, text, at, line_end).filter(|row| !starts_moves(text[row.first()]))
            else {
                break 'map;
            };
            indent = indent.min(row.indent());
            right = right.max(row.indent() + row.len());
            if (rows.len() as u64 + 1) * (right - indent) as u64 > MAX_MAP_CELLS as u64 {
                return Err(InputFlaw::MapTooLarge.at(row.first()));
            }
            if rows.len() == rows.capacity() {
                make_room(rows, 1, &text[at..])?;
            }
            rows.push(row);
            spanned += row.len();

            let pitch = next_line(text, line_end) - at;
            at += pitch;
            if text.get(line_end + pitch) == text.get(line_end) && at < text.len() {
                let repeats = push_repeats(text, rows, right - indent, pitch)?;
                spanned += repeats * row.len();
                at = next_line(text, line_end + pitch * repeats);
            }
        }
        start = at.max(start + CHUNK);
    }
    if rows.is_empty() {
        return Err(InputFlaw::NotAMap.at(top));
    }
    Ok(Layout {
        text,
        rows,
        indent,
        width: right - indent,
        margin: indent,
        spanned,
        moves_at: skip_blanks(text, at),
        allows_no_moves: false,
    })
}

/// Adds the rows that repeat the shape of the last one every `pitch` bytes, and returns how many there are.
/// It stops at the limit on cells for a map of this `width`.
#[inline(never)] // Inlined, it would take registers from the caller's loop.
fn push_repeats(text: &[u8], rows: &mut Vec<Row>, width: usize, pitch: usize) -> Result<usize, InputFault> {
    let row = rows[rows.len() - 1];
    let run = &text[row.first() - row.indent()..];
    let alike = simd::dispatch!(simd => bytes_alike(simd, run, pitch)) / pitch;
    let most = alike.min(MAX_MAP_CELLS / width - rows.len());
    if most > rows.capacity() - rows.len() {
        make_room(rows, most, &run[pitch..])?;
    }
    // A line of moves may have a row's shape. Every move comes after `#` and `.` in ASCII, so a row is told
    // by one comparison, whichever of the two it starts with.
    let is_row = |first: u8| first <= b'.' || !starts_moves(first);
    let count = (1..most + 1).take_while(|line| is_row(text[row.first() + line * pitch])).count();
    let mut next = row;
    rows.extend((0..count).map(|_| {
        next.first += pitch as u32;
        next
    }));
    Ok(count)
}

/// Makes room for at least `count` more rows. `rest` is the text that starts with them.
#[cold]
fn make_room(rows: &mut Vec<Row>, count: usize, rest: &[u8]) -> Result<(), InputFault> {
    if rows.len() + count <= MANY_ROWS / 2 {
        return Ok(rows.try_reserve(count)?);
    }
    let is_row =
        |line: &&[u8]| !line.iter().all(|&byte| is_blank(byte)) && !starts_moves(line[lines::indent(line)]);
    Ok(rows.try_reserve_exact(lines::of(rest).take_while(is_row).take(MAX_MAP_CELLS - rows.len()).count())?)
}

#[inline(always)]
fn next_line(text: &[u8], line_end: usize) -> usize {
    line_end + if text[line_end..].starts_with(b"\r\n") { 2 } else { 1 }
}

/// How many bytes after the first `pitch` have the shape of the byte `pitch` before them. It may miss
/// those in the text's last chunk, which then start runs of their own.
#[inline(always)]
fn bytes_alike<S: Simd>(simd: S, text: &[u8], pitch: usize) -> usize {
    // This is the first pass over a large map, so it waits for memory. The processor's own prefetcher stops
    // at the end of a page.
    const PAGE: usize = 4096;
    // Every visible character is at least `!`, so clamping to that makes them all equal.
    let glyph = u8x64::splat(simd, b'!');
    let mut alike = 0;
    for (later, earlier) in text[pitch..].as_chunks::<CHUNK>().0.iter().zip(text.as_chunks::<CHUNK>().0) {
        text.get(pitch + alike + PAGE).inspect(|&ahead| simd::prefetch_line(ahead));
        let same =
            u8x64::load_array(simd, *later).min(glyph).simd_eq(u8x64::load_array(simd, *earlier).min(glyph));
        if !same.all_true() {
            return alike + same.to_bitmask().trailing_ones() as usize;
        }
        alike += CHUNK;
    }
    alike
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
    Some(Row { first: first as u32, indent: (first - line_start) as u32, len: (end - first) as u32 })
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
