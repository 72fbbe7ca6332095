//! The jump table of a small cube: for each tile and facing, where the first wall stops a walker.
//!
//! A *stop* is the least [`ahead`](crate::monkey_map::cube) that can be reached, so walking a count is
//! `ahead = max(ahead - count, stop)`. A row of stops is a copy of the row before it, except at new walls.
//!
//! A walker never stands on a wall, so the walls of its own row do not matter. Two neighbouring rows can
//! therefore share their stops, which halves the table:
//!
//! ```text
//!   ahead     tiles       stops (- for none)
//!     0       . # .       - 1 -                ^ the walker heads this way
//!     1       . . #       the row above
//!     2       # . .       3 1 2
//!     3       . . .       the row above
//! ```
//!
//! For each part and each `across`, a view also has an *exit*: the view beyond its edge, and the stop of
//! the tile landed on. So the exits hold the wrap targets and the facing changes. Nothing else differs
//! between the parts.
//!
//! A [`Table`] has rows of 64 stops, so that every address in it fits in 16 bits. A cube with a longer side
//! is *wide*. It keeps only its exits there, and its stops in a larger area.

use std::hint::{cold_path, select_unpredictable};

use crate::model::{Direction, Part, PerPart};
use crate::monkey_map::cube::{Pose, View};
use crate::monkey_map::path::Leg;
use crate::monkey_map::walk::{Cursor, JumpTable, leave, max, steps, walk};

/// The bytes in a row of a [`Table`]'s stops, which are one cache line.
pub const ROW: usize = 64;
/// A table has at least this many bytes, so the compiler drops the bounds check from a 16-bit address.
pub const ADDRESSES: usize = 1 << u16::BITS;
/// The extra rows allow for a constant offset on top of that address. There is an odd number of them, so that
/// the same address in neighbouring tables falls into different sets of a cache.
pub type Table = [u8; ADDRESSES + 41 * ROW];

/// The stops of a wide cube's view begin at this many times the address of its [`Page`]. Each of their rows
/// has as many bytes as the side, because any padding would take up room in the cache.
pub const WIDE_SCALE: usize = 4;

/// The bytes of one part's exits from a view. Each exit is a [`Page`], and then the stop beyond the edge.
/// That stop continues this face's `ahead` below zero: it is -3 if a wall lets the walker take three steps
/// onto the next face, and 0 if the first tile there is a wall. If no wall is in the way, it is
/// `-side - 1`, which is one step past the far edge of that face. There is room for a wide cube's exits.
pub const EXITS: usize = 2 * (2 * ROW);
/// In a view, the stops follow the exits of both parts.
pub const FIRST_STOP: usize = 2 * EXITS;

/// A [`View`], as the high byte of its address in the table. The facing is the top two bits, so a turn is
/// an addition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Page(pub u8);

impl Page {
    const BYTES: usize = ADDRESSES >> u8::BITS;
    const RIGHT_TURN: u8 = 1 << 6;
    /// How many pages the exits and stops of one view take.
    const PER_FACE: u8 = (FIRST_STOP + ROW / 2 * ROW).div_ceil(Self::BYTES) as u8;

    pub fn holding(address: u16) -> Self {
        Self((usize::from(address) / Self::BYTES) as u8)
    }

    #[inline(always)]
    pub fn start(self) -> usize {
        usize::from(self.0) * Self::BYTES
    }
}

impl From<View> for Page {
    #[inline(always)]
    fn from(View { face, facing }: View) -> Self {
        Self(facing as u8 * Self::RIGHT_TURN + face * Self::PER_FACE)
    }
}

impl From<Page> for View {
    fn from(Page(page): Page) -> Self {
        let facing = Direction::from_index(usize::from(page / Page::RIGHT_TURN));
        Self { face: page % Page::RIGHT_TURN / Page::PER_FACE, facing }
    }
}

/// A table that has been built, ready to walk.
#[derive(Clone, Copy)]
pub struct SmallFaces<'a> {
    table: &'a Table,
    /// Only a wide cube reads its stops through this. Any other uses `table`, whose fixed size saves a bounds
    /// check.
    stops: &'a [u8],
    side: isize,
}

