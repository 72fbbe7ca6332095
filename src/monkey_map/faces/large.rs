//! The jump table of a large cube, left packed so that the walk does not wait for memory at every jump.
//!
//! The run ahead is a count of zeros in the walker's word. If that has no wall ahead, the line's summary
//! names the next strip that has one, so no jump reads more than three words.
//!
//! ```text
//!   tiles ahead     .  .  #  .  .
//!   bits            0  0  1  0  0      a run of 2
//! ```

use std::hint::{cold_path, select_unpredictable};

use super::{Axis, Faces, STRIP, Word};
use crate::model::Direction::{self, Down, Left, Up};
use crate::model::{Part, PerPart};
use crate::monkey_map::cube::{Cube, FACES, Pose, View};
use crate::monkey_map::path::Path;
use crate::monkey_map::walk::{Cursor, Jumps, Mirror, advance, walk};
use crate::simd;

pub struct LargeFaces<'a> {
    words: &'a [Word],
    strips: usize,
    strip_len: usize,
    cube: &'a Cube,
    side: isize,
    frames: [Frame; FrameIndex::COUNT],
}

/// A [`View`], with its facing above its face, so that a turn is an addition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FrameIndex(usize);

impl FrameIndex {
    const RIGHT_TURN: usize = FACES.next_power_of_two();
    const COUNT: usize = 4 * Self::RIGHT_TURN;
}

impl From<View> for FrameIndex {
    #[inline(always)]
    fn from(View { face, facing }: View) -> Self {
        Self(facing as usize * Self::RIGHT_TURN + usize::from(face))
    }
}

impl From<FrameIndex> for View {
    #[inline(always)]
    fn from(FrameIndex(index): FrameIndex) -> Self {
        let facing = Direction::from_index(index / FrameIndex::RIGHT_TURN);
        Self { face: (index % FrameIndex::RIGHT_TURN) as u8, facing }
    }
}

/// How a view lies on the page.
#[derive(Clone, Copy)]
struct Frame {
    start: usize,
    /// From `across` to the line.
    line: Mirror,
    /// From `ahead` to the place in the line, and back.
    place: Mirror,
    /// Whether a step leads to a lower bit.
    backward: bool,
}

impl<'a> LargeFaces<'a> {
    pub fn new(faces: &'a Faces, cube: &'a Cube) -> Self {
        debug_assert!(!faces.is_small(), "only large faces have summaries");
        let side = cube.side() as isize;
        let views = std::array::from_fn(|index| View::from(FrameIndex(index)));
        let frames = views.map(|View { face, facing }| Frame {
            start: faces.start(face.into(), if facing.is_vertical() { Axis::Columns } else { Axis::Rows }),
            line: Mirror::new(matches!(facing, Down | Left), side),
            place: Mirror::new(!matches!(facing, Left | Up), side),
            backward: matches!(facing, Left | Up),
        });
        Self { words: faces.words(), strips: faces.strips, strip_len: faces.strip_len(), cube, side, frames }
    }

    /// Where `path` ends, from each of `starts`.
    pub fn walk(&self, starts: PerPart<Option<Pose>>, path: &Path) -> PerPart<Option<Pose>> {
        // Not for vectors, but for the bit instructions that come with them.
        simd::dispatch!(_simd => walk(self, starts, path.legs(), #[inline(always)] |from, count, part| self.advance(from, count, part)))
    }

    /// The walls that a line has in a strip. `line` is the index of its word in the first strip.
    #[inline(always)]
    fn word(&self, line: usize, strip: usize) -> u64 {
        u64::from_le_bytes(self.words[line + strip * self.strip_len])
    }

    /// Most counts end within the walker's own word. Only the others need a stop or an exit.
    #[inline(always)]
    fn advance(&self, from: Cursor<FrameIndex>, count: u64, part: Part) -> (FrameIndex, isize) {
        let Frame { start, line, place, backward } = self.frames[from.view.0 % FrameIndex::COUNT];
        let here = place.apply(from.ahead) as usize;
        let word = self.word(start + line.apply(from.across) as usize, here / STRIP);
        let left_in_word = select_unpredictable(backward, here, !here) % STRIP;
        let open = select_unpredictable(
            backward,
            (word << 1 << (!here % STRIP)).leading_zeros(),
            (word >> 1 >> (here % STRIP)).trailing_zeros(),
        );
        let steps = count.min(open.into()) as isize;
        if steps > from.ahead.min(left_in_word as isize) {
            cold_path();
            return advance(self, from, count, part);
        }
        (from.view, from.ahead - steps)
    }
}

/// How many zeros there are from `bit` on before a one, if there is a one.
#[inline(always)]
fn zeros_from(word: u64, bit: usize, backward: bool) -> Option<usize> {
    let bits = select_unpredictable(backward, word << (STRIP - 1 - bit), word >> bit);
    (bits != 0).then(|| select_unpredictable(backward, bits.leading_zeros(), bits.trailing_zeros()) as usize)
}

impl Jumps for &LargeFaces<'_> {
    type View = FrameIndex;

    #[inline(always)]
    fn side(self) -> isize {
        self.side
    }

    #[inline(always)]
    fn stop(self, Cursor { view, ahead, across }: Cursor<FrameIndex>) -> isize {
        let Frame { start, line, place, backward } = self.frames[view.0 % FrameIndex::COUNT];
        let (line, here) = (start + line.apply(across) as usize, place.apply(ahead) as usize);
        let word = |strip: usize| self.word(line, strip);
        if let Some(open) = zeros_from(word(here / STRIP), here % STRIP, backward) {
            return ahead + 1 - open as isize;
        }
        cold_path();
        let other_strips = word(self.strips) & !(1 << (here / STRIP));
        let Some(strips) = zeros_from(other_strips, here / STRIP, backward) else { return isize::MIN };
        let strip =
            select_unpredictable(backward, (here / STRIP).wrapping_sub(strips), here / STRIP + strips);
        let walls = word(strip);
        let wall = select_unpredictable(backward, (walls | 1).ilog2(), walls.trailing_zeros());
        place.apply((strip * STRIP) as isize + wall as isize) + 1
    }

    #[inline(always)]
    fn exit(self, view: FrameIndex, across: isize, part: Part) -> (FrameIndex, isize) {
        let view = self.cube.beyond(view.into(), part).into();
        (view, self.stop(Cursor { view, ahead: self.side - 1, across }).max(0))
    }

    #[inline(always)]
    fn turned(FrameIndex(index): FrameIndex, left: bool) -> FrameIndex {
        FrameIndex((index + (1 + 2 * usize::from(left)) * FrameIndex::RIGHT_TURN) % FrameIndex::COUNT)
    }
}
