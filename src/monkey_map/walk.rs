//! Walks one input round a cube's faces, in either part and over either kind of table.

use std::hint::{black_box, cold_path, select_unpredictable};

use super::cube::{Pose, View};
use super::path::Leg;
use crate::model::{Part, PerPart};

/// A cube's jump table. A *stop* is the least `ahead` that the walls let a walker reach on a face.
pub trait JumpTable: Copy {
    /// How this table represents a [`View`].
    type View: Copy + Eq + From<View> + Into<View>;

    fn side(self) -> isize;

    /// The stop of the cursor's tile. It is negative if there is no wall before the edge.
    fn stop(self, at: Cursor<Self::View>) -> isize;

    /// The view beyond the edge of `view`, and the stop of a walker that enters it at `across`. The stop is 0
    /// or less if no wall lies anywhere in its way over that face. It equals the side if the very first tile
    /// is a wall, so that the walker cannot enter.
    fn exit(self, view: Self::View, across: isize, part: Part) -> (Self::View, isize);

    fn turned(view: Self::View, left: bool) -> Self::View;
}

/// A [`Pose`] in the representation that a table uses.
#[derive(Clone, Copy)]
pub struct Cursor<V> {
    pub view: V,
    pub ahead: isize,
    pub across: isize,
}

impl<V: From<View> + Into<View>> Cursor<V> {
    pub fn new(Pose { view, ahead, across }: Pose) -> Self {
        Self { view: view.into(), ahead: ahead as isize, across: across as isize }
    }

    pub fn pose(self) -> Pose {
        Pose { view: self.view.into(), ahead: self.ahead as usize, across: self.across as usize }
    }
}

/// Leaves a coordinate `x` on a face as it is, or counts it from the other side, with no branch. The mirror
/// image `side - 1 - x` equals `!x + side`, so both cases are an XOR and an addition.
#[derive(Clone, Copy)]
pub struct Mirror {
    toggled: isize,
    added: isize,
}

impl Mirror {
    pub fn new(mirrors: bool, side: isize) -> Self {
        if mirrors { Self { toggled: !0, added: side } } else { Self { toggled: 0, added: 0 } }
    }

    #[inline(always)]
    pub fn apply(self, coordinate: isize) -> isize {
        (coordinate ^ self.toggled) + self.added
    }
}

/// For a right turn and a left: how `across` becomes `ahead`, and `ahead` becomes `across`.
type Turns = [(Mirror, Mirror); 2];

/// Where `legs` end, from each of `starts`. `take` walks one leg.
///
/// The two parts share a loop, so that one has work to do while the other waits for memory.
#[inline(always)]
pub fn walk_parts<P: Copy>(
    mut places: PerPart<Option<P>>,
    legs: impl Iterator<Item = Leg>,
    take: impl Fn(P, Leg, Part) -> P,
) -> PerPart<Option<P>> {
    if let PerPart { part1: Some(mut flat), part2: Some(mut folded) } = places {
        for leg in legs {
            flat = take(flat, leg, Part::One);
            folded = take(folded, leg, Part::Two);
        }
        return PerPart { part1: Some(flat), part2: Some(folded) };
    }
    let part = if places.part1.is_some() { Part::One } else { Part::Two };
    if let Some(mut at) = places[part] {
        for leg in legs {
            at = take(at, leg, part);
        }
        places[part] = Some(at);
    }
    places
}

/// Where `legs` end, from each of `starts`. `advance` walks one count, as [`advance`] does.
#[inline(always)]
pub fn walk<J: JumpTable>(
    table: J,
    starts: PerPart<Option<Pose>>,
    legs: impl Iterator<Item = Leg>,
    advance: impl Fn(Cursor<J::View>, u64, Part) -> (J::View, isize),
) -> PerPart<Option<Pose>> {
    let turns: Turns =
        [false, true].map(|left| (Mirror::new(!left, table.side()), Mirror::new(left, table.side())));
    // This keeps the array in memory, where instructions can use it directly. The loop has no spare
    // registers.
    let turns = black_box(&turns);
    let ends = walk_parts(
        starts.map(|start| start.map(Cursor::new)),
        legs,
        #[inline(always)]
        |from, leg, part| turn::<J>(turns, leg, from, advance(from, leg.count, part)),
    );
    ends.map(|end| end.map(Cursor::pose))
}

/// Where one count ends, with no turn after it.
pub fn jump<J: JumpTable>(table: J, from: Pose, count: u64, part: Part) -> Pose {
    let from = Cursor::new(from);
    let (view, ahead) = advance(table, from, count, part);
    Cursor { view, ahead, ..from }.pose()
}

/// Makes the turn of `leg`, whose count led from `from` to the given view and `ahead`.
#[inline(always)]
fn turn<J: JumpTable>(
    turns: &Turns,
    leg: Leg,
    from: Cursor<J::View>,
    (view, reached): (J::View, isize),
) -> Cursor<J::View> {
    let (ahead, across) = &turns[usize::from(leg.turns_left)];
    Cursor {
        view: J::turned(view, leg.turns_left),
        ahead: ahead.apply(from.across),
        across: across.apply(reached),
    }
}

/// The view and the `ahead` at which a count of any size ends. Eleven counts in twelve of a real path stay
/// on their face.
#[inline(always)]
pub fn advance<J: JumpTable>(table: J, from: Cursor<J::View>, count: u64, part: Part) -> (J::View, isize) {
    let reached = max(from.ahead - steps(count), table.stop(from));
    if reached < 0 {
        cold_path();
        return leave(table, from.view, from.across, count - from.ahead as u64, part);
    }
    (from.view, reached)
}

/// A count, capped so that it fits an `isize`. The cap is far above every side.
#[inline(always)]
pub fn steps(count: u64) -> isize {
    count.min(i32::MAX as u64) as isize
}

/// A maximum that the compiler will not turn into a branch.
#[inline(always)]
pub fn max(a: isize, b: isize) -> isize {
    select_unpredictable(a > b, a, b)
}

/// Walks `steps` from the last tile of the view `first`, over its edge and on from face to face. Returns the
/// view and the `ahead` at which the walker ends.
///
/// Steps can be undone, so a walk that meets no wall comes back to that edge. The whole laps that then
/// remain are skipped.
#[inline(always)]
pub fn leave<J: JumpTable>(
    table: J,
    first: J::View,
    across: isize,
    steps: u64,
    part: Part,
) -> (J::View, isize) {
    let side = table.side();
    let (mut view, mut left) = (first, steps);
    loop {
        let (beyond, stop) = table.exit(view, across, part);
        if left <= side as u64 || stop > 0 {
            let reached = stop.max(side - left.min(side as u64) as isize);
            // If it reached no tile of the face beyond, the walker stays at the edge of this one.
            return select_unpredictable(reached < side, (beyond, reached), (view, 0));
        }
        (view, left) = (beyond, left - side as u64);
        if view == first {
            let lap = steps - left;
            left %= lap;
        }
    }
}
