//! One input of a race.

use std::path::PathBuf;

use gridjump::duel::internal::{Key, respelled};
use gridjump::{MonkeyMapGenerator, Puzzle, WarehouseGenerator};

use crate::rival::referee::Terms;

pub struct Input {
    pub origin: Origin,
    pub bytes: Vec<u8>,
    pub key: Key,
}

pub enum Origin {
    File(PathBuf),
    /// As `gridjump gen` makes it from this seed.
    Generated(Puzzle, u64),
}

impl Input {
    /// `bytes` must be valid for the part asked.
    pub fn of_file(path: PathBuf, bytes: Vec<u8>, terms: &Terms) -> Self {
        Self::new(Origin::File(path), bytes, terms)
    }

    pub fn generated(puzzle: Puzzle, seed: u64, terms: &Terms) -> Self {
        let text = match puzzle {
            Puzzle::Warehouse => WarehouseGenerator::default().generate(seed),
            Puzzle::MonkeyMap => MonkeyMapGenerator::default().generate(seed),
        };
        Self::new(Origin::Generated(puzzle, seed), text.expect("the default shape is valid").into(), terms)
    }

    fn new(origin: Origin, bytes: Vec<u8>, terms: &Terms) -> Self {
        let key = Key::of(&bytes, terms.part).expect("the input is valid");
        Self { origin, bytes: respelled(bytes, &terms.spelling), key }
    }
}
