//! Pushes of a few boxes, which look a fixed distance ahead and so need no unpredictable branch.
//!
//! Each function returns whether the boxes moved. If they reach too far for it to tell, it changes nothing
//! and returns `None`, and the caller makes a [long push](super::long_push).

use std::hint::select_unpredictable;

use super::cell::{BOX, FLOOR, NOT_BOX};
use super::word::{self, CENTRE, Push, WORD};

/// A short push looks its fixed distance ahead even if that is beyond the board's wall, so this many spare
/// cells lie before the first board and after the last. Their contents do not matter. On a board so wide that
/// a push would look beyond even these, it returns `None`.
pub const PADDING: usize = 1024;

/// The rows that a [`deep`] push searches.
const DEEP_ROWS: usize = 9;

/// Pushes the line of narrow boxes that starts at `first`. In effect, its first box hops to its end.
///
/// The search looks at the cells beyond `first`, farthest first, and keeps the nearest that holds no box. If
/// part 1 runs `ALONE`, the processor has nothing else to do while it waits for the result, so the search
/// carries that cell's value along with its distance. Otherwise the number of instructions matters more than
/// the wait, so it keeps only the distance and loads the cell again.
#[inline(always)]
pub fn narrow<const ALONE: bool>(cells: &mut [u8], first: usize, offset: isize) -> Option<bool> {
    /// On real inputs, 98% of the pushes move no more boxes than this.
    const MOST_BOXES: isize = 5;

    let look = |span: isize| Some((span, u32::from(*cells.get(first.wrapping_add_signed(span))?)));
    let ends_line = |cell: u32| cell & u32::from(NOT_BOX) != 0;
    let (mut span, mut cell) = look(MOST_BOXES * offset)?;
    for distance in (1..MOST_BOXES).rev() {
        let nearer = look(distance * offset)?;
        (span, cell) = select_unpredictable(ends_line(nearer.1), nearer, (span, cell));
    }
    if !ALONE {
        (_, cell) = look(span)?;
    }
    if !ends_line(cell) {
        return None;
    }
    let (end, free) = (first.wrapping_add_signed(span), cell as u8 & FLOOR);
    // `free` is `FLOOR` or zero, so this is both bits if the line moves, and otherwise none.
    let toggle = free * ((FLOOR | BOX) / FLOOR);
    cells[end] ^= toggle;
    cells[first] ^= toggle;
    Some(free != 0)
}

/// Pushes the wide box at `first` left or right, as `offset` is -1 or 1.
#[inline(always)]
pub fn sideways(cells: &mut [u8], first: usize, offset: isize) -> Option<bool> {
    debug_assert_eq!(offset.abs(), 1);
    let leftward = (offset - 1) as u64;
    on_words(
        cells,
        [word::sideways_start(first, offset)],
        #[inline(always)]
        |[cells]| word::sideways(cells, leftward),
    )
}

/// Pushes the wide box that has a half at `first`. `offset` is one row up or down.
///
/// It sees a window of `ROWS` rows, starting with that box's, and one word of columns round the robot's. It
/// returns `None` if the pushed boxes reach the window's last row or its sides before any meets a wall.
#[inline(always)]
pub fn vertical<const ROWS: usize>(cells: &mut [u8], first: usize, offset: isize) -> Option<bool> {
    let mut starts = [first.wrapping_sub(CENTRE); ROWS];
    for row in 1..ROWS {
        starts[row] = starts[row - 1].wrapping_add_signed(offset);
    }
    on_words(cells, starts, word::vertical)
}

/// A second try at a vertical push of wide boxes, through more rows. It settles most deep pushes without the
/// mispredicted branches of the general search. A sideways push has no second try, and gets `None`.
#[inline(never)]
pub fn deep(cells: &mut [u8], first: usize, offset: isize) -> Option<bool> {
    if offset.abs() == 1 { None } else { vertical::<DEEP_ROWS>(cells, first, offset) }
}

/// Applies `push` to the words at `starts`. They overlap if the board is narrower than a word, so each is
/// loaded again before it is changed.
#[inline(always)]
fn on_words<const ROWS: usize>(
    cells: &mut [u8],
    starts: [usize; ROWS],
    push: impl FnOnce([u64; ROWS]) -> Push<u64, ROWS>,
) -> Option<bool> {
    // Comparing a start with this proves both ends of its word to be in bounds, so the compiler adds no
    // checks of its own.
    let last_start = cells.len().checked_sub(WORD)?;
    let mut words = [0; ROWS];
    for row in 0..ROWS {
        if starts[row] > last_start {
            return None;
        }
        words[row] = u64::from_le_bytes(*cells[starts[row]..].first_chunk()?);
    }
    let Push { toggles, moves, too_far } = push(words);
    for row in 0..ROWS {
        let word = cells[starts[row]..].first_chunk_mut()?;
        *word = (u64::from_le_bytes(*word) ^ toggles[row]).to_le_bytes();
    }
    (too_far == 0).then_some(moves != 0)
}
