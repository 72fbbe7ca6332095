//! Flat byte grids.

use std::ops::{Deref, DerefMut};

use crate::model::OutOfMemory;

/// Allocates `len` zeros. A large allocation takes no physical memory until its pages are touched.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    bytemuck::try_zeroed_vec(len).map_err(|()| OutOfMemory)
}

/// A reusable buffer that starts on a cache line, so that no vector store straddles two lines.
#[derive(Clone, Default)]
pub(crate) struct Bytes {
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl Bytes {
    const CACHE_LINE: usize = 64;

    /// Sets the length. The old contents stay, because clearing them would cost as much as filling them.
    pub fn try_reuse(&mut self, len: usize) -> Result<&mut [u8], OutOfMemory> {
        if self.buffer.len() < len + Self::CACHE_LINE {
            *self = Self::default();
            self.buffer = zeroed(len + Self::CACHE_LINE)?;
        }
        self.start = self.buffer.as_ptr().addr().wrapping_neg() % Self::CACHE_LINE;
        self.end = self.start + len;
        Ok(self)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }
}

impl DerefMut for Bytes {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..self.end]
    }
}
