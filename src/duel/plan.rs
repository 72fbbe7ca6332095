//! What a duel is asked to do, and how it tells of its progress.

use super::formatting::Formatting;
use super::which_step::WrongStep;
use crate::model::{Options, Puzzle};

pub struct Plan {
    pub inputs: Inputs,
    /// Which parts are compared, and whether a monkey map may be flat.
    pub options: Options,
    /// How the solver needs its inputs saved.
    pub formatting: Formatting,
    /// Whether maps may differ in size and net from real ones, or from the user's.
    pub any_shape: bool,
    pub shrink_runs: usize,
}

impl Plan {
    pub const DEFAULT_SHRINK_RUNS: usize = 200;
    /// Once a run has timed out, shrinking ends when its runs have taken this many seconds in all.
    pub const SHRINK_SECONDS: u64 = 20;
}

pub enum Inputs {
    Generated {
        puzzle: Puzzle,
        seed: u64,
        tries: usize,
    },
    /// The user's own input, which must be valid.
    Own(Vec<u8>),
}

/// Progress, for a caller that shows it.
pub enum DuelEvent {
    Searching { tried: usize, total: usize },
    FoundDifference { tried: usize },
    FoundStep(WrongStep),
    Shrinking { spent: usize, budget: usize },
    CheckingEdges { checked: usize, total: usize },
}
