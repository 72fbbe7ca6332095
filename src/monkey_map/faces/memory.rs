//! Memory for the tables of small cubes.
//!
//! The page faults for fresh memory would take longer than the walk. So when a solver or a batch is dropped,
//! its thread keeps this memory for the next one.

use std::cell::Cell;

use super::small::Table;
use crate::grid::Bytes;
use crate::model::OutOfMemory;

thread_local!(static SPARE: Cell<Option<Bytes>> = const { Cell::new(None) });

#[derive(Default)]
pub struct Tables(Option<Bytes>);

impl Tables {
    /// Makes room for `count` tables. If `count` is the same as last time, the tables keep their contents.
    pub fn reserve(&mut self, count: usize) -> Result<&mut [Table], OutOfMemory> {
        let bytes =
            self.0.get_or_insert_with(|| SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default());
        Ok(bytes.try_reuse(count * size_of::<Table>())?.as_chunks_mut().0)
    }

    /// The tables that were last reserved.
    pub fn get(&self) -> &[Table] {
        self.0.as_ref().map_or(&[], |bytes| bytes.as_chunks().0)
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        if let Some(bytes) = self.0.take() {
            _ = SPARE.try_with(|spare| spare.set(Some(bytes)));
        }
    }
}