impl<'a> SmallFaces<'a> {
    /// `bytes` begins with the cube's [`Table`], and has its stops from `first_stop`.
    pub fn new(bytes: &'a [u8], first_stop: usize, side: usize) -> Self {
        Self { table: &bytes.as_chunks().0[0], stops: &bytes[first_stop..], side: side as isize }
    }

    /// Where `legs` end, from each of `starts`.
    #[inline(never)]
    pub fn walk(
        self,
        starts: PerPart<Option<Pose>>,
        legs: impl Iterator<Item = Leg>,
    ) -> PerPart<Option<Pose>> {
        walk(
            self,
            starts,
            legs,
            #[inline(always)]
            |from, count, part| {
                let (view, ahead) = self.advance_short(from, count, part);
                if ahead < 0 {
                    cold_path();
                    return leave(self, view, from.across, count - (from.ahead + self.side) as u64, part);
                }
                (view, ahead)
            },
        )
    }

    /// Like [`walk`](Self::walk) but faster, for packed `legs` in which no count is above the side.
    #[inline(never)]
    pub fn walk_short(self, starts: PerPart<Option<Pose>>, legs: &[u8]) -> PerPart<Option<Pose>> {
        // Ruling out a wide cube here keeps that test out of the loop.
        if self.side > ROW as isize {
            return self.walk(starts, Leg::unpack_all(legs));
        }
        walk(
            self,
            starts,
            Leg::unpack_all(legs),
            #[inline(always)]
            |from, count, part| self.advance_short(from, count, part),
        )
    }

    /// Walks a count that ends on this face or the next. That takes no branch, and the loads do not wait for
    /// each other. If the walker would go further, the result is the next face's view and an `ahead` of -1.
    #[inline(always)]
    fn advance_short(self, from: Cursor<Page>, count: u64, part: Part) -> (Page, isize) {
        let (beyond, exit_stop) = self.exit_entry(from.view, from.across, part);
        let farthest = max(from.ahead - steps(count), exit_stop);
        let reached = max(farthest, self.stop(from));
        let crossed = reached < 0;
        (
            select_unpredictable(crossed, beyond, from.view),
            select_unpredictable(crossed, farthest + self.side, reached),
        )
    }

    /// The view beyond the edge, and the stop there, counted from this face.
    #[inline(always)]
    fn exit_entry(self, page: Page, across: isize, part: Part) -> (Page, isize) {
        let exits = &self.table[page.start() + part as usize * EXITS..];
        // All the exits of a view lead to the same page. It is read from the first of them, because that load
        // can start before `across` has been worked out.
        (Page(exits[0]), (exits[2 * usize::from(across as u8) + 1] as i8).into())
    }
}

impl JumpTable for SmallFaces<'_> {
    type View = Page;

    #[inline(always)]
    fn side(self) -> isize {
        self.side
    }

    #[inline(always)]
    fn stop(self, Cursor { view, ahead, across }: Cursor<Page>) -> isize {
        if self.side > ROW as isize {
            let row = view.start() * WIDE_SCALE + ahead as usize / 2 * self.side as usize;
            return (self.stops[row + across as usize] as i8).into();
        }
        // Neither `%` nor `as` changes a value, but they let the compiler remove the bounds checks.
        let row = view.start() + ahead as usize % ROW / 2 * ROW;
        (self.table[row..][FIRST_STOP + usize::from(across as u8)] as i8).into()
    }

    #[inline(always)]
    fn exit(self, page: Page, across: isize, part: Part) -> (Page, isize) {
        let (beyond, stop) = self.exit_entry(page, across, part);
        (beyond, stop + self.side)
    }

    #[inline(always)]
    fn turned(Page(page): Page, left: bool) -> Page {
        // A left turn is three right turns. Whole circles overflow out of the byte.
        Page(page.wrapping_add(Page::RIGHT_TURN + u8::from(left) * 2 * Page::RIGHT_TURN))
    }
}
