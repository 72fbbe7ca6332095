//! Where the workers get their inputs: from a slice, or from a stream such as an archive.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::model::Error;

/// One input, whose bytes are read on the thread that solves it.
pub trait Input: Sync {
    /// Why the input has no answers: it could not be read, or it was refused.
    type Problem: From<Error> + Send;

    /// Returns the bytes, after reading them into `buffer` unless they are in memory already.
    ///
    /// It must call `admit` with their size before it holds many of them. That call waits while other
    /// threads hold large inputs.
    ///
    /// # Errors
    /// If the bytes cannot be read.
    fn read<'a>(
        &'a self,
        buffer: &'a mut Vec<u8>,
        admit: impl FnOnce(usize),
    ) -> Result<&'a [u8], Self::Problem>;
}

impl Input for &[u8] {
    type Problem = Error;

    fn read<'a>(&'a self, _: &'a mut Vec<u8>, admit: impl FnOnce(usize)) -> Result<&'a [u8], Error> {
        admit(self.len());
        Ok(self)
    }
}

/// An input's position in its stream, counted from 0, and its bytes.
pub type NextInput<'a, Problem> = (usize, Result<&'a [u8], Problem>);

/// Inputs that several threads take in turn.
pub trait InputStream: Sync {
    /// Why an input has no answers: it could not be read, or it was refused.
    type Problem: From<Error> + Send;

    /// Takes the next input and reads it as [`Input::read`] does. Returns `None` after the last.
    fn read_next<'a>(
        &'a self,
        buffer: &'a mut Vec<u8>,
        admit: impl FnOnce(usize),
    ) -> Option<NextInput<'a, Self::Problem>>;
}

/// Hands out a slice one input at a time, so that a few large inputs spread over the threads as evenly
/// as many small ones do.
pub(super) struct SliceStream<'a, I> {
    inputs: &'a [I],
    next: AtomicUsize,
}

impl<'a, I> SliceStream<'a, I> {
    pub fn new(inputs: &'a [I]) -> Self {
        Self { inputs, next: AtomicUsize::new(0) }
    }
}

impl<I: Input> InputStream for SliceStream<'_, I> {
    type Problem = I::Problem;

    fn read_next<'a>(
        &'a self,
        buffer: &'a mut Vec<u8>,
        admit: impl FnOnce(usize),
    ) -> Option<NextInput<'a, I::Problem>> {
        let index = self.next.fetch_add(1, Relaxed);
        Some((index, self.inputs.get(index)?.read(buffer, admit)))
    }
}
