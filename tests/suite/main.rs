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
