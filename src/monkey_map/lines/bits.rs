//! A bit vector with rank and select: it can count its ones up to any place, and find the nth.

use std::hint::select_unpredictable;
use std::ops::Range;

use bitvec::vec::BitVec;

use crate::model::OutOfMemory;
use crate::simd::low_bits;

const WORD: usize = u64::BITS as usize;
/// How many bits one unaligned load of a word always yields, whichever bit of a byte it starts from.
pub const WINDOW: usize = WORD - 8;

#[derive(Clone, Default)]
pub struct Bits {
    /// The hot loops read its bytes, eight at a time.
    bits: BitVec<u8>,
    /// For each word, the ones in all earlier words, as of the last [`count_ones`](Self::count_ones).
    ones_before: Vec<u32>,
}

impl Bits {
    /// Becomes `len` zeros, and enough more that a window may start at any of them.
    pub fn reset(&mut self, len: usize) -> Result<(), OutOfMemory> {
        let words = len / WORD + 2;
        // A `BitVec` cannot report a failed allocation, so its memory is reserved as a `Vec`.
        let mut bytes = std::mem::take(&mut self.bits).into_vec();
        bytes.clear();
        bytes.try_reserve_exact(words * WORD / 8)?;
        bytes.resize(words * WORD / 8, 0);
        self.bits = BitVec::from_vec(bytes);
        self.ones_before.clear();
        Ok(self.ones_before.try_reserve_exact(words)?)
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> bool {
        self.windows().from(at) & 1 != 0
    }

    #[inline(always)]
    pub fn windows(&self) -> Windows<'_> {
        Windows(self.bits.as_raw_slice())
    }

    #[inline(always)]
    pub fn windows_mut(&mut self) -> WindowsMut<'_> {
        WindowsMut(self.bits.as_raw_mut_slice())
    }

    /// Prepares [`ones_in`](Self::ones_in) and [`nth_one`](Self::nth_one), once all bits are set.
    #[inline(always)]
    pub fn count_ones(&mut self) {
        let words = self.bits.as_raw_slice().as_chunks().0;
        self.ones_before.resize(words.len(), 0);
        let mut ones = 0;
        for (before, &word) in self.ones_before.iter_mut().zip(words) {
            *before = ones;
            ones += u64::from_le_bytes(word).count_ones();
        }
    }

    #[inline(always)]
    pub fn ones_in(&self, places: Range<usize>) -> usize {
        self.rank(places.end) - self.rank(places.start)
    }

    /// The index of set bit number `n`, from 0, among `places`. It counts from their end if `backward`.
    #[inline(always)]
    pub fn nth_one(&self, places: Range<usize>, backward: bool, n: usize) -> Option<usize> {
        let ranks = self.rank(places.start)..self.rank(places.end);
        if n >= ranks.len() {
            return None;
        }
        let rank = select_unpredictable(backward, ranks.end - 1 - n, ranks.start + n);
        let first = places.start / WORD;
        let candidates = &self.ones_before[first..=(places.end - 1) / WORD];
        let index = first + candidates.partition_point(|&ones| ones as usize <= rank) - 1;
        let place = index * WORD + nth_one_of_word(self.word(index), rank - self.ones_before[index] as usize);
        debug_assert!(places.contains(&place) && self.get(place));
        Some(place)
    }

    /// How many ones lie before `at`.
    #[inline(always)]
    fn rank(&self, at: usize) -> usize {
        (self.ones_before[at / WORD] + (self.word(at / WORD) & low_bits(at % WORD)).count_ones()) as usize
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.bits.as_raw_slice().as_chunks().0[index])
    }
}

/// The index of set bit number `n`, from 0. Tiles come in runs, so this skips a run at a time.
#[inline(always)]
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

/// The bytes of some [`Bits`], from which [`WINDOW`] bits can be read at any place.
#[derive(Clone, Copy)]
pub struct Windows<'a>(&'a [u8]);

impl Windows<'_> {
    /// The bits from `at`, the first lowest. More than [`WINDOW`] of them may be set.
    #[inline(always)]
    pub fn from(self, at: usize) -> u64 {
        self.word_at(at / 8) >> (at % 8)
    }

    /// How many zeros follow `at` before a one, or precede it if `backward`. If `toggled` is all ones,
    /// it counts ones before a zero. A result above [`WINDOW`] means only that the run is at least that long.
    #[inline(always)]
    pub fn run_beyond(self, at: usize, backward: bool, toggled: u64) -> u32 {
        // Going forward, the word is loaded so that bit `at + 1` is in its lowest byte. Going backward, it is
        // loaded seven bytes early, so that bit `at - 1` is in its highest. A shift then takes that bit to
        // the end.
        let from = at.wrapping_add_signed(select_unpredictable(backward, -1 - WINDOW as isize, 1));
        let word = self.word_at(from / 8) ^ toggled;
        let (before, after) = (word << (!from % 8), word >> (from % 8));
        select_unpredictable(backward, before.leading_zeros(), after.trailing_zeros())
    }

    #[inline(always)]
    fn word_at(self, byte: usize) -> u64 {
        u64::from_le_bytes(self.0[byte..byte + 8].try_into().expect("a word has eight bytes"))
    }
}

/// Like [`Windows`], but for setting bits too.
pub struct WindowsMut<'a>(&'a mut [u8]);

impl WindowsMut<'_> {
    #[inline(always)]
    pub fn windows(&self) -> Windows<'_> {
        Windows(self.0)
    }

    /// Sets the ones of `window`, which has at most [`WINDOW`] bits, in the bits from `at`.
    #[inline(always)]
    pub fn insert(&mut self, at: usize, window: u64) {
        let word = self.windows().word_at(at / 8) | window << (at % 8);
        self.0[at / 8..at / 8 + 8].copy_from_slice(&word.to_le_bytes());
    }
}
