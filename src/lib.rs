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
//! | solve one input | [`solve`] |
//! | solve one after another, without allocating | [`Solver`] |
//! | solve many, fastest | [`solve_batch`], or [`Batch`] for a stream |
//! | parse once and ask for each part | [`Warehouse`], [`MonkeyMap`] |
//! | watch each step | [`Replay`] |
//! | make inputs | [`WarehouseGenerator`], [`MonkeyMapGenerator`] |
//!
//! Maps may have any size up to [`MAX_MAP_CELLS`], and cubes any of the 64 [`Net`]s. Invalid input
//! gives an [`Error`] with a line and a column, never a panic.
//!
//! Vector instructions are chosen at run time; `GRIDJUMP_SIMD=off` in the environment forces the
//! portable code. Turn default features off to leave out the command-line tool's dependencies.

#![forbid(unsafe_code)]

mod batch;
mod error;
mod generate;
mod grid;
mod input;
mod monkey_map;
mod puzzle;
mod replay;
mod simd;
mod solver;
mod step;
mod warehouse;

pub use batch::{Batch, solve_batch};
pub use error::Error;
pub use grid::{Direction, Position};
pub use input::{MAX_INPUT_BYTES, MAX_MAP_CELLS};
pub use monkey_map::{MonkeyMap, MonkeyMapGenerator, Net};
pub use puzzle::{Answers, Options, Part, Puzzle};
pub use replay::Replay;
pub use solver::{Phases, Solver, solve};
pub use step::{Action, Crossing, GluedEdge, Step};
pub use warehouse::{Warehouse, WarehouseGenerator};
