//! The addresses of the lanes' cells, which have 16 bits if every input is small, and 32 bits otherwise.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::group::GROUP;
use super::slots::{CAPACITY, MARGIN, SMALL_SLOT};

/// The position of a cell among the [slots](super::slots).
///
/// A `u16` counts from the start of the lane's own slot, so every slot must be a small one. A `u32` counts from
/// the first slot, and so reaches larger boards, but its steps take twice as many vectors.
pub trait Address: bytemuck::Pod + Into<u32> + TryFrom<usize> {
    /// How far apart the cells are that two neighbouring lanes count from.
    const STRIDE: usize;

    /// Adds an offset to the address of each lane in a group.
    fn advance<S: Simd>(addresses: &mut [Self; GROUP], by: i16x32<S>);
}

impl Address for u16 {
    const STRIDE: usize = SMALL_SLOT;

    #[inline(always)]
    fn advance<S: Simd>(addresses: &mut [Self; GROUP], by: i16x32<S>) {
        let addresses = bytemuck::cast_mut(addresses);
        (i16x32::load_array(by.simd, *addresses) + by).store_array(addresses);
    }
}

impl Address for u32 {
    const STRIDE: usize = 0;

    #[inline(always)]
    fn advance<S: Simd>(addresses: &mut [Self; GROUP], by: i16x32<S>) {
        let ([first, second], (low, high)) = (bytemuck::cast_mut::<_, [_; 2]>(addresses), by.widen());
        (i32x16::load_array(by.simd, *first) + low).store_array(first);
        (i32x16::load_array(by.simd, *second) + high).store_array(second);
    }
}

/// Where the cell that has this `address` in `lane` lies in the array.
///
/// The remainder changes no address that is in use, but it shows the compiler that the index is in bounds.
#[inline(always)]
pub fn index<A: Address>(lane: usize, address: u32) -> usize {
    MARGIN + lane * A::STRIDE + address as usize % CAPACITY
}
