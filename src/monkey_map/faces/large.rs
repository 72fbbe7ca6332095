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

use super::{Axis, Faces, STRIP};
use crate::model::Direction::{Down, Left, Up};
use crate::model::Part;
use crate::monkey_map::cube::{Cube, View};
use crate::monkey_map::walk::{Cursor, Jumps, Mirror};

pub struct LargeFaces<'a> {
    words: &'a [u64],
    strips: usize,
    cube: &'a Cube,
    side: isize,
    /// For each of [`View::ALL`].
    frames: [Frame; View::COUNT],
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
        let frames = View::ALL.map(|View { face, facing }| Frame {
            start: faces.start(face.into(), if facing.is_vertical() { Axis::Columns } else { Axis::Rows }),
            line: Mirror::new(matches!(facing, Down | Left), side),
            place: Mirror::new(!matches!(facing, Left | Up), side),
            backward: matches!(facing, Left | Up),
        });
        Self { words: &faces.words, strips: faces.strips, cube, side, frames }
    }
}

/// How many zeros there are from `bit` on before a one, if there is a one.
#[inline(always)]
fn zeros_from(word: u64, bit: usize, backward: bool) -> Option<usize> {
    let bits = select_unpredictable(backward, word << (STRIP - 1 - bit), word >> bit);
    (bits != 0).then(|| select_unpredictable(backward, bits.leading_zeros(), bits.trailing_zeros()) as usize)
}

impl Jumps for &LargeFaces<'_> {
    type View = View;

    #[inline(always)]
    fn side(self) -> isize {
        self.side
    }

    #[inline(always)]
    fn stop(self, Cursor { view, ahead, across }: Cursor<View>) -> isize {
        let Frame { start, line, place, backward } = self.frames[view.index()];
        let (line, here) = (start + line.apply(across) as usize, place.apply(ahead) as usize);
        let word = |strip: usize| self.words[line + strip * self.strips * STRIP];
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
    fn exit(self, view: View, across: isize, part: Part) -> (View, isize) {
        let view = self.cube.beyond(view, part);
        (view, self.stop(Cursor { view, ahead: self.side - 1, across }).max(0))
    }

    #[inline(always)]
    fn turned(view: View, left: bool) -> View {
        View { facing: view.facing.turned(left), ..view }
    }
}
