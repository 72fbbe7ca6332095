//! A puzzle's two parts, and a value for each.

use std::fmt;
use std::ops::{Index, IndexMut};

/// One of a puzzle's two parts. It displays as `1` or `2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Narrow boxes, or the flat map.
    One,
    /// Wide boxes, or the cube.
    Two,
}

impl Part {
    /// Both parts, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::One => "1",
            Self::Two => "2",
        })
    }
}

/// A value for each [`Part`].
///
/// ```
/// use gridjump::{Part, PerPart};
///
/// let titles = PerPart::from_fn(|part| format!("Part {part}"));
/// assert_eq!(titles[Part::Two], "Part 2");
/// assert_eq!(titles.part1, "Part 1");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PerPart<T> {
    /// The value for [`Part::One`].
    pub part1: T,
    /// The value for [`Part::Two`].
    pub part2: T,
}

impl<T> PerPart<T> {
    /// What `value` gives for each part, in order.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Part) -> T) -> Self {
        Self { part1: value(Part::One), part2: value(Part::Two) }
    }

    #[inline]
    pub(crate) fn map<U>(self, mut change: impl FnMut(T) -> U) -> PerPart<U> {
        PerPart { part1: change(self.part1), part2: change(self.part2) }
    }
}

impl PerPart<bool> {
    pub(crate) fn only(part: Part) -> Self {
        Self::from_fn(|each| each == part)
    }
}

impl<T> Index<Part> for PerPart<T> {
    type Output = T;

    #[inline]
    fn index(&self, part: Part) -> &T {
        match part {
            Part::One => &self.part1,
            Part::Two => &self.part2,
        }
    }
}

impl<T> IndexMut<Part> for PerPart<T> {
    #[inline]
    fn index_mut(&mut self, part: Part) -> &mut T {
        match part {
            Part::One => &mut self.part1,
            Part::Two => &mut self.part2,
        }
    }
}
