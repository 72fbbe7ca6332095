//! Tests through the public API and the real binary, in one crate so that they link once.

#[cfg(target_family = "wasm")]
#[macro_use]
extern crate exported_test;

#[cfg(feature = "cli")]
mod cli;
mod cube;
#[cfg(feature = "duel")]
mod duel;
mod engine;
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
mod warehouse;

use gridjump::{Answers, Error};
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` asks for others.
fn seeded(cases: u32) -> Config {
    let default = Config::default();
    let rng_seed = if default.rng_seed == RngSeed::Random { RngSeed::Fixed(2024) } else { default.rng_seed };
    Config { cases, rng_seed, failure_persistence: None, ..default }
}

/// A result in the reference's terms.
fn parts(result: Result<Answers, Error>) -> Option<reference::Parts> {
    match result {
        Ok(answers) => Some([answers.part1, answers.part2]),
        Err(error) => error.part1().map(|part1| [Some(part1), None]),
    }
}

#[track_caller]
fn assert_matches_reference(input: &str) {
    let expected = reference::solve(input.as_bytes());
    assert!(expected.is_some(), "the input is meant to be valid:\n{input}");
    assert_eq!(parts(gridjump::solve(input)), expected, "on:\n{input}");
}
