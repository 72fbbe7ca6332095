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
