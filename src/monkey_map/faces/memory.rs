//! Holds the tables of small cubes.
//!
//! The page faults for fresh memory would take longer than the walk. So when a solver or a batch is dropped,
//! its thread keeps this memory for the next one.

use std::cell::Cell;

use super::build::build_table;
use super::small::{ADDRESSES, FIRST_STOP, ROW, SmallFaces, Table, WIDE_SCALE};
use super::small_walls::SmallWalls;
use crate::grid::Bytes;
use crate::model::OutOfMemory;
use crate::monkey_map::cube::Cube;

thread_local!(static SPARE: Cell<Option<Bytes>> = const { Cell::new(None) });

/// The jump tables of `N` cubes. A [`Table`] for each comes first. Once a wide cube has needed them, an
/// area for the wide stops of each follows.
#[derive(Default)]
pub struct Tables<const N: usize = 1>(Option<Bytes>);

impl<const N: usize> Tables<N> {
    /// How far the wide stops of cube number `index` lie beyond the stops in its table. The distance is
    /// counted in units of [`ADDRESSES`], so that the lanes can use it as the high half of an address. Each
    /// area needs [`WIDE_SCALE`] units. The tables themselves already lie a little more than one unit apart.
    pub const fn distance_to_wide(index: usize) -> usize {
        size_of::<[Table; N]>().div_ceil(ADDRESSES) + index * (WIDE_SCALE - 1)
    }

    /// Where the stops of cube number `index` begin, counted from the start of its table.
    fn first_stop(index: usize, side: usize) -> usize {
        FIRST_STOP + if side > ROW { Self::distance_to_wide(index) * ADDRESSES } else { 0 }
    }

    /// The bytes that all `N` cubes need, if any of them is wide or if none is.
    pub const fn len(any_wide: bool) -> usize {
        size_of::<[Table; N]>() + if any_wide { Self::distance_to_wide(N) * ADDRESSES } else { 0 }
    }

    /// Builds the table of cube number `index`. The other cubes keep theirs.
    pub fn build(&mut self, index: usize, walls: &SmallWalls, cube: &Cube) -> Result<(), OutOfMemory> {
        let bytes =
            self.0.get_or_insert_with(|| SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default());
        let len = Self::len(cube.side() > ROW);
        if bytes.len() < len {
            let mut larger = Bytes::default();
            larger.try_reuse(len)?[..bytes.len()].copy_from_slice(bytes);
            *bytes = larger;
        }
        let from_its_table = &mut bytes[index * size_of::<Table>()..];
        build_table(from_its_table, Self::first_stop(index, cube.side()), walls, cube);
        Ok(())
    }

    /// The table that was last built for cube number `index`, which has this `side`.
    pub fn faces(&self, index: usize, side: usize) -> SmallFaces<'_> {
        SmallFaces::new(&self.bytes()[index * size_of::<Table>()..], Self::first_stop(index, side), side)
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl<const N: usize> Drop for Tables<N> {
    fn drop(&mut self) {
        if let Some(bytes) = self.0.take() {
            _ = SPARE.try_with(|spare| spare.set(Some(bytes)));
        }
    }
}
