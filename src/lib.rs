//! A fast, validating solver for two Advent of Code grid puzzles, both parts each: Warehouse Woes
//! (2024 day 15) and Monkey Map (2022 day 22).
//!
//! ```
//! let answers = gridjump::solve("#####\n#@O.#\n#####\n\n>>\n")?;
//! assert_eq!((answers.part1, answers.part2), (Some(103), Some(105)));
//! # Ok::<(), gridjump::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | solve one input | [`solve`], or [`solve_with`] for one part |
//! | get each part's own result | [`solve_parts`] |
//! | solve one after another, without allocating | [`Solver`] |
//! | solve many, fastest | [`solve_batch`], or [`Batch`] for a stream |
//! | solve the inputs in folders and archives | `files`, behind the feature of that name |
//! | parse once and ask for each part | [`Warehouse`], [`MonkeyMap`] |
//! | take one jump of a table | [`WarehouseTable`], [`MonkeyMapTable`] |
//! | watch each step | [`Replay`], drawn by [`render`] |
//! | test your own solver | `duel`, behind the feature of that name |
//! | benchmark your own solver | `bench`, behind the feature of that name |
//! | make inputs | [`WarehouseGenerator`], [`MonkeyMapGenerator`] |
//!
//! Maps may have any size up to [`MAX_MAP_CELLS`], and cubes any of the 64 [`Net`]s. Invalid input
//! gives an [`Error`], never a panic, with a line and a column where the cause has one place.
//!
//! Vector instructions are chosen at run time; see [`simd_level`].
//! Turn default features off to leave out the command-line tool's dependencies.

#![forbid(unsafe_code)]

#[cfg(all(test, target_family = "wasm"))]
#[macro_use]
extern crate exported_test;

#[cfg(feature = "bench")]
pub mod bench;
mod driver;
#[cfg(feature = "duel")]
pub mod duel;
#[cfg(feature = "files")]
pub mod files;
mod generate;
mod grid;
mod input;
mod model;
mod monkey_map;
pub mod render;
mod simd;
mod warehouse;

pub use driver::{
    Batch, Budget, Phases, Replay, Solver, solve, solve_batch, solve_batch_until, solve_parts, solve_with,
};
pub use input::{MAX_INPUT_BYTES, MAX_MAP_CELLS};
pub use model::{
    Action, Answers, Cell, Crossing, Direction, Error, ErrorKind, GluedEdge, Options, Part, PerPart,
    Position, Puzzle, Step,
};
pub use monkey_map::{Cube, MonkeyMap, MonkeyMapGenerator, MonkeyMapTable, Net, Walker};
pub use simd::simd_level;
pub use warehouse::{Warehouse, WarehouseGenerator, WarehouseTable};

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;
