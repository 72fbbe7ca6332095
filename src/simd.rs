//! Which vector instructions run, and the few helpers that all vector code shares.
//!
//! Each kernel is written once against `fearless_simd`, which compiles it for every instruction set
//! of the target and for plain scalar code.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64};

/// Text is scanned this many bytes at a time, so that a class of bytes is one `u64` mask.
pub(crate) const CHUNK: usize = 64;

/// The best level that this processor has, unless `GRIDJUMP_SIMD=off` asks for the portable one.
pub(crate) fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var_os("GRIDJUMP_SIMD") {
        Some(value) if value.eq_ignore_ascii_case("off") => Level::fallback(),
        _ => Level::new(),
    });
    #[cfg(test)]
    if let Some(level) = testing::FORCED.get() {
        return level;
    }
    *LEVEL
}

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

/// Transposes a square of bits, by swapping ever smaller blocks.
#[inline(always)]
pub(crate) fn transpose(bits: &mut [u64; 64]) {
    #[inline(always)]
    fn swap<const SIZE: usize>(bits: &mut [u64; 64]) {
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
pub(crate) mod testing {
    use std::cell::Cell;

    use fearless_simd::{Level, Simd};

    thread_local! {
        pub(super) static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
    }

    /// Runs `test` once at each level that this processor has, the portable one first.
    pub fn at_every_level(mut test: impl FnMut()) {
        let best = Level::new();
        let mut levels = vec![Level::fallback(), best];
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(best.as_sse2().map(Simd::level));
            levels.extend(best.as_sse4_2().map(Simd::level));
            levels.extend(best.as_avx2().map(Simd::level));
        }
        for level in levels {
            FORCED.set(Some(level));
            test();
        }
        FORCED.set(None);
    }
}

#[cfg(test)]
mod tests {
    use super::testing::at_every_level;
    use super::*;
    use crate::{Batch, MonkeyMapGenerator, WarehouseGenerator};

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
