//! The two puzzles, and their names.

use std::fmt;
use std::str::FromStr;

use super::{Error, Position};

/// One of the two puzzles. It displays as its [`name`](Self::name), and parses from it.
///
/// ```
/// use gridjump::Puzzle;
///
/// assert_eq!(Puzzle::ALL.map(Puzzle::name), ["warehouse", "monkey-map"]);
/// assert_eq!("monkey-map".parse(), Ok(Puzzle::MonkeyMap));
/// assert!("maze".parse::<Puzzle>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Puzzle {
    /// Warehouse Woes, Advent of Code 2024 day 15.
    Warehouse,
    /// Monkey Map, Advent of Code 2022 day 22.
    MonkeyMap,
}

impl Puzzle {
    /// Both puzzles.
    pub const ALL: [Self; 2] = [Self::Warehouse, Self::MonkeyMap];

    /// The name used on the command line: `warehouse` or `monkey-map`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Warehouse => "warehouse",
            Self::MonkeyMap => "monkey-map",
        }
    }

    /// The row and the column of `position` as this puzzle's answer counts them: from 0 in a warehouse, and
    /// from 1 on a monkey map.
    pub const fn coordinates(self, position: Position) -> (usize, usize) {
        let first = matches!(self, Self::MonkeyMap) as usize;
        (position.row + first, position.column + first)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let [first, second] = Self::ALL;
        let unknown = || Error::setting(format!("the puzzles are {first} and {second}, not {name:?}"));
        Self::ALL.into_iter().find(|puzzle| puzzle.name() == name).ok_or_else(unknown)
    }
}
