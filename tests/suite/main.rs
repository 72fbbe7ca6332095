//! Tests through the public API and the real binary, in one crate so that they link once.

#[cfg(target_family = "wasm")]
#[macro_use]
extern crate exported_test;

#[cfg(feature = "bench")]
mod bench;
#[cfg(feature = "cli")]
mod cli;
mod cube;
#[cfg(feature = "duel")]
mod duel;
mod engine;
#[cfg(feature = "files")]
mod files;
mod generators;
mod inputs;
mod limits;
mod monkey_map;
mod reading;
#[path = "../reference/mod.rs"]
mod reference;
mod render;
mod replay;
mod strategies;
#[cfg(not(target_family = "wasm"))]
mod threads;
mod warehouse;

use gridjump::{Answers, Error, ErrorKind, Options};
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` asks for others.
fn seeded(cases: u32) -> Config {
    let default = Config::default();
    let rng_seed = if default.rng_seed == RngSeed::Random { RngSeed::Fixed(2024) } else { default.rng_seed };
    Config { cases, rng_seed, failure_persistence: None, ..default }
}

/// A result in the reference's terms.
fn parts(result: Result<Answers, Error>) -> Option<reference::Parts> {
    result.ok().map(|answers| [answers.part1, answers.part2])
}

/// The options under which gridjump, like the reference, takes a monkey map of any outline.
fn flat() -> Options {
    Options::default().flat(true)
}

/// gridjump's answers under [`flat`]. It also checks that the option matters only to a map that does not fold,
/// which is refused without it.
#[track_caller]
fn solve_flat(input: impl AsRef<[u8]>) -> Option<reference::Parts> {
    let (with_flat, by_default) = (gridjump::solve_with(&input, flat()), gridjump::solve(&input));
    match with_flat {
        Ok(Answers { part2: None, .. }) => assert_eq!(by_default.unwrap_err().kind(), ErrorKind::NotACube),
        _ => assert_eq!(by_default, with_flat),
    }
    parts(with_flat)
}

#[track_caller]
fn assert_matches_reference(input: &str) {
    let expected = reference::solve(input.as_bytes());
    assert!(expected.is_some(), "the input is meant to be valid:\n{input}");
    assert_eq!(solve_flat(input), expected, "on:\n{input}");
}

/// Runs the `count` tests that match `filter` at each vector level. One of them must print the level in use.
///
/// `GRIDJUMP_SIMD` is read once, so each level needs a process of its own. A level that the processor lacks
/// would silently give way to another, so only those that it has are run, and each reports what it used.
#[cfg(target_arch = "x86_64")]
fn run_at_every_level(filter: &str, count: usize) {
    use std::arch::is_x86_feature_detected as has;
    let levels = [
        ("avx512", has!("avx512vbmi2") && has!("gfni") && has!("vaes") && has!("sha")),
        ("avx2", has!("avx2") && has!("bmi2") && has!("fma")),
        ("sse4.2", has!("sse4.2") && has!("popcnt")),
        ("off", true),
    ];
    for (level, _) in levels.into_iter().filter(|&(_, is_available)| is_available) {
        let mut tests = std::process::Command::new(std::env::current_exe().unwrap());
        tests.args([filter, "--nocapture"]).env("GRIDJUMP_SIMD", level);
        let report = String::from_utf8(tests.output().unwrap().stdout).unwrap();
        assert!(report.contains(&format!("ok. {count} passed")), "at {level}:\n{report}");
        assert!(report.contains(&format!("solving with {level}\n")), "{level} was not used:\n{report}");
    }
}
