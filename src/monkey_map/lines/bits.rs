//! A string of bits that can count its ones up to any place, and find the nth.

use std::hint::select_unpredictable;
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

    /// The 64 bits after `at`, or before it if `backward`.
    #[inline(always)]
    pub fn window_beyond(&self, at: usize, backward: bool) -> Window {
        Window { bits: self.window(at.wrapping_add_signed(select_unpredictable(backward, -64, 1))), backward }
    }

    /// Readies [`ones_in`](Self::ones_in) and [`nth_one`](Self::nth_one), once all bits are set.
    #[inline(always)]
    pub fn count_ones(&mut self) {
        self.ones_before.resize(self.words.len(), 0);
        let mut ones = 0;
        for (before, word) in self.ones_before.iter_mut().zip(&self.words) {
            *before = ones;
            ones += word.count_ones();
        }
    }

    pub fn ones_in(&self, places: Range<usize>) -> usize {
        self.rank(places.end) - self.rank(places.start)
    }

    /// The place of the one that comes after `n` others among `places`, from their end if `backward`.
    #[inline(never)]
    pub fn nth_one(&self, places: Range<usize>, backward: bool, n: usize) -> Option<usize> {
        let mut ranks = self.rank(places.start)..self.rank(places.end);
        let rank = if backward { ranks.nth_back(n) } else { ranks.nth(n) }?;
        let first = places.start / WORD;
        let candidates = &self.ones_before[first..=(places.end - 1) / WORD];
        let index = first + candidates.partition_point(|&ones| ones as usize <= rank) - 1;
        let place =
            index * WORD + nth_one_of_word(self.words[index], rank - self.ones_before[index] as usize);
        debug_assert!(places.contains(&place) && self.get(place));
        Some(place)
    }

    /// How many ones lie before `at`.
    #[inline(always)]
    fn rank(&self, at: usize) -> usize {
        (self.ones_before[at / WORD] + (self.words[at / WORD] & low_bits(at % WORD)).count_ones()) as usize
    }
}

/// Passes over whole runs of ones, as tiles come in runs.
fn nth_one_of_word(mut word: u64, mut n: usize) -> usize {
    loop {
        let start = word.trailing_zeros() as usize;
        let run = (word >> start).trailing_ones() as usize;
        if n < run {
            return start + n;
        }
        (word, n) = (word & !low_bits(start + run), n - run);
    }
}

/// The bits that a walker meets next.
#[derive(Clone, Copy)]
pub struct Window {
    bits: u64,
    backward: bool,
}

impl Window {
    /// How many come before the first one.
    #[inline(always)]
    pub fn zeros(self) -> u32 {
        select_unpredictable(self.backward, self.bits.leading_zeros(), self.bits.trailing_zeros())
    }

    /// How many come before the first zero.
    #[inline(always)]
    pub fn ones(self) -> u32 {
        Self { bits: !self.bits, ..self }.zeros()
    }
}
