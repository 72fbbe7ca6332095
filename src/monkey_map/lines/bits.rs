//! A string of bits that can count its ones up to any place, and find the nth.

use std::ops::Range;

use crate::model::OutOfMemory;
use crate::simd::low_bits;

const WORD: usize = u64::BITS as usize;

#[derive(Clone, Default)]
pub struct Bits {
    words: Vec<u64>,
    /// The ones in all earlier words, as of [`count_ones`](Self::count_ones).
    ones_before: Vec<u32>,
}

impl Bits {
    /// Becomes `len` zeros, and enough more that a window may start at any of them.
    pub fn reset(&mut self, len: usize) -> Result<(), OutOfMemory> {
        let words = len / WORD + 2;
        self.words.clear();
        self.ones_before.clear();
        self.words.try_reserve_exact(words)?;
        self.ones_before.try_reserve_exact(words)?;
        self.words.resize(words, 0);
        Ok(())
    }

    pub fn get(&self, at: usize) -> bool {
        self.words[at / WORD] >> (at % WORD) & 1 != 0
    }

    /// The 64 bits from `at`, the first lowest.
    #[inline(always)]
    pub fn window(&self, at: usize) -> u64 {
        let (high, low) = (self.words[at / WORD + 1], self.words[at / WORD]);
        low >> (at % WORD) | high << 1 << (!at % WORD)
    }

    /// Sets the ones of `window` in the 64 bits from `at`.
    #[inline(always)]
    pub fn insert(&mut self, at: usize, window: u64) {
        self.words[at / WORD + 1] |= window >> 1 >> (!at % WORD);
        self.words[at / WORD] |= window << (at % WORD);
    }

    /// Readies [`rank`](Self::rank) and [`select`](Self::select), once all bits are set.
    #[inline(always)]
    pub fn count_ones(&mut self) {
        self.ones_before.resize(self.words.len(), 0);
        let mut ones = 0;
        for (before, word) in self.ones_before.iter_mut().zip(&self.words) {
            *before = ones;
            ones += word.count_ones();
        }
    }

    /// How many ones lie before `at`.
    pub fn rank(&self, at: usize) -> usize {
        (self.ones_before[at / WORD] + (self.words[at / WORD] & low_bits(at % WORD)).count_ones()) as usize
    }

    /// The place of the one that has this `rank`, which must lie `within` these places.
    pub fn select(&self, rank: usize, within: &Range<usize>) -> usize {
        let first = within.start / WORD;
        let candidates = &self.ones_before[first..=(within.end - 1) / WORD];
        let index = first + candidates.partition_point(|&ones| ones as usize <= rank) - 1;
        let (word, wanted) = (self.words[index], rank - self.ones_before[index] as usize);
        let mut bit = 0;
        for half in [32, 16, 8, 4, 2, 1] {
            bit += half * usize::from((word & low_bits(bit + half)).count_ones() as usize <= wanted);
        }
        debug_assert!(within.contains(&(index * WORD + bit)) && self.get(index * WORD + bit));
        index * WORD + bit
    }
}
