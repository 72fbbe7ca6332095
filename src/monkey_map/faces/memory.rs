//! Memory for the tables of small cubes.
//!
//! Fresh pages would cost more than the walk, so a thread hands them on from one owner to the next.

use std::cell::Cell;

use super::small::Table;
use crate::grid::Bytes;
use crate::model::OutOfMemory;

thread_local!(static SPARE: Cell<Option<Bytes>> = const { Cell::new(None) });

#[derive(Default)]
pub struct Tables(Option<Bytes>);

impl Tables {
    /// Room for `count` tables. Asked for the same again, it holds what was last written.
    pub fn reserve(&mut self, count: usize) -> Result<&mut [Table], OutOfMemory> {
        let bytes =
            self.0.get_or_insert_with(|| SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default());
        Ok(bytes.try_reuse(count * size_of::<Table>())?.as_chunks_mut().0)
    }

    /// Those last reserved.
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
