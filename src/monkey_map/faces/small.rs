//! The jump table of a small cube: for each tile and facing, where the first wall stops a walker.
//!
//! A *stop* is the least [`ahead`](crate::monkey_map::cube) that can be reached, so a count is
//! `ahead = max(ahead - count, stop)`. Each view has a row of stops for each `ahead`, and a row is the
//! one before it, but for its own walls:
//!
//! ```text
//!   ahead     tiles       stops (- for none)
//!     0       . # .       - 1 -         ^ the walker heads this way
//!     1       . . .       - 1 -
//!     2       # . .       3 1 -
//! ```
//!
//! For each part and each `across`, a view also has an *exit*: the view beyond its edge, and the stop of
//! the tile landed on. Exits are all that differs between the parts.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64, u64x8};

use super::{Axis, Faces, STRIP};
use crate::model::Direction::{self, Down, Right, Up};
use crate::model::{Part, PerPart};
use crate::monkey_map::cube::{Cube, FACES, Pose, View};
use crate::monkey_map::path::Leg;
use crate::monkey_map::walk::{Cursor, Jumps, walk};
use crate::simd;

const LONGEST_SIDE: usize = STRIP;

/// Any number modulo this is a place in a table, so a load needs no check. About half is never touched.
pub const ADDRESSES: usize = 1 << 17;
/// The spare page also keeps neighbouring tables from competing for the same sets of a cache.
pub type Table = [u8; ADDRESSES + Page::BYTES];

/// The bytes of one part's exits from a view. Each is a stop, 0 for none, and then a [`Page`].
pub const EXITS: usize = 2 * LONGEST_SIDE;
/// In a view, the stops follow the exits of both parts.
pub const FIRST_STOP: usize = 2 * EXITS;
/// Below any `ahead` on the face beyond.
const NO_STOP: i8 = i8::MIN;

/// A [`View`], as its place in the table. The facing is the top two bits, so a turn is an addition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Page(u8);

impl Page {
    pub const BYTES: usize = ADDRESSES >> u8::BITS;
    const RIGHT_TURN: u8 = 1 << 6;
    const PER_FACE: u8 = (FIRST_STOP + LONGEST_SIDE * LONGEST_SIDE).div_ceil(Self::BYTES) as u8;

    pub fn holding(address: usize) -> Self {
        Self((address % ADDRESSES / Self::BYTES) as u8)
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
    side: isize,
}

impl<'a> SmallFaces<'a> {
    pub fn new(table: &'a Table, cube: &Cube) -> Self {
        Self { table, side: cube.side() as isize }
    }

    /// Where `legs` end, from each of `starts`.
    #[inline(never)]
    pub fn walk(
        self,
        starts: PerPart<Option<Pose>>,
        legs: impl Iterator<Item = Leg>,
    ) -> PerPart<Option<Pose>> {
        walk(self, starts, legs)
    }
}

impl Jumps for SmallFaces<'_> {
    type View = Page;

    #[inline(always)]
    fn side(self) -> isize {
        self.side
    }

    #[inline(always)]
    fn stop(self, Cursor { view, ahead, across }: Cursor<Page>) -> isize {
        // The row is known a leg sooner than the place in it. Neither `%` nor `as` changes a value, but
        // they spare the bounds checks.
        let row = (view.start() + ahead as usize * self.side as usize) % ADDRESSES;
        (self.table[row..][FIRST_STOP + usize::from(across as u8)] as i8).into()
    }

    #[inline(always)]
    fn exit(self, page: Page, across: isize, part: Part) -> (Page, isize) {
        let exit = page.start() + part as usize * EXITS + 2 * (across as usize % LONGEST_SIDE);
        (Page(self.table[exit + 1]), self.table[exit].into())
    }

    #[inline(always)]
    fn turned(Page(page): Page, left: bool) -> Page {
        Page(page.wrapping_add(Page::RIGHT_TURN + u8::from(left) * 2 * Page::RIGHT_TURN))
    }
}

