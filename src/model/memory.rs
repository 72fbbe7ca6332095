//! Running out of memory, which is one input's error and not the end of the process.

use std::collections::TryReserveError;

/// An allocation whose size depends on the input failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}
