//! The jump table of a large cube. It stays packed in bits, so that it fits in the cache.
//!
//! The run ahead of a walker is a count of zeros in the next 64 bits of its line in the [`LargeWalls`]. Those
//! are the higher bits if it faces right or down, and else the lower ones. For a longer run, the line's
//! summary names the strip that has a wall, so no count is slow.
//!
//! ```text
//!   tile      0  1  2  3  4  5
//!   glyph     .  #  .  .  .  .
//!   bit       0  1  0  0  0  0      from 4 facing left, a run of 2
//! ```

use std::hint::{cold_path, select_unpredictable};

use super::large_walls::{LargeWalls, STRIP, WallBits};
use crate::model::Direction::{self, Down, Left, Up};
use crate::model::{Part, PerPart};
use crate::monkey_map::cube::{Cube, FACES, Pose, View};
use crate::monkey_map::path::{Leg, Path};
use crate::monkey_map::walk::{Cursor, JumpTable, Mirror, advance, leave, walk_parts};
use crate::simd;

pub struct LargeFaces<'a> {
    words: &'a [WallBits],
    strips: usize,
    strip_len: usize,
    side: usize,
    cube: &'a Cube,
    frames: [Frame; ViewIndex::COUNT],
}

/// What it takes to find a view's tiles among the bits. Its size is a power of two, so that indexing an array
/// of these takes one shift.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Frame {
    /// The index of the first word of the face's rows if the view is horizontal, and else of its columns. The
    /// summary lies there, and the strips follow it.
    summary: usize,
    /// All ones if a step leads to a lower bit, and else zero.
    backward: usize,
    /// The 64 tiles ahead of a walker start at `tile + 1`, or at `tile - 64` if it goes backward. This is
    /// that offset plus 64, so that adding it to `tile` never gives a negative number.
    to_lowest: usize,
    /// From `across` to the line, and back.
    line: Mirror,
    /// From `ahead` to the tile within the line, and back.
    tile: Mirror,
}

/// Where a walker is, counted from the top left of its face as the bits are. A turn swaps `line` and `tile`.
#[derive(Clone, Copy)]
struct BitPosition {
    view: ViewIndex,
    line: usize,
    tile: usize,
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
    pub fn new(walls: &'a LargeWalls, cube: &'a Cube) -> Self {
        let side = cube.side();
        let frames = std::array::from_fn(|index| {
            let View { face, facing } = ViewIndex(index).into();
            // The picture in `cube` shows for which facings `ahead` and `across` run against the page.
            let backward = matches!(facing, Left | Up);
            Frame {
                summary: walls.summary(face.into(), facing),
                backward: if backward { usize::MAX } else { 0 },
                to_lowest: if backward { 0 } else { STRIP + 1 },
                line: Mirror::new(matches!(facing, Down | Left), side as isize),
                tile: Mirror::new(!backward, side as isize),
            }
        });
        Self {
            words: walls.words(),
            strips: walls.strips(),
            strip_len: walls.strip_len(),
            side,
            cube,
            frames,
        }
    }

    /// Where `path` ends, from each of `starts`.
    pub fn walk(&self, starts: PerPart<Option<Pose>>, path: &Path) -> PerPart<Option<Pose>> {
        let starts = starts.map(|start| Some(self.in_bits(Cursor::new(start?))));
        // This uses no vectors, but the instructions for counting zeros come with them.
        let ends = simd::dispatch!(_simd => walk_parts(
            starts,
            path.legs(),
            #[inline(always)]
            |from, leg, part| self.take(from, leg, part)
        ));
        ends.map(|end| Some(self.cursor(end?).pose()))
    }

    /// Most counts end on their face and within 64 tiles. Only the others need a stop or an exit.
    #[inline(always)]
    fn take(&self, from: BitPosition, leg: Leg, part: Part) -> BitPosition {
        let Frame { backward, tile, .. } = *self.frame(from.view);
        let (open, to_edge) = (self.run_beyond(from), tile.apply(from.tile as isize) as u64);
        let (steps, in_sight) = (leg.count.min(open), to_edge.min(STRIP as u64));
        // With `backward` all ones, this subtracts the steps.
        let tile = from.tile.wrapping_sub(backward).wrapping_add(steps as usize ^ backward);
        let mut to = BitPosition { tile, ..from };
        // Only `in_sight` tiles were looked at: 64, or fewer if the edge is nearer. If neither the count nor
        // a wall stops the walker within them, the result above is wrong and is worked out again.
        if leg.count.min(open + 1) > in_sight {
            cold_path();
            let from = self.cursor(from);
            let (view, ahead) = if in_sight == to_edge {
                leave(self, from.view, from.across, leg.count - to_edge, part)
            } else {
                advance(self, from, leg.count, part)
            };
            to = self.in_bits(Cursor { view, ahead, ..from });
        }
        BitPosition { view: <&Self>::turned(to.view, leg.turns_left), line: to.tile, tile: to.line }
    }

