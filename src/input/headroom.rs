//! Keeps a large input from taking the very last of the memory.
//!
//! Its own allocations can fail, and give it an error. The small ones after them, such as that error's
//! message, would end the process.

use std::collections::TryReserveError;
use std::hint::black_box;

const BYTES: usize = 4 << 20;

/// Memory that is held, untouched, while large allocations are made, and is free again after them.
pub(crate) struct Headroom {
    _held: Vec<u8>,
}

impl Headroom {
    /// For work on `size` bytes or cells. Small work needs none.
    #[inline]
    pub fn for_size(size: usize) -> Result<Self, TryReserveError> {
        if size < BYTES {
            return Ok(Self { _held: Vec::new() });
        }
        // Nor may this take the last.
        drop(reserve(2 * BYTES)?);
        Ok(Self { _held: reserve(BYTES)? })
    }
}

fn reserve(bytes: usize) -> Result<Vec<u8>, TryReserveError> {
    let mut room = Vec::new();
    room.try_reserve_exact(bytes)?;
    Ok(black_box(room))
}
