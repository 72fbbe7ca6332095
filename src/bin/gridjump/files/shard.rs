//! Splits inputs between runs, by their names alone.

use std::hash::Hasher;
use std::str::FromStr;

use super::paths;

/// One of `count` shards, numbered from 0.
#[derive(Clone, Copy)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Whether the input of this `name` belongs here. That is the same on every platform.
    pub fn takes(self, name: &[u8]) -> bool {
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
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { index: number - 1, count })
            }
            _ => Err("expected K/N with K from 1 to N, such as 3/8"),
        }
    }
}