    /// How many of the 64 tiles beyond `at` come before a wall. Past the edge of the face it means nothing.
    #[inline(always)]
    fn run_beyond(&self, at: BitPosition) -> u64 {
        let Frame { summary, backward, to_lowest, .. } = *self.frame(at.view);
        // Those tiles straddle two strips. The lowest of them can lie up to 64 tiles before the face, so
        // `lowest` is its index plus 64. Dividing that by 64 numbers the strips from 1, which suits the
        // layout: the summary comes just before the first strip and is as long, so it counts as strip 0.
        let lowest = at.tile.wrapping_add(to_lowest);
        let (index, bit) = (summary + lowest / STRIP * self.strip_len + at.line, lowest % STRIP);
        let (low, high) = (self.word(index), self.word(index + self.strip_len));
        let walls = low >> bit | high << 1 << (STRIP - 1 - bit);
        select_unpredictable(backward != 0, walls.leading_zeros(), walls.trailing_zeros()).into()
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.words[index])
    }

    #[inline(always)]
    fn frame(&self, view: ViewIndex) -> &Frame {
        &self.frames[view.0 % ViewIndex::COUNT]
    }

    #[inline(always)]
    fn in_bits(&self, Cursor { view, ahead, across }: Cursor<ViewIndex>) -> BitPosition {
        let Frame { line, tile, .. } = self.frame(view);
        BitPosition { view, line: line.apply(across) as usize, tile: tile.apply(ahead) as usize }
    }

    #[inline(always)]
    fn cursor(&self, at: BitPosition) -> Cursor<ViewIndex> {
        let Frame { line, tile, .. } = self.frame(at.view);
        Cursor { view: at.view, ahead: tile.apply(at.tile as isize), across: line.apply(at.line as isize) }
    }

    /// The stop before the first wall that the walker's line has in `strip`, from `bit` on.
    #[inline(always)]
    fn stop_in(&self, at: BitPosition, strip: usize, bit: usize) -> Option<isize> {
        let frame = self.frame(at.view);
        let word = self.word(frame.summary + (1 + strip) * self.strip_len + at.line);
        let wall = strip * STRIP + nearest_one(word, bit, frame.backward != 0)?;
        Some(frame.tile.apply(wall as isize) + 1)
    }
}

/// The index of the nearest set bit of `word`, searching up from `bit`, or down if `backward`.
#[inline(always)]
fn nearest_one(word: u64, bit: usize, backward: bool) -> Option<usize> {
    let ahead = word & select_unpredictable(backward, u64::MAX >> (STRIP - 1 - bit), u64::MAX << bit);
    Some(select_unpredictable(backward, ahead.checked_ilog2()?, ahead.trailing_zeros()) as usize)
}

impl JumpTable for &LargeFaces<'_> {
    type View = ViewIndex;

    #[inline(always)]
    fn side(self) -> isize {
        self.side as isize
    }

    /// Looks in the cursor's own strip, and then in the first other one that the summary names.
    #[inline(always)]
    fn stop(self, at: Cursor<ViewIndex>) -> isize {
        let (frame, at) = (self.frame(at.view), self.in_bits(at));
        let backward = frame.backward != 0;
        if let Some(stop) = self.stop_in(at, at.tile / STRIP, at.tile % STRIP) {
            return stop;
        }
        let (next, first_bit) = ((at.tile / STRIP).wrapping_add(frame.backward | 1), frame.backward % STRIP);
        if next >= self.strips {
            return isize::MIN;
        }
        let summary = self.word(frame.summary + at.line);
        let Some(strip) = nearest_one(summary, next, backward) else { return isize::MIN };
        self.stop_in(at, strip, first_bit).expect("the summary says that this strip has a wall")
    }

    #[inline(always)]
    fn exit(self, view: ViewIndex, across: isize, part: Part) -> (ViewIndex, isize) {
        let view = self.cube.beyond(view.into(), part).into();
        let open = self.run_beyond(self.in_bits(Cursor { view, ahead: self.side(), across })) as isize;
        if open < STRIP as isize {
            return (view, self.side() - open);
        }
        (view, self.stop(Cursor { view, ahead: self.side() - 1, across }).max(0))
    }

    #[inline(always)]
    fn turned(ViewIndex(index): ViewIndex, left: bool) -> ViewIndex {
        ViewIndex((index + (1 + 2 * usize::from(left)) * ViewIndex::RIGHT_TURN) % ViewIndex::COUNT)
    }
}