pub fn build(table: &mut Table, faces: &Faces, cube: &Cube) {
    debug_assert!(faces.is_small());
    simd::dispatch!(simd => {
        write_stops(simd, table, faces, cube.side());
        write_exits(simd, table, cube);
    });
}

/// Rows are not padded to cache lines, as eight tables must share a cache. Each is stored as a whole
/// vector, whose spare lanes the next overwrites.
#[inline(always)]
fn write_stops<S: Simd>(simd: S, table: &mut Table, faces: &Faces, side: usize) {
    let lanes = u8x64::from_fn(simd, |lane| lane as u8);
    let in_order = Spread::new(simd, lanes);
    let mirrored = Spread::new(simd, u8x64::splat(simd, side as u8 - 1) - lanes);
    for face in 0..FACES {
        for facing in Direction::ALL {
            let lines =
                &faces.lines(face, if facing.is_vertical() { Axis::Rows } else { Axis::Columns })[..side];
            // `across` runs with the page for two facings, and `ahead` for two; see the picture in `cube`.
            let spread = if matches!(facing, Right | Up) { in_order } else { mirrored };
            let (mut line, step) = if matches!(facing, Right | Down) { (side - 1, -1) } else { (0, 1) };

            let mut at = Page::from(View { face: face as u8, facing }).start() + FIRST_STOP;
            let mut stops = i8x64::splat(simd, NO_STOP);
            for behind_wall in &COUNTING[1..=side] {
                stops = spread.is_clear(simd, lines[line]).select(stops, i8x64::splat(simd, *behind_wall));
                stops.cast_unsigned().store_slice(&mut table[at..at + LONGEST_SIDE]);
                (line, at) = (line.wrapping_add_signed(step), at + side);
            }
        }
    }
}

/// Read from memory, a number fills a vector in one instruction.
static COUNTING: [i8; LONGEST_SIDE + 1] = {
    let (mut numbers, mut number) = ([0; LONGEST_SIDE + 1], 0);
    while number <= LONGEST_SIDE {
        numbers[number] = number as i8;
        number += 1;
    }
    numbers
};

#[inline(always)]
fn write_exits<S: Simd>(simd: S, table: &mut Table, cube: &Cube) {
    let last_row = FIRST_STOP + (cube.side() - 1) * cube.side();
    for view in View::ALL {
        for part in Part::BOTH {
            let beyond = Page::from(cube.beyond(view, part));
            let stops = u8x64::from_slice(simd, &table[beyond.start() + last_row..][..LONGEST_SIDE]);
            let (low, high) = stops.cast_signed().max(0).cast_unsigned().interleave(beyond.0);
            let exits = &mut table[Page::from(view).start() + part as usize * EXITS..][..EXITS];
            low.store_slice(&mut exits[..EXITS / 2]);
            high.store_slice(&mut exits[EXITS / 2..]);
        }
    }
}

/// Hands each lane of a vector one bit of a word.
#[derive(Clone, Copy)]
struct Spread<S: Simd> {
    byte: u8x64<S>,
    bit: u8x64<S>,
}

impl<S: Simd> Spread<S> {
    /// `bits` names the bit for each lane, modulo 64.
    #[inline(always)]
    fn new(simd: S, bits: u8x64<S>) -> Self {
        let powers = u8x64::from_fn(simd, |lane| 1 << (lane % 8));
        Self { byte: (bits >> 3) & 7, bit: powers.swizzle_dyn_within_blocks(bits & 7) }
    }

    #[inline(always)]
    fn is_clear(self, simd: S, word: u64) -> fearless_simd::mask8x64<S> {
        let bytes: u8x64<S> = u64x8::splat(simd, word.to_le()).bitcast();
        (bytes.swizzle_dyn_within_blocks(self.byte) & self.bit).simd_eq(0)
    }
}
