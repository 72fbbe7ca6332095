//! Starts either puzzle's stepper on one part of an input.

use crate::driver::parsed::Parsed;
use crate::model::{Error, Options, OutOfMemory, Part, Position, Puzzle};
use crate::monkey_map::{self, Script};
use crate::warehouse;

/// The stepper of either puzzle.
#[derive(Clone)]
pub enum Engine {
    Warehouse(Box<warehouse::Stepper>),
    MonkeyMap(Box<monkey_map::Stepper>),
}

impl Engine {
    /// Starts the first part that `options` ask for and the input has.
    pub(super) fn start(mut parsed: Parsed, input: &[u8], options: Options) -> Result<(Self, Part), Error> {
        let mut script = Script::default();
        let task = parsed.read_and(input, options, |puzzle, layout| {
            if puzzle == Puzzle::MonkeyMap {
                script = Script::copy(layout)?;
            }
            Ok(())
        })?;
        let part = if task.parts.part1 { Part::One } else { Part::Two };
        let (warehouse, map) = parsed.into_inputs();
        let engine = match (task.puzzle, part) {
            (Puzzle::Warehouse, _) => {
                warehouse::Stepper::new(warehouse.into(), part).map(Box::new).map(Self::Warehouse)
            }
            _ => monkey_map::Stepper::new(map, script, part).map(Box::new).map(Self::MonkeyMap),
        };
        Ok((engine.map_err(|no_memory| task.refuse(no_memory))?, part))
    }

    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Warehouse(_) => Puzzle::Warehouse,
            Self::MonkeyMap(_) => Puzzle::MonkeyMap,
        }
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Warehouse(stepper) => Self::Warehouse(Box::new(stepper.try_clone()?)),
            Self::MonkeyMap(stepper) => Self::MonkeyMap(Box::new(stepper.try_clone()?)),
        })
    }

    /// Goes back to before the first step.
    pub fn rewind(&mut self) {
        match self {
            Self::Warehouse(stepper) => stepper.rewind(),
            Self::MonkeyMap(stepper) => stepper.rewind(),
        }
    }

    /// The width and height of the board.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Warehouse(stepper) => stepper.size(),
            Self::MonkeyMap(stepper) => stepper.size(),
        }
    }

    pub fn step_count(&self) -> usize {
        match self {
            Self::Warehouse(stepper) => stepper.step_count(),
            Self::MonkeyMap(stepper) => stepper.step_count(),
        }
    }

    pub fn position(&self) -> Position {
        match self {
            Self::Warehouse(stepper) => stepper.position(),
            Self::MonkeyMap(stepper) => stepper.position(),
        }
    }
}
