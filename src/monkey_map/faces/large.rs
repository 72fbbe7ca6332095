//! The jump table of a large cube. It stays packed in bits, so that it fits in the cache.
//!
//! The run ahead of a walker is a count of zeros in its word of the [`Walls`]. If neither that word nor
//! the next has a wall, the line's summary names the strip that has one. So a jump reads at most four words.
//!
//! ```text
//!   ahead     4  3  2  1  0
//!   tiles     .  .  .  #  .
//!   bits      0  0  0  1  0      from 4, a run of 2
//! ```

use std::hint::cold_path;

use super::walls::{STRIP, Walls, Word};
use crate::model::Direction::{self, Down, Left};
use crate::model::{Part, PerPart};
use crate::monkey_map::cube::{Cube, FACES, Pose, View};
use crate::monkey_map::path::Path;
use crate::monkey_map::walk::{Cursor, JumpTable, Mirror, advance, walk};
use crate::simd::{self, low_bits};

pub struct LargeFaces<'a> {
    words: &'a [Word],
    strips: usize,
    strip_len: usize,
    cube: &'a Cube,
    /// For each view, how `across` gives the index of its line's word in the first strip.
    lines: [Mirror; ViewIndex::COUNT],
}

/// A [`View`] as a number whose high bits are the facing, so that a turn is an addition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ViewIndex(usize);

impl ViewIndex {
    const RIGHT_TURN: usize = FACES.next_power_of_two();
    const COUNT: usize = 4 * Self::RIGHT_TURN;
}

impl From<View> for ViewIndex {
    #[inline(always)]
    fn from(View { face, facing }: View) -> Self {
        Self(facing as usize * Self::RIGHT_TURN + usize::from(face))
    }
}

impl From<ViewIndex> for View {
    #[inline(always)]
    fn from(ViewIndex(index): ViewIndex) -> Self {
        let facing = Direction::from_index(index / ViewIndex::RIGHT_TURN);
        Self { face: (index % ViewIndex::RIGHT_TURN) as u8, facing }
    }
}

impl<'a> LargeFaces<'a> {
    pub fn new(walls: &'a Walls, cube: &'a Cube) -> Self {
        debug_assert!(!walls.is_small(), "only large faces have summaries");
        let lines = std::array::from_fn(|index| {
            let View { face, facing } = ViewIndex(index).into();
            // The picture in `cube` shows for which facings `across` runs against the page.
            let across = Mirror::new(matches!(facing, Down | Left), cube.side() as isize);
            across.plus(walls.start(face.into(), facing) as isize)
        });
        Self { words: walls.words(), strips: walls.strips(), strip_len: walls.strip_len(), cube, lines }
    }

    /// Where `path` ends, from each of `starts`.
    pub fn walk(&self, starts: PerPart<Option<Pose>>, path: &Path) -> PerPart<Option<Pose>> {
        // This uses no vectors, but the instructions for counting zeros come with them.
        simd::dispatch!(_simd => walk(
            self,
            starts,
            path.legs(),
            #[inline(always)]
            |from, count, part| self.advance(from, count, part)
        ))
    }

    /// Most counts end within the walker's own word. Only the others need a stop or an exit.
    #[inline(always)]
    fn advance(&self, from: Cursor<ViewIndex>, count: u64, part: Part) -> (ViewIndex, isize) {
        let (strip, bit) = (from.ahead as usize / STRIP, from.ahead as usize % STRIP);
        let open = (self.word(from, strip) << 1 << (STRIP - 1 - bit)).leading_zeros();
        let steps = count.min(open.into()) as usize;
        if steps > bit {
            cold_path();
            return advance(self, from, count, part);
        }
        (from.view, from.ahead - steps as isize)
    }

    /// The walls that the cursor's line has in `strip`. The strip after the last is the summary.
    #[inline(always)]
    fn word(&self, Cursor { view, across, .. }: Cursor<ViewIndex>, strip: usize) -> u64 {
        let line = self.lines[view.0 % ViewIndex::COUNT].apply(across) as usize;
        u64::from_le_bytes(self.words[strip * self.strip_len + line])
    }
}

impl JumpTable for &LargeFaces<'_> {
    type View = ViewIndex;

    #[inline(always)]
    fn side(self) -> isize {
        self.cube.side() as isize
    }

    /// Counts a wall on the cursor's own tile too, which [`exit`](Self::exit) relies on.
    #[inline(always)]
    fn stop(self, at: Cursor<ViewIndex>) -> isize {
        let mut strip = at.ahead as usize / STRIP;
        let mut walls = self.word(at, strip) & low_bits(at.ahead as usize % STRIP + 1);
        // The next strip nearly always has a wall, and looking there first saves a cache miss on the summary.
        if walls == 0 && strip > 0 {
            strip -= 1;
            walls = self.word(at, strip);
        }
        if walls == 0 {
            let strips_with_walls = self.word(at, self.strips) & low_bits(strip);
            let Some(nearest) = strips_with_walls.checked_ilog2() else { return isize::MIN };
            strip = nearest as usize;
            walls = self.word(at, strip);
        }
        ((strip + 1) * STRIP) as isize - walls.leading_zeros() as isize
    }

    #[inline(always)]
    fn exit(self, view: ViewIndex, across: isize, part: Part) -> (ViewIndex, isize) {
        let view = self.cube.beyond(view.into(), part).into();
        (view, self.stop(Cursor { view, ahead: self.side() - 1, across }).max(0))
    }

    #[inline(always)]
    fn turned(ViewIndex(index): ViewIndex, left: bool) -> ViewIndex {
        ViewIndex((index + (1 + 2 * usize::from(left)) * ViewIndex::RIGHT_TURN) % ViewIndex::COUNT)
    }
}
