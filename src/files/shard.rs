//! Splits inputs between runs, by their names alone.

use std::hash::Hasher;
use std::str::FromStr;

use super::paths;
use crate::Error;

const EXPECTED: &str = "expected K/N with K from 1 to N, such as 3/8";

/// One of several parts into which inputs are split, made with [`Shard::new`] or by parsing `K/N`.
///
/// An input's shard depends only on its name below the path given, and is the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// The shard with this `number`, from 1, out of `count`.
    ///
    /// # Errors
    /// Unless `number` is from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Result<Self, Error> {
        (1..=count)
            .contains(&number)
            .then(|| Self { index: number - 1, count })
            .ok_or_else(|| Error::setting(EXPECTED))
    }

    /// Whether the input of this `name` belongs here. That is the same on every platform.
    pub(super) fn takes(self, name: &[u8]) -> bool {
        let mut hasher = fnv::FnvHasher::default();
        for part in paths::parts(name) {
            hasher.write(part);
            hasher.write(b"/");
        }
        // FNV leaves names that differ in a last digit close together. SplitMix64's finaliser scatters them.
        let mut hash = hasher.finish();
        hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (hash ^ hash >> 31) % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) => Self::new(number, count),
            _ => Err(Error::setting(EXPECTED)),
        }
    }
}
