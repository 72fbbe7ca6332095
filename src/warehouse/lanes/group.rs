//! Lanes in groups, of which each is one vector of 16-bit numbers.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, mask16x16};

use super::slots::{LANES, SPARE_LANE};

/// Lanes in a group.
pub const GROUP: usize = 16;
pub const GROUPS: usize = LANES / GROUP;

/// A number for each lane, and for the spare one.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct PerLane([i16; SPARE_LANE + 1]);

impl PerLane {
    pub const fn all(value: i16) -> Self {
        Self([value; _])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, group: usize) -> i16x16<S> {
        i16x16::load_array(simd, self.0.as_chunks().0[group])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, group: usize, values: i16x16<S>) {
        values.store_array(&mut self.0.as_chunks_mut().0[group]);
    }
}

impl Index<usize> for PerLane {
    type Output = i16;

    #[inline(always)]
    fn index(&self, lane: usize) -> &i16 {
        &self.0[lane]
    }
}

impl IndexMut<usize> for PerLane {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut i16 {
        &mut self.0[lane]
    }
}

/// The lanes of `group` that `mask` selects, a bit to a lane.
#[inline(always)]
pub fn selected<S: Simd>(simd: S, group: usize, mask: mask16x16<S>) -> u64 {
    // The mask's own `to_bitmask` takes `pext`, which is very slow on AMD processors before Zen 3.
    let (low, high) = mask.select(i16x16::splat(simd, -1), i16x16::splat(simd, 0)).split();
    low.saturating_narrow(high).simd_lt(0).to_bitmask() << (group * GROUP)
}
