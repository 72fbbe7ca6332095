//! The few helpers that all vector code shares.

mod level;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
pub use level::simd_level;
#[cfg(test)]
pub(crate) use level::testing;
pub(crate) use level::{dispatch, has_vectors, level};

/// Text is scanned this many bytes at a time, so that a class of bytes is one `u64` mask.
pub(crate) const CHUNK: usize = 64;

/// The chunk of `text` at `at`, with `filler` in place of whatever lies beyond its end.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, text: &[u8], at: usize, filler: u8) -> u8x64<S> {
    #[cold]
    fn padded(text: &[u8], at: usize, filler: u8) -> [u8; CHUNK] {
        let rest = text.get(at..).unwrap_or_default();
        let mut chunk = [filler; CHUNK];
        chunk[..rest.len()].copy_from_slice(rest);
        chunk
    }
    match text.get(at..at + CHUNK) {
        Some(chunk) => u8x64::from_slice(simd, chunk),
        None => u8x64::load_array(simd, padded(text, at, filler)),
    }
}

/// Starts fetching `text` at many places at once. The hardware's own prefetcher stops at each page boundary.
pub(crate) fn prefetch(text: &[u8]) {
    const EVERY: usize = 256;
    const MOST: usize = 128;
    text.iter().step_by(EVERY).take(MOST).for_each(prefetch_line);
}

/// Starts fetching the cache line that holds `value` into the second-level cache, and does not wait for it.
#[inline(always)]
pub(crate) fn prefetch_line<T: Copy>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T1>(address);
            }
        );
        return fetch(sse2, std::ptr::from_ref(value).cast());
    }
    // Stable Rust has no such hint elsewhere, and a load does nearly as well.
    std::hint::black_box(*value);
}

/// Starts fetching the cache line that holds `byte` into the first-level cache. Where stable Rust has no such
/// hint, it does nothing.
#[inline(always)]
pub(crate) fn prefetch_for_next_load(byte: &u8) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        fetch(sse2, std::ptr::from_ref(byte).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = byte;
}

/// A mask of the lowest `count` bits, or of all 64 if `count` is more.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < CHUNK { (1 << count) - 1 } else { u64::MAX }
}

/// The indices of the set bits of `mask`, lowest first.
#[inline(always)]
pub(crate) fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}

/// Transposes a square of bits, in which each word is a row. It swaps the top right quarter with the bottom
/// left one, then does the same within each quarter, and so on down to single bits.
#[inline(always)]
pub(crate) fn transpose(bits: &mut [u64; 64]) {
    #[inline(always)]
    fn swap<const SIZE: usize>(bits: &mut [u64; 64]) {
        // `SIZE` ones, then `SIZE` zeros, over and over.
        let low_halves = u64::MAX / ((1 << SIZE) + 1);
        for [upper, lower] in bits.as_chunks_mut::<SIZE>().0.as_chunks_mut().0 {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> SIZE ^ *lower) & low_halves;
                *upper ^= difference << SIZE;
                *lower ^= difference;
            }
        }
    }
    swap::<32>(bits);
    swap::<16>(bits);
    swap::<8>(bits);
    swap::<4>(bits);
    swap::<2>(bits);
    swap::<1>(bits);
}

#[cfg(test)]
mod tests {
    use super::testing::at_every_level;
    use super::*;
    use crate::{Batch, MonkeyMapGenerator, WarehouseGenerator};

    /// Without this, the other tests could pass by running the same code several times.
    #[cfg(target_arch = "x86_64")]
    #[test]
    fn each_level_dispatches_to_its_own_code() {
        let mut seen = Vec::new();
        at_every_level(|| {
            let token = dispatch!(simd => std::any::type_name_of_val(&simd)).to_lowercase();
            let name = simd_level().replace("off", "sse2").replace('.', "_");
            assert!(token.ends_with(&name), "{name} ran the code for {token}");
            assert!(!seen.contains(&name), "{name} ran twice");
            seen.push(name);
        });
        assert_eq!(seen.last().unwrap(), "sse2");
    }

    /// Every beginning of each input, valid or not, is read at each offset within a chunk.
    #[test]
    fn every_level_reads_alike_at_every_length_and_alignment() {
        let warehouse = WarehouseGenerator::default().width(67).height(4).moves(150).generate(1).unwrap();
        let cube = MonkeyMapGenerator::default().side(2).moves(60).max_count(120).generate(1).unwrap();
        let flat =
            format!("{0}.#{0}.\r\n{1}\r\n\r\n1R22L333R4444L55555R 6\r\nL7", " ".repeat(60), ".".repeat(70));
        let mut outcomes = Vec::new();
        at_every_level(|| {
            let (mut solver, mut results) = (crate::Solver::default(), Vec::new());
            for input in [&warehouse, &cube, &flat] {
                for shift in 0..CHUNK {
                    // Blank lines move the text within chunks; the skipped bytes move it in memory.
                    let text = format!("{}{input}", "\n".repeat(2 * shift));
                    results.extend((shift..=text.len()).map(|end| solver.solve(&text[shift..end])));
                }
            }
            outcomes.push(results);
        });
        assert!(outcomes[0].iter().filter(|result| result.is_ok()).count() > 10_000);
        assert!(outcomes.iter().all(|results| *results == outcomes[0]));
    }

    #[test]
    fn every_level_solves_a_batch_alike() {
        let warehouses = (0..20).map(|seed| WarehouseGenerator::default().moves(3000).generate(seed));
        let cubes = (0..8).map(|seed| MonkeyMapGenerator::default().random_net().generate(seed));
        let inputs: Vec<String> = warehouses.chain(cubes).map(Result::unwrap).collect();
        let expected: Vec<_> = inputs.iter().map(crate::solve).collect();
        at_every_level(|| {
            let mut batch = Batch::default();
            inputs.iter().for_each(|input| batch.push(input));
            assert_eq!(batch.drain().collect::<Vec<_>>(), expected);
        });
    }
}
