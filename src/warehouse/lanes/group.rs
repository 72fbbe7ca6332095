//! A value for each lane, read and written a group of lanes at a time.

use std::ops::{Index, IndexMut};

pub const LANES: usize = 64;
/// A lane with no input, which fills up a short list of pushes. It is what `trailing_zeros` gives for
/// an empty set of lanes.
pub const SPARE_LANE: usize = LANES;
/// The number of lanes in a group. One cell from each fills a 256-bit vector.
pub const GROUP: usize = 32;
pub const GROUPS: usize = LANES / GROUP;

/// A value for each lane, and for the spare one.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct PerLane<T>([T; SPARE_LANE + 1]);

impl<T: Copy> PerLane<T> {
    pub const fn all(value: T) -> Self {
        Self([value; _])
    }

    #[inline(always)]
    pub fn group(&self, group: usize) -> [T; GROUP] {
        self.0.as_chunks().0[group]
    }

    #[inline(always)]
    pub fn group_mut(&mut self, group: usize) -> &mut [T; GROUP] {
        &mut self.0.as_chunks_mut().0[group]
    }
}

impl<T> Index<usize> for PerLane<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, lane: usize) -> &T {
        &self.0[lane]
    }
}

impl<T> IndexMut<usize> for PerLane<T> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut T {
        &mut self.0[lane]
    }
}
