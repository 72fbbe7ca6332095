//! What both generators share. Users name inputs by their seed, so the sequence of random numbers must
//! never change.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::model::{Error, ErrorKind, MAX_INPUT_BYTES, MAX_MAP_CELLS};

/// A PCG generator, whose output is fixed by its definition. Numbers are scaled to a range here and not
/// by the `rand` crate, whose method may change between versions.
pub(crate) struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(u128::from(seed), 0))
    }

    /// Appends a byte to `text` for each of `count` rolls.
    #[inline]
    pub fn append(&mut self, text: &mut Vec<u8>, count: usize, byte: impl Fn(u64) -> u8) {
        // A copy of the state stays in registers, as no store to the text can change it.
        let mut state = self.0.clone();
        let start = text.len();
        text.resize(start + count, 0);
        text[start..].fill_with(|| byte(state.next_u64()));
        self.0 = state;
    }

    /// A number from 0 to `most`, inclusive.
    #[inline]
    pub fn up_to(&mut self, most: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * (u128::from(most) + 1)) >> 64) as u64
    }
}

/// A probability, in units of 2^-32.
#[derive(Clone, Copy)]
pub(crate) struct Chance(u64);

impl Chance {
    pub fn new(name: &str, probability: f64) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&probability) {
            return Err(Error::setting(format!(
                "the share of {name} must be from 0 to 1, not {probability}"
            )));
        }
        Ok(Self((probability * (1u64 << 32) as f64) as u64))
    }

    /// Whether the event happens, given a uniformly random `roll`.
    pub fn happens(self, roll: u64) -> bool {
        roll >> 32 < self.0
    }
}

/// Returns an upper bound on the bytes of an input of this shape, or an error if it could exceed a limit.
pub(crate) fn check_size(
    width: usize,
    height: usize,
    moves: usize,
    move_bytes: usize,
) -> Result<usize, Error> {
    if moves == 0 {
        return Err(Error::setting("an input needs at least one move"));
    }
    if width.saturating_mul(height) > MAX_MAP_CELLS {
        return Err(Error::setting(format!(
            "the map's bounding rectangle is larger than the limit of 2^{} cells",
            MAX_MAP_CELLS.ilog2()
        )));
    }
    match move_bytes.saturating_add((width + 1) * height + 2) {
        bytes if bytes > MAX_INPUT_BYTES => Err(Error::setting(format!(
            "the input could be larger than the limit of {} MiB",
            MAX_INPUT_BYTES >> 20
        ))),
        bytes => Ok(bytes),
    }
}

/// An empty text with room for `bytes`, or an error if there is not enough memory.
pub(crate) fn empty_text(bytes: usize) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    let error = |_| Error::new(ErrorKind::OutOfMemory, "not enough memory for this input".into(), None, None);
    text.try_reserve_exact(bytes).map_err(error)?;
    Ok(text)
}

pub(crate) fn into_string(text: Vec<u8>) -> String {
    String::from_utf8(text).expect("the generators write only ASCII")
}
