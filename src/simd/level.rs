//! Chooses the vector instructions at run time.
//!
//! Each kernel is written once, generic over `fearless_simd`'s levels and always inlined. [`dispatch`]
//! compiles it for each level of the target, and calls the one that was chosen at run time.

use std::sync::LazyLock;

use fearless_simd::Level;
#[cfg(target_arch = "x86_64")]
use fearless_simd::Simd;

/// The name of the lowest level, which every processor of the target has.
const OFF: &str = "off";

/// The vector instructions in use: `avx512`, `avx2` or `sse4.2` on x86-64, `neon` on Arm, `simd128` in
/// WebAssembly, or `off` for the portable code.
///
/// It is the best that the processor has, unless the environment variable `GRIDJUMP_SIMD` names another
/// that it has. The variable is read once. `avx512` needs an Intel Ice Lake, an AMD Zen 4 or a later
/// processor; older ones with AVX-512 get `avx2`.
///
/// ```
/// println!("solving with {}", gridjump::simd_level());
/// ```
pub fn simd_level() -> &'static str {
    chosen().0
}

pub(crate) fn level() -> Level {
    chosen().1
}

/// Whether vector instructions are in use. Without them, the lanes are slower than one input at a time.
pub(crate) fn has_vectors() -> bool {
    simd_level() != OFF
}

fn chosen() -> (&'static str, Level) {
    static CHOSEN: LazyLock<(&str, Level)> = LazyLock::new(|| {
        let wanted = std::env::var_os("GRIDJUMP_SIMD").unwrap_or_default();
        let named = available().find(|(name, _)| wanted.eq_ignore_ascii_case(name));
        named.or_else(|| available().next()).expect("the portable level is always there")
    });
    #[cfg(test)]
    if let Some(forced) = testing::FORCED.get() {
        return forced;
    }
    *CHOSEN
}

/// The levels that this processor has, best first.
fn available() -> impl Iterator<Item = (&'static str, Level)> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        ("avx512", best.as_avx512().map(Simd::level)),
        ("avx2", best.as_avx2().map(Simd::level)),
        ("sse4.2", best.as_sse4_2().map(Simd::level)),
        (OFF, best.as_sse2().map(Simd::level)),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [
        #[cfg(target_arch = "aarch64")]
        ("neon", Some(best)),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        ("simd128", Some(best)),
        #[cfg(not(any(target_arch = "aarch64", all(target_arch = "wasm32", target_feature = "simd128"))))]
        ("native", (!best.is_fallback()).then_some(best)),
        (OFF, Some(Level::fallback())),
    ];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?)))
}

/// Evaluates `dispatch!(simd => kernel(simd, ...))` at the chosen level.
///
/// Each level's code is a function declared inside the caller, so a profile shows it under the caller's
/// name. With `fearless_simd`'s own macro, all kernels would share one name.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($simd:ident => $work:expr) => {
        $crate::simd::dispatch!(@among [avx512 Avx512, avx2 Avx2, sse4_2 Sse4_2, sse2 Sse2] $simd => $work)
    };
    (@among [$($name:ident $level:ident),+] $simd:ident => $work:expr) => {{
        let mut result = None;
        match $crate::simd::level() {
            $(fearless_simd::Level::$level($simd) => {
                // This function is compiled with the level's instructions, and the work is inlined into it.
                fearless_simd::kernel!(fn $name(_simd: $level, work: impl FnOnce()) { work() });
                $name($simd, #[inline(always)] || result = Some($work));
            })+
            _ => {}
        }
        result.expect("the chosen level is one of these")
    }};
}

/// Evaluates `dispatch!(simd => kernel(simd, ...))` at the chosen level.
#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch {
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!($crate::simd::level(), $simd => $work)
    };
}

pub(crate) use dispatch;

#[cfg(test)]
pub(crate) mod testing {
    use std::cell::Cell;

    use fearless_simd::Level;

    thread_local! {
        pub(super) static FORCED: Cell<Option<(&'static str, Level)>> = const { Cell::new(None) };
    }

    /// Runs `test` on this thread once at each level that the processor has.
    pub fn at_every_level(mut test: impl FnMut()) {
        for level in super::available() {
            FORCED.set(Some(level));
            test();
        }
        FORCED.set(None);
    }
}
